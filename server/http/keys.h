#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "server/http/route.h"

namespace vedette {

/// The secrets in the QR codes, each of which gives a seat. Any thread may use it.
class Keys {
 public:
  /// Takes in the keys in this file and keeps them all there, so that phones stay joined when a game is
  /// carried on. If it cannot be written, they last until Vedette ends.
  void keep_in(std::filesystem::path file);
  /// Voids the sides' keys, since players change sides between games. The file is left as it is.
  void forget_sides();

  /// A seat's key, which is made when it is first asked for.
  std::string key_of(const Seat& seat);
  std::optional<Seat> seat_of(const std::string& key) const;

 private:
  void save() const;

  mutable std::mutex mutex_;
  std::map<std::string, std::string> name_of_key_;
  std::filesystem::path file_;
};

}  // namespace vedette
