#pragma once

#include <memory>
#include <optional>
#include <span>

#include "files/test_cards.h"
#include "tracker/tracker.h"

namespace vedette {

class HandHeldCamera;
class Rig;

/// Where the cross of a test card was found.
struct SeenCard {
  Vec3 cross_mm;
  double own_sigma_mm = 0;  ///< These two are those of the less sure of its markers, as of a stand.
  double sigma_scale = 0;
};

using SeenCards = std::array<std::optional<SeenCard>, kTestCardCount>;

/// A card is seen only if both its markers are, and they lie as they were printed.
SeenCards cards_among(std::span<const StandPose> stands, const TestCards& cards);

/// Measures the test cards as a game measures its stands.
class CardReader {
 public:
  /// Throws InputError.
  CardReader(const Game& game, std::vector<TrackerOptions> cameras);
  ~CardReader();
  CardReader(const CardReader&) = delete;
  CardReader& operator=(const CardReader&) = delete;

  /// Takes a frame from each camera. Photographs are taken to be hand-held, unless the options say where
  /// their camera is. Throws InputError.
  void see(std::span<const Frame> frames);
  /// Whether more frames would change little.
  bool has_seen_enough() const;
  /// Throws InputError if the table has not been found.
  SeenCards cards() const;
  bool is_hand_held() const { return hand_held_ != nullptr; }

 private:
  TestCards cards_;
  Game game_;
  std::vector<TrackerOptions> cameras_;
  std::unique_ptr<HandHeldCamera> hand_held_;  ///< The first frames make one of these two.
  std::unique_ptr<Rig> rig_;
  Tracked tracked_{.problem = "No picture has come from the camera; check it, and try again."};
  int moments_ = 0;
};

}  // namespace vedette
