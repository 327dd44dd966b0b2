#include "calibration/planning/expected_error.h"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "calibration/handiwork_error.h"
#include "model/statistics.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

constexpr double kRadiusPerSigma = 2.45;  // Holds 95% of errors in two dimensions,
constexpr double kReachPerSigma = 1.96;   // and in one.
constexpr double kTapeMm = 2;             // About what a player with a tape gets.
constexpr const char* kEverywhere = "all over the table";

/// A square, and what is behind its figures.
struct Spot {
  ErrorSquare square;
  const TableCalibration* camera = nullptr;  ///< The best for it.
  double calibration_mm = 0;                 ///< The calibration's part of the error,
  double level_calibration_mm = 0;           ///< and that part if there were no hill.
  bool is_on_hill = false;
  double hidden_mm = 0;
};

class AdviceWriter {
 public:
  AdviceWriter(const Game& game, std::span<const TableCalibration> cameras, double figure_mm)
      : game_(game), cameras_(cameras), figure_mm_(figure_mm) {
    std::optional<Stand> smallest;
    for (const Unit& unit : game.units) {
      for (const Stand& stand : unit.stands) {
        if (!smallest || stand.marker_mm < smallest->marker_mm) smallest = stand;
      }
    }
    stand_ = smallest.value_or(Stand());
    survey();
  }

  Coverage coverage() const {
    const auto seen =
        std::count_if(spots_.begin(), spots_.end(), [](const Spot& spot) { return spot.square.seen; });
    Coverage coverage{.seen_share = 1.0 * seen / spots_.size(), .marker_mm = stand_.marker_mm};
    if (coverage.seen_share < 1) coverage.view_advice = view_advice(coverage.seen_share);
    if (seen == 0) return coverage;
    const Worst smallest = worst([](const Spot& spot) { return 1 / spot.square.marker_px; });
    coverage.marker_px = smallest.spot.square.marker_px;
    coverage.place = smallest.place;
    if (smallest.spot.square.marker_is_small) coverage.size_advice = size_advice(smallest);
    return coverage;
  }

  ErrorMap map() && {
    const Coverage covered = coverage();
    std::vector<double> errors_mm;
    for (const Spot& spot : spots_) {
      map_.squares.push_back(spot.square);
      if (!spot.square.seen) continue;
      errors_mm.push_back(spot.square.error_mm);
      if (spot.square.error_mm > map_.worst.error_mm) map_.worst = spot.square;
    }
    map_.seen_share = covered.seen_share;
    if (errors_mm.empty()) {
      map_.verdict = "No camera sees the table.";
      return std::move(map_);
    }
    map_.typical_mm = median_of(errors_mm);
    Worst error = worst([](const Spot& spot) { return spot.square.error_mm; });
    if (error.spot.is_on_hill) error.place = "on hills";
    const Worst facing = worst([](const Spot& spot) { return spot.square.error_deg; });
    const std::string placed = error.place == kEverywhere
                                   ? fmt::format("{:.1f} mm {}", map_.worst.error_mm, kEverywhere)
                                   : fmt::format("{:.1f} mm on most of the table and {:.1f} mm {}",
                                                 map_.typical_mm, map_.worst.error_mm, error.place);
    map_.verdict = fmt::format("Expect stands to be placed within {}, and their facing within {:.1f}°.",
                               placed, facing.spot.square.error_deg);
    const double scale_sigma = error.spot.camera->scale_sigma.value_or(0);
    if (scale_sigma > 0) {
      map_.verdict += fmt::format(" Every length may also be {:.1f}% out, as no tape has settled the scale.",
                                  100 * kReachPerSigma * scale_sigma);
    }
    if (!covered.view_advice.empty()) advise(covered.view_advice);
    if (!covered.size_advice.empty()) advise(covered.size_advice);
    advise_on_calibration(worst([](const Spot& spot) { return spot.calibration_mm + 1e-9; }));
    advise_on_slant();
    return std::move(map_);
  }

 private:
  struct Worst {
    Spot spot;
    std::string place;
  };

  void survey() {
    map_.table_mm = {game_.table.width_mm, game_.table.depth_mm};
    const double side_mm = std::max(map_.table_mm.x, map_.table_mm.y) / 48;
    const int columns = static_cast<int>(std::ceil(map_.table_mm.x / side_mm - 0.01));
    const int rows = static_cast<int>(std::ceil(map_.table_mm.y / side_mm - 0.01));
    map_.square_mm = {map_.table_mm.x / columns, map_.table_mm.y / rows};
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        spots_.push_back({{{(column + 0.5) * map_.square_mm.x, (row + 0.5) * map_.square_mm.y}}});
      }
    }
    for (const TableCalibration& camera : cameras_) {
      map_.cameras_mm.push_back(in_plan(camera.camera.position_mm()));
      const CalibrationError doubt(camera);
      for (Spot& spot : spots_) look(camera, doubt, spot);
    }
  }

  /// A square gets the best that any camera can do for it.
  void look(const TableCalibration& camera, const CalibrationError& doubt, Spot& spot) const {
    ErrorSquare& square = spot.square;
    const Vec3 level = at_height(square.centre_mm, stand_.marker_height_mm);
    const Vec3 point = level + Vec3{0, 0, ground_height_mm(game_, square.centre_mm)};
    const double px_per_mm = px_per_mm_at(camera.camera, point);
    if (px_per_mm == 0) return;
    const double marker_px = px_per_mm * stand_.marker_mm * camera.print_scale;
    const FitError fit = fit_error(marker_px);
    const CalibrationError::Sigmas sigmas = doubt.at(point);
    const GluingError gluing = gluing_error(stand_);
    const double error_deg = std::hypot(kReachPerSigma * std::hypot(sigmas.deg, gluing.deg), fit.deg);
    const double lever_mm = radians(error_deg) * length(stand_.marker_offset_mm);
    // A hill's height is measured by the markers' size, which is about as sure as their angle. Neighbours
    // help.
    constexpr double kLeftByPooling = 0.7;
    constexpr double kLeastHillMm = 6;
    const Vec3 up_mm = camera.camera.position_mm() - point;
    const bool is_on_hill = point.z > level.z;
    const double height_mm =
        std::hypot(kReachPerSigma * kBaseSigmaMm,
                   is_on_hill ? std::hypot(kLeftByPooling * radians(fit.deg) * up_mm.z, kLeastHillMm) : 0);
    const double error_mm = std::hypot(
        std::hypot(kRadiusPerSigma * std::hypot(sigmas.mm, gluing.mm), fit.px / px_per_mm, lever_mm),
        height_mm * length(in_plan(up_mm)) / up_mm.z);
    const double hidden_mm = hidden_behind_mm(camera.camera, point, figure_mm_);
    if (!square.seen || error_mm < square.error_mm) {
      square.error_mm = error_mm;
      spot.camera = &camera;
      spot.calibration_mm = kRadiusPerSigma * sigmas.mm;
      spot.level_calibration_mm = kRadiusPerSigma * doubt.at(level).mm;
      spot.is_on_hill = is_on_hill;
    }
    square.error_deg = square.seen ? std::min(square.error_deg, error_deg) : error_deg;
    spot.hidden_mm = square.seen ? std::min(spot.hidden_mm, hidden_mm) : hidden_mm;
    square.marker_px = std::max(square.marker_px, marker_px);
    square.marker_is_small = std::round(square.marker_px) < kAmpleMarkerPx * cells_ / 6;
    square.seen = true;
  }

  /// The ninth of the table that holds a point.
  std::string place_of(Vec2 point_mm) const {
    constexpr std::array<std::array<const char*, 3>, 3> kPlaces{
        {{"in the near left corner", "at the near edge", "in the near right corner"},
         {"at the left edge", "in the middle", "at the right edge"},
         {"in the far left corner", "at the far edge", "in the far right corner"}}};
    return kPlaces.at(static_cast<std::size_t>(3 * point_mm.y / map_.table_mm.y))
        .at(static_cast<std::size_t>(3 * point_mm.x / map_.table_mm.x));
  }

  /// Among the squares that are seen, or else among those that are not.
  Worst worst(const std::function<double(const Spot&)>& badness, bool seen = true) const {
    constexpr double kAsBad = 0.88;
    const auto rank = [&](const Spot& spot) { return spot.square.seen == seen ? badness(spot) : 0; };
    const Spot& found =
        *std::max_element(spots_.begin(), spots_.end(),
                          [&](const Spot& one, const Spot& other) { return rank(one) < rank(other); });
    std::map<std::string, int> as_bad;
    for (const Spot& spot : spots_) {
      if (rank(spot) >= kAsBad * rank(found)) ++as_bad[place_of(spot.square.centre_mm)];
    }
    const auto has = [&](std::string_view word) {
      return std::count_if(as_bad.begin(), as_bad.end(),
                           [&](const auto& place) { return place.first.find(word) != std::string::npos; });
    };
    if (as_bad.size() == 9) return {found, kEverywhere};
    if (has("corner") == 4) return {found, has("edge") >= 2 ? "at the edges" : "in the corners"};
    for (const char* edge : {"far", "near", "left", "right"}) {
      if (has(edge) >= 2 && has(edge) == std::ssize(as_bad))
        return {found, fmt::format("at the {} edge", edge)};
    }
    return {found, place_of(found.square.centre_mm)};
  }

  void advise(std::string advice) { map_.advice.push_back(std::move(advice)); }

  std::string view_advice(double seen_share) const {
    return fmt::format("{:.0f}% of the table is out of view, {}: raise or turn the camera, or add another.",
                       std::ceil(100 * (1 - seen_share)),
                       worst([](const Spot&) { return 1.0; }, false).place);
  }

  /// Whether the table would still be in view if it were a fifth larger.
  bool has_room(const Camera& camera) const {
    const std::array<Vec2, 4> corners{{{-0.1, -0.1}, {1.1, -0.1}, {1.1, 1.1}, {-0.1, 1.1}}};
    return std::all_of(corners.begin(), corners.end(), [&](Vec2 corner) {
      return camera.project_if_in_view({corner.x * map_.table_mm.x, corner.y * map_.table_mm.y, 0})
          .has_value();
    });
  }

  std::string size_advice(const Worst& smallest) const {
    const double marker_px = smallest.spot.square.marker_px;
    return fmt::format(
        "Markers are {:.0f} pixels wide {}{}: {} or print them at {:.0f} mm.", marker_px, smallest.place,
        marker_px < kFewestMarkerPx * cells_ / 6 ? ", and will often be missed" : "",
        has_room(smallest.spot.camera->camera) ? "lower the camera" : "use a camera with more pixels,",
        ample_marker_mm(marker_px / stand_.marker_mm, cells_));
  }

  void advise_on_calibration(const Worst& error) {
    const Spot& spot = error.spot;
    if (spot.calibration_mm <= kTapeMm) return;
    if (spot.calibration_mm > 1.5 * spot.level_calibration_mm) {
      advise(
          fmt::format("Stands on hills may be {:.1f} mm out: measure from the cloth up to the lens and give "
                      "it as the camera's height, or use a lens file.",
                      spot.square.error_mm));
    } else if (kRadiusPerSigma * spot.camera->roughness_mm > spot.calibration_mm / 2) {
      advise(
          fmt::format("The table markers are about {:.1f} mm from where they should be: lay them flat and "
                      "measure them again, or leave their positions out of the game file.",
                      spot.camera->roughness_mm * std::sqrt(2)));
    } else {
      advise(fmt::format("Stands {} may be {:.1f} mm out: lay more table markers there, or use a lens file.",
                         error.place, spot.square.error_mm));
    }
  }

  void advise_on_slant() {
    constexpr double kMostHiddenMm = 30;
    const Worst slant = worst([](const Spot& spot) { return spot.hidden_mm; });
    if (slant.spot.hidden_mm <= kMostHiddenMm) return;
    advise(
        fmt::format("A {:g} mm figure {} hides {:.0f} mm behind it, and may cover its own marker: put the "
                    "camera higher, or more nearly overhead.",
                    figure_mm_, slant.place, slant.spot.hidden_mm));
  }

  const Game& game_;
  std::span<const TableCalibration> cameras_;
  double figure_mm_;
  Stand stand_;
  int cells_ = load_dictionary(game_.dictionary).side + 2;
  std::vector<Spot> spots_;
  ErrorMap map_;
};

}  // namespace

double narrowest_px(const Warp& warp) {
  const Vec2 across = warp.across_px;
  const Vec2 down = warp.down_px;
  // The smaller singular value.
  return std::abs(std::hypot(across.x + down.y, across.y - down.x) -
                  std::hypot(across.x - down.y, across.y + down.x)) /
         2;
}

double px_per_mm_at(const Camera& camera, Vec3 point_mm) {
  if (!camera.project_if_in_view(point_mm)) return 0;
  return narrowest_px(warp_of(camera, {in_plan(point_mm), 90}, point_mm.z, 1));
}

double hidden_behind_mm(const Camera& camera, Vec3 foot_mm, double figure_mm) {
  const Vec3 up_mm = camera.position_mm() - foot_mm;
  return figure_mm * length(in_plan(up_mm)) / std::max(up_mm.z - figure_mm, 1.0);
}

double ample_marker_mm(double px_per_mm, int cells) {
  return 2 * std::ceil((kAmpleMarkerPx * cells / 6 - 0.5) / px_per_mm / 2);
}

FitError fit_error(double marker_px) {
  // Fitted to the reference footage of docs/reference/performance.md, and rounded up.
  const double smallness = 13 / marker_px;
  return {0.09 * std::sqrt(smallness), std::hypot(0.55 * std::pow(smallness, 1.6), 0.05)};
}

Coverage coverage_of(const Game& game, std::span<const TableCalibration> cameras) {
  return AdviceWriter(game, cameras, 0).coverage();
}

ErrorMap expected_error(const Game& game, std::span<const TableCalibration> cameras, double figure_mm) {
  return AdviceWriter(game, cameras, figure_mm).map();
}

}  // namespace vedette
