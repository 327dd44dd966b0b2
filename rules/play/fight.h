#pragma once

// Who is in a melee, and who charged.

#include <array>
#include <vector>

#include "rules/measuring/field.h"

namespace vedette {

/// Two enemies in contact. Each array is by camp.
struct Contact {
  std::array<std::size_t, 2> units{};
  std::array<bool, 2> charges{};  ///< That unit charges the other.
  int length_mm = 1;
};

/// All the units that are joined by contact with the enemy. It is the same whichever of them is asked about.
struct Fight {
  /// The chargers' first, if only one has any. Each is in the order of the game's units.
  std::array<std::vector<std::size_t>, 2> camps;
  std::vector<Contact> contacts;
  /// Nothing tells who charged, so it is taken to be the camp of the unit that was named first.
  bool is_charge_assumed = false;

  std::size_t camp_of(std::size_t unit) const { return std::ranges::count(camps[1], unit); }
};

/// The fight of two enemies, in contact or as if they were. Throws InputError unless both are on the table.
/// Before the present `edition`, it was theirs alone, and `unit` was the charger.
Fight fight_between(const Field& field, std::size_t unit, std::size_t target,
                    Edition edition = Edition::kPresent);

/// Whether they touch, or the one has charged to within its reach of the other.
bool are_in_contact(const Field& field, std::size_t unit, std::size_t other);

/// Shares `total` out as nearly in proportion to `weights` as whole numbers can. None gets more than its
/// `room`, if that is given.
std::vector<int> shared_out(int total, std::span<const int> weights, std::span<const int> room = {});

}  // namespace vedette
