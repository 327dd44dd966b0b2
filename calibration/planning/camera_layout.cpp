#include "calibration/planning/camera_layout.h"

#include <algorithm>

#include "calibration/planning/expected_error.h"
#include "calibration/table/first_camera.h"

namespace vedette {
namespace {

constexpr double kSetBackMm = 300;  // Of a tripod, from the table's edge.
constexpr double kSteepestDeg = 45;

struct TablePart {
  Vec2 from_mm;
  Vec2 to_mm;

  Vec3 at(double across, double away) const {
    return {std::lerp(from_mm.x, to_mm.x, across), std::lerp(from_mm.y, to_mm.y, away), 0};
  }
};

/// With a margin for aiming, and a wider one where two views must share table markers.
TablePart part_of(Vec2 table_mm, const CameraLayout& layout, int column, int row) {
  const auto margin_mm = [](bool is_shared) { return is_shared ? 80.0 : 20.0; };
  const Vec2 size{table_mm.x / layout.columns, table_mm.y / layout.rows};
  return {{column * size.x - margin_mm(column > 0), row * size.y - margin_mm(row > 0)},
          {(column + 1) * size.x + margin_mm(column + 1 < layout.columns),
           (row + 1) * size.y + margin_mm(row + 1 < layout.rows)}};
}

Camera camera_for(const RigIdea& idea, const TablePart& part, double height_mm, double roll_deg) {
  const double focal_px = length(idea.camera_px) / 2 / std::tan(radians(idea.field_of_view_deg / 2));
  const Lens lens =
      plain_lens(static_cast<int>(idea.camera_px.x), static_cast<int>(idea.camera_px.y), focal_px);
  const Vec3 middle = part.at(0.5, 0.5);
  if (!idea.at_the_side) return camera_looking_at(lens, middle + Vec3{0, 0, height_mm}, middle, roll_deg);
  const double y_mm = part.from_mm.y < 0 ? -kSetBackMm : idea.table_mm.y + kSetBackMm;
  const double tilt =
      (std::atan2(part.from_mm.y - y_mm, height_mm) + std::atan2(part.to_mm.y - y_mm, height_mm)) / 2;
  return camera_looking_at(lens, {middle.x, y_mm, height_mm},
                           {middle.x, y_mm + height_mm * std::tan(tilt), 0}, roll_deg);
}

/// `px_per_mm` is 0 unless every camera sees all of its part.
CameraLayout laid_out(const RigIdea& idea, CameraLayout layout, double height_mm, double roll_deg) {
  layout.px_per_mm = 1e9;
  for (int index = 0; index < layout.columns * layout.rows; ++index) {
    const TablePart part = part_of(idea.table_mm, layout, index % layout.columns, index / layout.columns);
    const Camera& camera = layout.cameras.emplace_back(camera_for(idea, part, height_mm, roll_deg));
    for (const Vec3 corner : {part.at(0, 0), part.at(1, 0), part.at(1, 1), part.at(0, 1)}) {
      layout.px_per_mm = std::min(layout.px_per_mm, px_per_mm_at(camera, corner));
    }
    if (-camera.camera_from_table.rotation[2].z < std::cos(radians(kSteepestDeg))) layout.px_per_mm = 0;
  }
  return layout;
}

}  // namespace

std::optional<CameraLayout> fewest_cameras(const RigIdea& idea, double highest_mm, double px_per_mm,
                                           int most_cameras) {
  constexpr double kLowestMm = 700;  // Clear of the players' hands.
  constexpr double kStepMm = 10;
  const double lowest_mm = idea.camera_height_mm.value_or(std::min(kLowestMm, highest_mm));
  const int steps = idea.camera_height_mm ? 0 : static_cast<int>((highest_mm - lowest_mm) / kStepMm);
  std::optional<CameraLayout> best;
  for (int count = 1; count <= most_cameras && !best; ++count) {
    for (int rows = 1; rows <= (idea.at_the_side ? 2 : count); ++rows) {
      if (count % rows != 0) continue;
      for (const double roll_deg : {0.0, 90.0}) {
        CameraLayout layout;
        for (int step = 0; step <= steps && layout.px_per_mm == 0; ++step) {
          layout = laid_out(idea, {count / rows, rows}, lowest_mm + step * kStepMm, roll_deg);
        }
        if (layout.px_per_mm > (best ? best->px_per_mm + 1e-6 : px_per_mm)) best = layout;
      }
    }
  }
  return best;
}

double share_seen_by_one(const RigIdea& idea, double height_mm) {
  constexpr int kSteps = 100;
  const TablePart table{{}, idea.table_mm};
  int most = 0;
  for (const double roll_deg : {0.0, 90.0}) {
    const Camera camera = camera_for(idea, part_of(idea.table_mm, {}, 0, 0), height_mm, roll_deg);
    int seen = 0;
    for (int row = 0; row < kSteps; ++row) {
      for (int column = 0; column < kSteps; ++column) {
        seen += camera.project_if_in_view(table.at((column + 0.5) / kSteps, (row + 0.5) / kSteps)) ? 1 : 0;
      }
    }
    most = std::max(most, seen);
  }
  return 1.0 * most / (kSteps * kSteps);
}

}  // namespace vedette
