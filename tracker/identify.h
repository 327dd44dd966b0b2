#pragma once

#include <span>
#include <string>
#include <vector>

#include "calibration/warning.h"
#include "tracker/sheet_finder.h"
#include "tracker/stand_track.h"
#include "vision/fit/square_search.h"

namespace vedette {

/// Decides which stand of the roster, if any, each square is.
///
/// A square becomes a stand only at long odds against everything else that it might be: any other code of the
/// dictionary, a pattern in no dictionary, or clutter. The pixels alone settle that for a marker in full
/// view. For one half hidden they may leave a few codes, and then it counts that a stand is still missing,
/// that it was last seen there, or that it would be in formation with its unit.
class Identifier {
 public:
  Identifier(std::span<const StandTrack> tracks, int dictionary_size);

  /// Gives squares to the tracks that have no fit in this frame. Says once of each marker that it is on the
  /// table twice.
  void identify(const TableView& view, std::span<const Square> squares, std::span<StandTrack> tracks,
                std::vector<Warning>& warnings);

 private:
  /// That a square is a missing stand.
  struct Claim {
    int square = 0;
    const Hypothesis* hypothesis = nullptr;
    StandTrack* track = nullptr;
    Pose pose;
    float log_prior = 0;
    float log_odds = 0;
    float chance = 0;  ///< Before other claims lent it their support.
  };
  /// A second copy of a marker in play.
  struct Double {
    int marker = 0;
    Vec2 position_mm;
  };

  void list_claims(const TableView& view, std::span<const Square> squares, std::span<StandTrack> tracks);
  bool is_known_double(int marker, Vec2 position_mm) const;
  void forget_double(int marker);
  void weigh_claims(std::span<const Square> squares);
  /// Two doubtful claims that would put stands of one unit in formation speak for each other.
  void lend_support();
  /// Returns how many squares it gave out.
  int grant_claims(const TableView& view, std::span<const Square> squares);
  /// Markers that were never cut out are copies, even if their stands are not in sight.
  void note_sheets(const TableView& view, std::span<const Square> squares,
                   std::span<const StandTrack> tracks);
  void note_doubles(const TableView& view, std::span<const Square> squares,
                    std::span<const StandTrack> tracks, std::vector<Warning>& warnings);

  std::vector<int> track_of_marker_;  ///< -1 for a marker of no stand.
  std::vector<Double> doubles_;
  SheetFinder sheet_finder_;
  std::vector<bool> warned_;   ///< By marker.
  std::vector<bool> given_;    ///< By square.
  std::vector<Claim> claims_;  ///< In the order of their squares.
};

}  // namespace vedette
