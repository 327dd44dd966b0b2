#include "server/http/keys.h"

#include <fstream>
#include <random>
#include <utility>

#include <openssl/crypto.h>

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

std::string new_key() {
  constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::random_device random;
  std::string key;
  while (key.size() < kKeyLength) key += kLetters[random() % kLetters.size()];
  return key;
}

bool same_key(const std::string& one, const std::string& other) {
  return one.size() == other.size() && CRYPTO_memcmp(one.data(), other.data(), one.size()) == 0;
}

void Keys::keep_in(fs::path file, bool is_stopgap) {
  const std::lock_guard lock(mutex_);
  void_if_deleted();
  // Else keys that are voided from now on would come back from it.
  if (std::error_code ignored; std::exchange(is_stopgap_, is_stopgap)) fs::remove(file_, ignored);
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
  std::error_code error;
  if (is_stopgap_) fs::create_directories(file_.parent_path(), error);
  std::ofstream file(file_, std::ios::binary);
  fs::permissions(file_, fs::perms::owner_read | fs::perms::owner_write, error);
  is_saved_ = !(file << json_line(name_of_key_) << '\n').fail();
}

}  // namespace vedette
