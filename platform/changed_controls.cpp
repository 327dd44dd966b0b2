#include "platform/changed_controls.h"

#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "model/error.h"
#include "model/whole_file.h"

namespace vedette {
namespace {

std::map<std::uint32_t, int> read_controls_note(const std::filesystem::path& note) {
  std::map<std::uint32_t, int> values;
  std::ifstream lines(note);
  std::uint32_t id = 0;
  for (int value = 0; lines >> id >> value;) values[id] = value;
  return values;
}

}  // namespace

ChangedControls::ChangedControls(std::filesystem::path note, Restore restore)
    : note_(std::move(note)), restore_(std::move(restore)), as_found_(read_controls_note(note_)) {
  put_all_back();
}

ChangedControls::~ChangedControls() { put_all_back(); }

void ChangedControls::remember(std::uint32_t id, int value) {
  if (as_found_.emplace(id, value).second) write_note();
}

void ChangedControls::put_back(std::uint32_t id) const {
  if (const auto found = as_found_.find(id); found != as_found_.end()) restore_(id, found->second);
}

void ChangedControls::write_note() const {
  std::string lines;
  for (const auto& [id, value] : as_found_) lines += fmt::format("{} {}\n", id, value);
  std::error_code ignored;
  std::filesystem::create_directories(note_.parent_path(), ignored);
  try {
    write_file(note_, lines);
  } catch (const InputError&) {
    return;  // A game matters more, and unplugging the camera resets it too.
  }
}

void ChangedControls::put_all_back() {
  bool is_plugged_in = true;
  for (const auto& [id, value] : as_found_) is_plugged_in = restore_(id, value) && is_plugged_in;
  // On a powered hub it may come back as it was left.
  if (!is_plugged_in) return;
  as_found_.clear();
  std::error_code ignored;
  std::filesystem::remove(note_, ignored);
}

}  // namespace vedette
