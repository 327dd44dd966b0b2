#include "app/live/unread_watch.h"

#include <algorithm>
#include <utility>

#include "model/stand_list.h"
#include "rules/counted_stands.h"
#include "tracker/looks/next_picture.h"

namespace vedette {
namespace {

/// A player may lean over a unit for this long,
constexpr double kLongestLeanS = 12;
/// but not over a third of the table's stands, and the camera adjusts to a new light within this.
constexpr double kLongestUpsetS = 4;

bool is_fault_of_picture(UnreadCause cause) {
  return cause == UnreadCause::kTooBright || cause == UnreadCause::kTooDark || cause == UnreadCause::kBlur ||
         cause == UnreadCause::kGlare;
}

/// How many of a unit's stands its losses would take off the table.
std::ptrdiff_t stands_fallen(const Unit& unit, const UnitState& state, std::ptrdiff_t stands) {
  const int full = unit.full_figures.value_or(unit.figures.value_or(0));
  return full > state.figures ? stands * (full - state.figures) / full : 0;
}

}  // namespace

void UnreadWatch::see(const CameraReport& report) {
  if (!report.frame->problem.empty()) return lose_sight();
  poses_ = report.frame->poses;
  pictures_ = report.pictures;
  has_other_cameras_ = report.has_other_cameras;
  taken_from_mm_ = report.taken_from_mm;
  if (!in_view_since_s_) in_view_since_s_ = poses_.time_s;
  if (poses_.is_photograph) reviewed_s_ = examined_s_ = std::nullopt;
  for (const StandPose& stand : poses_.stands) {
    if (stand.state == StandState::kSeen) read_s_[stand.marker] = poses_.time_s;
  }
  for (const StandPose& stand : poses_.lifted) read_s_[stand.marker] = poses_.time_s;
}

void UnreadWatch::lose_sight() {
  in_view_since_s_ = reviewed_s_ = examined_s_ = std::nullopt;
  unread_.reset();
}

std::string UnreadWatch::review(const GameState& state, bool is_table_in_flux) {
  constexpr double kReviewEveryS = 0.5;
  if (!in_view_since_s_) return "";
  // A unit that has just been hidden must be left out at once.
  const bool has_changed = state.units != reviewed_units_ || is_table_in_flux != was_in_flux_;
  if (reviewed_s_ && std::abs(poses_.time_s - *reviewed_s_) < kReviewEveryS && !has_changed) return "";
  reviewed_s_ = poses_.time_s;
  if (has_changed) {
    reviewed_units_ = state.units;
    was_in_flux_ = is_table_in_flux;
    examined_s_.reset();
  }

  const Count told = count_to_tell(state, is_table_in_flux);
  if (told.unread.empty()) {
    unread_.reset();
    // It is over when they are read, and not while the wait begins afresh.
    const bool is_over = !is_table_in_flux && (count(state, 0).unread.empty() ||
                                               poses_.time_s - *in_view_since_s_ >= kLongestLeanS);
    return is_over ? news_of_none() : "";
  }

  unread_ = {.expected = told.expected, .cause = std::string(cause_name(cause_))};
  if (taken_from_mm_.empty()) {
    unread_->text = unread_sentence(told.unread, told.expected, game_, cause_);
  } else {
    NextPicture next = next_picture(told.unread, game_, taken_from_mm_);
    unread_->text = std::move(next.sentence);
    unread_->next_side = std::move(next.side);
  }
  for (const UnreadStand& each : told.unread) unread_->markers.push_back(each.stand.marker);
  return news_of(told, unread_->text);
}

std::vector<UnreadUnit> UnreadWatch::unread_units(double now_s) const {
  std::vector<UnreadUnit> units;
  if (!unread_) return units;
  for (const Unit& unit : game_.units) {
    UnreadUnit found{unit.id};
    for (const Stand& stand : unit.stands) {
      if (std::ranges::count(unread_->markers, stand.marker) == 0) continue;
      ++found.stands;
      if (const auto read = read_s_.find(stand.marker); read != read_s_.end())
        found.age_min = std::max(found.age_min.value_or(0), static_cast<int>((now_s - read->second) / 60));
    }
    if (found.stands > 0) units.push_back(std::move(found));
  }
  return units;
}

UnreadWatch::Count UnreadWatch::count_to_tell(const GameState& state, bool is_table_in_flux) {
  const double upset_s = poses_.is_photograph ? 0 : kLongestUpsetS;
  // In a picture that has gone bad, a stand's place may look bare although it is there.
  Count suspects = count(state, upset_s, picture_good_s_ - kLongestLeanS);
  const bool are_many = !suspects.unread.empty() && 3 * suspects.unread.size() >= suspects.expected;
  if (are_many) examine(suspects);
  if (are_many && is_fault_of_picture(cause_)) return suspects;
  picture_good_s_ = poses_.time_s;
  if (is_table_in_flux) return {};

  const bool is_no_hand = poses_.is_photograph || (are_many && cause_ != UnreadCause::kHidden);
  Count told = count(state, is_no_hand ? upset_s : kLongestLeanS);
  if (!told.unread.empty()) {
    examine(told);
  } else if (!are_many) {
    examined_s_.reset();
  }
  return told;
}

void UnreadWatch::examine(const Count& count) {
  constexpr double kExamineEveryS = 2;
  // A hand-held picture that is at fault is refused.
  if (!taken_from_mm_.empty() || (examined_s_ && poses_.time_s - *examined_s_ < kExamineEveryS)) return;
  examined_s_ = poses_.time_s;
  cause_ = likeliest_cause(count.unread, game_, pictures_, has_other_cameras_);
}

UnreadWatch::Count UnreadWatch::count(const GameState& state, double patience_s,
                                      std::optional<double> lost_since_s) const {
  Count count;
  for (std::size_t unit = 0; unit < game_.units.size(); ++unit) {
    const UnitState& own = state.units[unit];
    if (own.status == UnitStatus::kInPlay && !own.hidden && own.placed.empty())
      count_unit(unit, own, patience_s, lost_since_s, count);
  }
  return count;
}

void UnreadWatch::count_unit(std::size_t unit, const UnitState& state, double patience_s,
                             std::optional<double> lost_since_s, Count& count) const {
  const Unit& listed = game_.units[unit];
  const int model = state.model >= 0 ? state.model : std::max(model_as_listed(listed, state), 0);
  std::vector<UnreadStand> unread;
  std::ptrdiff_t stands = 0;
  std::ptrdiff_t gone = 0;
  for (const Stand& stand : listed.stands) {
    if (!stand.goes_with(model)) continue;
    ++stands;
    const StandPose* at = find_stand(poses_.stands, stand.marker);
    const auto read = read_s_.find(stand.marker);
    const double read_s = read == read_s_.end() ? *in_view_since_s_ : read->second;
    const bool is_taken_off =
        at != nullptr && ((at->state == StandState::kLost && !(lost_since_s && read_s >= *lost_since_s)) ||
                          !is_in_play(game_, at->pose.position_mm));
    if (is_taken_off || state.fallen_stands.contains(stand.marker)) {
      ++gone;
      continue;
    }
    const double unread_s = poses_.time_s - std::max(read_s, *in_view_since_s_);
    if ((at == nullptr || at->state != StandState::kSeen) && unread_s >= patience_s)
      unread.push_back({unit, stand, at != nullptr ? std::optional(*at) : std::nullopt});
  }
  // The tracker cannot always tell that a casualty's place is bare.
  const std::ptrdiff_t excused =
      std::clamp<std::ptrdiff_t>(stands_fallen(listed, state, stands) - gone, 0, std::ssize(unread));
  count.expected += stands - gone - excused;
  count.unread.insert(count.unread.end(), unread.begin() + excused, unread.end());
}

std::string UnreadWatch::news_of(const Count& count, const std::string& sentence) {
  constexpr double kBetweenSayingsS = 20;
  last_unread_s_ = poses_.time_s;
  const bool is_far_worse = count.unread.size() >= 2 * told_count_;
  const bool may_speak = poses_.is_photograph || poses_.time_s >= quiet_until_s_;
  if (!is_far_worse && !(cause_ != told_cause_ && may_speak)) return "";
  if (told_count_ == 0) first_told_s_ = poses_.time_s;
  // A cause that wavers is told of ever more seldom.
  quiet_until_s_ = poses_.time_s + kBetweenSayingsS + (poses_.time_s - first_told_s_);
  told_count_ = count.unread.size();
  told_cause_ = cause_;
  return sentence;
}

std::string UnreadWatch::news_of_none() {
  constexpr double kOverAfterS = 2;
  if (told_count_ == 0 || (!poses_.is_photograph && poses_.time_s - last_unread_s_ < kOverAfterS)) return "";
  told_count_ = 0;
  return "No stand is unread now.";
}

}  // namespace vedette
