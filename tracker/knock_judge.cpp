#include "tracker/knock_judge.h"

#include <algorithm>

#include <fmt/format.h>

namespace vedette {
namespace {

/// How far the table seems to have gone.
struct TableShift {
  double most_mm = 0;
  double across_mm = 0;  ///< Other than towards the picture's middle or away from it.
};

TableShift table_shift(const Camera& before, const Camera& after, const Table& table) {
  const Vec2 middle_px{before.lens.cx, before.lens.cy};
  const auto shift_mm = [&](Vec2 pixel) {
    const std::optional<Vec2> was_mm = before.on_plane(pixel, 0);
    const std::optional<Vec2> is_mm = after.on_plane(pixel, 0);
    return was_mm && is_mm ? *is_mm - *was_mm : Vec2();
  };
  TableShift shift{.across_mm = length(shift_mm(middle_px))};
  for (const Vec2 share : {Vec2{0.2, 0.2}, {0.8, 0.2}, {0.8, 0.8}, {0.2, 0.8}}) {
    const Vec2 point_mm{share.x * table.width_mm, share.y * table.depth_mm};
    const std::optional<Vec2> pixel = before.project_if_in_view(at_height(point_mm, 0));
    if (!pixel) continue;
    const Vec2 out_mm = point_mm - before.on_plane(middle_px, 0).value_or(Vec2());
    shift.most_mm = std::max(shift.most_mm, length(shift_mm(*pixel)));
    shift.across_mm =
        std::max(shift.across_mm, std::abs(cross(out_mm, shift_mm(*pixel))) / (length(out_mm) + 1));
  }
  shift.most_mm = std::max(shift.most_mm, shift.across_mm);
  return shift;
}

}  // namespace

std::string KnockJudge::judge(const Camera& before, const Camera& after, const Table& table, double time_s) {
  constexpr double kLeastKnockMm = 0.5;
  constexpr double kTimesTheUnrest = 4;
  constexpr double kHalfLifeS = 3;
  // A change of focus only enlarges the picture about its middle, and only a little.
  constexpr double kMostBreathing = 0.015;
  if (before.lens.width != after.lens.width || before.lens.height != after.lens.height)
    return "The picture changed size, and the table was found again.";
  const TableShift shift = table_shift(before, after, table);
  const double unrest_mm = unrest_mm_ * std::exp2((time_s_ - time_s) / kHalfLifeS);
  unrest_mm_ = std::max(unrest_mm, shift.most_mm);
  time_s_ = time_s;
  if (shift.most_mm < kLeastKnockMm + kTimesTheUnrest * unrest_mm) return "";
  if (shift.across_mm < 0.2 * shift.most_mm && shift.most_mm < kMostBreathing * table.width_mm)
    return "The camera's focus shifted, and the table was found again.";
  return fmt::format("The camera or the table was knocked by {:.0f} mm, and the table was found again.",
                     std::max(shift.most_mm, 1.0));
}

}  // namespace vedette
