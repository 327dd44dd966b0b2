#pragma once

#include <string>

namespace vedette {

enum class Role {
  kOnlooker,  ///< Only looks, and sees what everyone may: a television, the projector, the broadcast.
  kPlayers,   ///< Acts for every unit that everyone sees: a shared page, or the tokens.
  kSide,      ///< Acts for one side and its allies, and sees their hidden units.
  kUmpire,
  kCamera,  ///< Vedette itself, telling what the table shows.
};

/// Who asks, or looks.
struct Seat {
  Role role = Role::kOnlooker;
  std::string side;    ///< Of a kSide.
  bool hosts = false;  ///< It also sets games up and hands out keys, so it could take any seat.

  /// Whether they are one seat in the game, hosting aside.
  friend bool operator==(const Seat& one, const Seat& other) {
    return one.role == other.role && one.side == other.side;
  }

  bool is_umpire() const { return role == Role::kUmpire; }
  bool plays() const { return role != Role::kOnlooker; }
  /// "Umpire", "Players" or the side's name; empty for the camera and for an onlooker.
  std::string name() const { return is_umpire() ? "Umpire" : role == Role::kPlayers ? "Players" : side; }
  /// The same within a sentence: "the umpire".
  std::string in_words() const {
    return is_umpire() ? "the umpire" : role == Role::kSide ? side : "the players";
  }
};

inline Seat umpire_seat() { return {.role = Role::kUmpire, .hosts = true}; }

}  // namespace vedette
