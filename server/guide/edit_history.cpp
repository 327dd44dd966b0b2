#include "server/guide/edit_history.h"

#include <utility>

namespace vedette {

GuideChange GuideChange::reversed() const {
  GuideChange change = *this;
  for (FileChange& file : change.files) std::swap(file.before, file.after);
  return change;
}

void EditHistory::add(const std::string& game, const GuideChange& change) {
  constexpr std::size_t kMostKept = 200;
  if (std::exchange(game_, game) != game) back_.clear();
  if (back_.size() == kMostKept) back_.erase(back_.begin());
  forward_.clear();
  back_.push_back(change.reversed());
}

const GuideChange* EditHistory::next(Way way, const std::string& game, const std::string& text) const {
  const std::vector<GuideChange>& changes = way == Way::kBack ? back_ : forward_;
  const bool fits = game == game_ && !changes.empty() && changes.back().files.back().before == text;
  return fits ? &changes.back() : nullptr;
}

void EditHistory::step(Way way) {
  std::vector<GuideChange>& from = way == Way::kBack ? back_ : forward_;
  (way == Way::kBack ? forward_ : back_).push_back(from.back().reversed());
  from.pop_back();
}

}  // namespace vedette
