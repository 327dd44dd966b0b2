#include "calibration/table/table_checks.h"

#include <algorithm>

#include <fmt/format.h>

#include "calibration/table/marker_map.h"

namespace vedette {
namespace {

void check_table_markers(const Bundle& bundle, std::span<const Landmark> landmarks, TableSummary& summary) {
  constexpr double kMisplacedMm = 6;
  constexpr double kCrookedDeg = 15;
  std::vector<int> misplaced;
  for (int i = 0; i < summary.table_markers_used; ++i) {
    if (landmarks[i].kind == Landmark::Kind::kLooseMarker) continue;
    const Pose& seen = bundle.poses[i];
    if (bundle.miss_mm[i] > kMisplacedMm) {
      misplaced.push_back(landmarks[i].id);
      summary.warnings.push_back({fmt::format(
          "Table marker {} is {:.0f} mm from where the game file says, at ({:.0f}, {:.0f}): move "
          "it, or correct the file.",
          landmarks[i].id, bundle.miss_mm[i], seen.position_mm.x, seen.position_mm.y)});
    } else if (std::abs(turn_deg(seen.heading_deg, landmarks[i].pose.heading_deg)) > kCrookedDeg) {
      summary.warnings.push_back(
          {fmt::format("Table marker {} faces {:.0f} degrees, not {:.0f}: turn it, or correct the game file.",
                       landmarks[i].id, seen.heading_deg, landmarks[i].pose.heading_deg)});
    }
  }
  if (3 * misplaced.size() > static_cast<std::size_t>(summary.table_markers_used)) {
    summary.problem = fmt::format(
        "Table markers {} are not where the game file says: check each one's id and position, and the lens "
        "file if there is one.",
        fmt::join(misplaced, ", "));
  }
}

/// Whether a taped length gave the scale, and makes the table markers a size that they cannot have been
/// printed at.
bool tape_is_belied(const Table& table, const Bundle& bundle) {
  constexpr double kRulerWithin = 0.012;
  constexpr double kLeastPrinted = 0.9;
  constexpr double kMostPrinted = 1.02;
  if (bundle.scale_is_printers || !table.known_length || positions_give_scale(table)) return false;
  const double scale = bundle.table_marker_scale;
  return table.ruler_mm ? std::abs(scale - 1) > kRulerWithin : scale < kLeastPrinted || scale > kMostPrinted;
}

void check_print_scale(const Table& table, const Bundle& bundle, TableSummary& summary) {
  const double scale = bundle.table_marker_scale;
  if (tape_is_belied(table, bundle)) {
    const KnownLength& taped = *table.known_length;
    const std::string sentence = fmt::format(
        "Table markers {} and {} were taped as {:.0f} mm apart, but by {} they are about {:.0f}, so lengths "
        "are only \"about\": tape again from the middle of one to the middle of the other, as they lie "
        "today.",
        taped.from, taped.to, taped.length_mm, table.ruler_mm ? "the printed ruler" : "their size",
        taped.length_mm / scale);
    summary.warnings.push_back({.sentence = sentence, .is_about_scale = true});
  } else if (std::abs(scale - 1) > 0.025) {
    const std::string sentence = fmt::format(
        "The table markers seem {:.0f}% of the size in the game file: check {}. If that is right, they were "
        "printed to \"fit the page\", which does no harm.",
        100 * scale, table.known_length ? "the length that was taped between them" : "their size and places");
    summary.warnings.push_back({.sentence = sentence, .is_about_scale = table.known_length.has_value()});
  }
}

/// How much of the table's width and depth the markers take up, paper and all.
Vec2 share_of_table(const Table& table, std::span<const Pose> poses) {
  const auto share_of = [&](double Vec2::*axis, double side_mm) {
    const auto [least, most] = std::minmax_element(
        poses.begin(), poses.end(),
        [&](const Pose& a, const Pose& b) { return a.position_mm.*axis < b.position_mm.*axis; });
    return (most->position_mm.*axis - least->position_mm.*axis + 1.5 * table.markers[0].size_mm) / side_mm;
  };
  return {share_of(&Vec2::x, table.width_mm), share_of(&Vec2::y, table.depth_mm)};
}

/// With no positions to go by, the table is centred on its markers. That needs those on every side of it.
void check_survey_outline(const Table& table, std::span<const Landmark> landmarks,
                          std::span<const Pose> poses, TableSummary& summary) {
  constexpr double kLeastShare = 0.75;
  std::vector<int> missing;
  for (const TableMarker& marker : table.markers) {
    const auto seen = std::find_if(landmarks.begin(), landmarks.end(),
                                   [&](const Landmark& landmark) { return landmark.id == marker.id; });
    if (seen == landmarks.end()) {
      missing.push_back(marker.id);
    } else if (seen->kind != Landmark::Kind::kLooseMarker) {
      return;
    }
  }
  const Vec2 share = share_of_table(table, poses);
  if (missing.empty() || (poses.size() >= 4 && std::min(share.x, share.y) > kLeastShare)) return;
  summary.problem = fmt::format(
      "The table's edges cannot be found without table markers {}: uncover them, or take them out of the "
      "game file.",
      fmt::join(missing, ", "));
}

/// Markers that were printed too small make the table seem too large, and the only sign is that they would
/// not fit on it.
void check_survey_fits(const Table& table, std::span<const Pose> poses, TableSummary& summary) {
  constexpr double kMostOverhang = 1.02;
  const Vec2 shares = share_of_table(table, poses);
  const double share = std::max(shares.x, shares.y);
  if (share < kMostOverhang) return;
  summary.warnings.push_back({fmt::format(
      "The table markers fit on the table only if they were printed at about {:.0f}%, and then every range "
      "is too long: print them at actual size, give a \"known_length\", or check the table's measurements.",
      100 / share)});
}

}  // namespace

double scale_sigma_of(const Table& table, const Bundle& bundle) {
  if (bundle.scale_is_printers) return printed_scale_sigma(table);
  return tape_is_belied(table, bundle) ? std::abs(std::log(bundle.table_marker_scale)) : 0;
}

void check_table(const Table& table, const Bundle& bundle, std::span<const Landmark> landmarks,
                 TableSummary& summary) {
  check_table_markers(bundle, landmarks, summary);
  check_print_scale(table, bundle, summary);
  const std::span<const Pose> poses = std::span(bundle.poses).first(summary.table_markers_used);
  check_survey_outline(table, landmarks, poses, summary);
  if (!bundle.scale_is_printers) return;
  check_survey_fits(table, poses, summary);
  if (!table.known_length) return;
  summary.warnings.push_back(
      {fmt::format("The known length cannot be used until table markers {} and {} are both in view: uncover "
                   "them, and start again.",
                   table.known_length->from, table.known_length->to)});
}

}  // namespace vedette
