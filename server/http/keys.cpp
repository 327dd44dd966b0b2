#include "server/http/keys.h"

#include <fstream>
#include <random>

#include "files/json_build.h"
#include "files/json_node.h"
#include "model/error.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kKeyLength = 16;
constexpr std::string_view kSidePrefix = "side ";

std::string name_of(const Seat& seat) {
  if (seat.is_umpire()) return "umpire";
  if (!seat.side.empty()) return std::string(kSidePrefix) + seat.side;
  return seat.hosts ? "host" : "table";
}

Seat seat_named(const std::string& name) {
  if (name.starts_with(kSidePrefix)) return {Role::kSide, name.substr(kSidePrefix.size())};
  if (name == "umpire") return umpire_seat();
  return name == "host" ? host_seat() : Seat{Role::kPlayers};
}

/// Eighty random bits, in letters that are not mistaken for each other.
std::string new_key() {
  constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::random_device random;
  std::string key;
  while (key.size() < kKeyLength) key += kLetters[random() % kLetters.size()];
  return key;
}

/// Takes as long whichever letter is wrong.
bool same_key(const std::string& one, const std::string& other) {
  if (one.size() != other.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < one.size(); ++i) difference |= one[i] ^ other[i];
  return difference == 0;
}

std::map<std::string, std::string> load_keys(const fs::path& file) {
  std::map<std::string, std::string> keys;
  try {
    const JsonNode root = JsonNode::load(file, "keys file");
    for (const JsonNode& key : root.members()) {
      if (key.key().size() == kKeyLength) keys[key.key()] = key.text();
    }
  } catch (const InputError&) {
    return {};  // New ones are made, and the phones scan them.
  }
  return keys;
}

}  // namespace

void Keys::keep_in(fs::path file) {
  const std::lock_guard lock(mutex_);
  void_if_deleted();
  file_ = std::move(file);
  is_in_game_ = true;
  name_of_key_.merge(load_keys(file_));
  std::erase_if(name_of_key_, [&](const auto& entry) { return voided_.contains(entry.first); });
  is_saved_ = false;
  save();
}

void Keys::end_game() {
  const std::lock_guard lock(mutex_);
  std::erase_if(name_of_key_, [](const auto& entry) { return entry.second.starts_with(kSidePrefix); });
  is_in_game_ = false;
}

void Keys::void_all() {
  const std::lock_guard lock(mutex_);
  void_keys();
}

void Keys::void_if_deleted() {
  if (std::error_code error; is_saved_ && !fs::exists(file_, error) && !error) void_keys();
}

void Keys::void_keys() {
  std::erase_if(name_of_key_, [&](const auto& entry) {
    return entry.second != name_of(host_seat()) && voided_.insert(entry.first).second;
  });
  std::error_code ignored;
  fs::remove(file_, ignored);
  is_saved_ = false;
  save();
  ++voidings_;
}

std::string Keys::key_of(const Seat& seat) {
  const std::lock_guard lock(mutex_);
  void_if_deleted();
  for (const auto& [key, name] : name_of_key_) {
    if (name == name_of(seat)) return key;
  }
  std::string key = new_key();
  name_of_key_[key] = name_of(seat);
  save();
  return key;
}

std::optional<Seat> Keys::seat_of(const std::string& key) {
  const std::lock_guard lock(mutex_);
  void_if_deleted();
  for (const auto& [known, name] : name_of_key_) {
    if (same_key(known, key)) return seat_named(name);
  }
  return std::nullopt;
}

void Keys::save() {
  if (!is_in_game_ || name_of_key_.empty()) return;
  std::ofstream file(file_);
  std::error_code error;
  fs::permissions(file_, fs::perms::owner_read | fs::perms::owner_write, error);
  is_saved_ = !(file << json_line(name_of_key_) << '\n').fail();
}

}  // namespace vedette
