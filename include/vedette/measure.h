#pragma once

// Vedette's measuring, for other programs. Link vedette::rules.
//
// Lengths are in millimetres from the table's near-left corner. Headings are in degrees, counter-clockwise
// from the table's width. Bad input throws a std::runtime_error whose message names the cause and the cure.

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace vedette {

/// Where the centre of a stand's base is, and which way it faces.
struct StandPlace {
  int marker = 0;
  double x_mm = 0;
  double y_mm = 0;
  double heading_deg = 0;
  double sigma_mm = 0;  ///< One standard deviation, per axis. 0 is exact.
  double sigma_deg = 0;
  double sigma_z_mm = 0;  ///< Of its height. Lengths are measured in plan, so no answer rests on it.
  double sigma_shared_mm =
      0;                   ///< The part of `sigma_mm` that the stands about it share. They add as squares.
  double sigma_scale = 0;  ///< What the shared errors do to a length from here, as a share of it.
};

/// What the rules say of one unit shooting at or charging another: a pair of `vedette measure`.
struct Measurement {
  std::string from;  ///< The units' ids.
  std::string to;
  double range_mm = 0;
  double gap_mm = 0;
  std::string band;  ///< Empty out of range.
  bool in_arc = false;
  bool enfilade = false;
  bool blocked = false;  ///< The line of fire is.
  bool cover = false;
  bool can_fire = false;
  int dice = 0;  ///< This and the next two are 0 unless `can_fire`.
  int hit_on = 0;
  double expected_hits = 0;
  double charge_chance = 0;
  std::vector<std::string> too_close;  ///< The answers that would change within two sigmas.
  std::vector<std::string> why;
  bool approximate = false;  ///< The table's scale is not known to 1%, so say "about" of these lengths.
  bool doubtful = false;     ///< The stands of either unit lie far apart, and it may be where the others are.
};

/// Measures between the units of one game, with their strengths and formations as its file gives them.
class TapeMeasure {
 public:
  explicit TapeMeasure(const std::filesystem::path& game_file);
  ~TapeMeasure();
  TapeMeasure(TapeMeasure&& other) noexcept;
  TapeMeasure& operator=(TapeMeasure&& other) noexcept;

  /// Every ordered pair of opposing units that have a stand among these. A stand off the table, or far from
  /// the rest of its unit, is left out. Only what has changed since the last
  /// call is worked out again.
  std::vector<Measurement> measure(const std::vector<StandPlace>& stands);

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace vedette
