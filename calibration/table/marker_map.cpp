#include "calibration/table/marker_map.h"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "vision/opencv_modules.h"

namespace vedette {
namespace {

using Complex = std::complex<double>;

Complex complex_of(Vec2 point) { return {point.x, point.y}; }
Complex place_of(const TableMarker& marker) { return complex_of(marker.pose.position_mm); }

/// By least squares over the markers that are in both. Empty unless two of those lie well apart.
std::optional<Similarity> to_from(const MarkerMap& to, const MarkerMap& from) {
  constexpr double kLeastSpreadMm = 100;
  std::vector<std::pair<Complex, Complex>> pairs;
  Complex to_mean;
  Complex from_mean;
  for (const TableMarker& marker : from) {
    const TableMarker* same = find_marker(to, marker.id);
    if (same == nullptr) continue;
    pairs.emplace_back(place_of(*same), place_of(marker));
    to_mean += (place_of(*same) - to_mean) / static_cast<double>(pairs.size());
    from_mean += (place_of(marker) - from_mean) / static_cast<double>(pairs.size());
  }
  Complex products;
  double squares = 0;
  for (const auto& [there, here] : pairs) {
    products += (there - to_mean) * std::conj(here - from_mean);
    squares += std::norm(here - from_mean);
  }
  if (std::min(squares, std::abs(products)) < kLeastSpreadMm * kLeastSpreadMm) return std::nullopt;
  return Similarity{products / squares, to_mean - products / squares * from_mean};
}

double known_scale(const MarkerMap& map, const Table& table) {
  if (!table.known_length) return 1;
  const TableMarker* from = find_marker(map, table.known_length->from);
  const TableMarker* to = find_marker(map, table.known_length->to);
  if (from == nullptr || to == nullptr) return 1;
  return table.known_length->length_mm / std::abs(place_of(*to) - place_of(*from));
}

/// The middle of the markers' outline goes to the table's, with their sides parallel.
Similarity centred(const MarkerMap& map, const Table& table) {
  std::vector<cv::Point2f> points;
  for (const TableMarker& marker : map) points.emplace_back(place_of(marker).real(), place_of(marker).imag());
  const cv::RotatedRect outline = cv::minAreaRect(points);
  const double scale = known_scale(map, table);

  // The markers listed first lie near the origin, and any that has a position lies near that.
  const MarkerMap placed = placed_markers(table);
  const auto is_mapped = [&](const TableMarker& marker) { return find_marker(map, marker.id) != nullptr; };
  const auto pinned = std::find_if(placed.begin(), placed.end(), is_mapped);
  const TableMarker& guide =
      pinned != placed.end() ? *pinned : *std::find_if(table.markers.begin(), table.markers.end(), is_mapped);
  const Complex guide_mm = place_of(*find_marker(map, guide.id));
  const Complex wanted_mm = guide.placed ? place_of(guide) : Complex();

  Similarity best;
  double least = std::numeric_limits<double>::infinity();
  for (int quarters = 0; quarters < 4; ++quarters) {
    const Complex factor = std::polar(scale, radians(90.0 * quarters - outline.angle));
    const Complex shift_mm =
        Complex(table.width_mm, table.depth_mm) / 2.0 - factor * Complex(outline.center.x, outline.center.y);
    const double longer_mm = (outline.size.width - outline.size.height) * (quarters % 2 == 0 ? 1 : -1);
    const double cost = 3 * std::abs(longer_mm * scale - (table.width_mm - table.depth_mm)) +
                        std::abs(factor * guide_mm + shift_mm - wanted_mm);
    if (cost >= least) continue;
    least = cost;
    best = {factor, guide.placed ? wanted_mm - factor * guide_mm : shift_mm};
  }
  return best;
}

/// Each marker at the mean of where the maps put it, at the maps' mean scale. Maps that share too few markers
/// with `joined` are left out.
MarkerMap joined_again(const MarkerMap& joined, std::span<const MarkerMap> maps) {
  std::map<int, std::vector<Pose>> poses_of_marker;
  std::vector<double> scales;
  for (const MarkerMap& map : maps) {
    const std::optional<Similarity> joined_from_map = to_from(joined, map);
    if (!joined_from_map) continue;
    scales.push_back(std::abs(joined_from_map->factor));
    for (const TableMarker& marker : map)
      poses_of_marker[marker.id].push_back(*joined_from_map * marker.pose);
  }
  MarkerMap again;
  for (const auto& [id, poses] : poses_of_marker) {
    Vec2 sum_mm;
    for (const Pose& pose : poses) sum_mm = sum_mm + pose.position_mm;
    const Vec2 mean_mm = sum_mm / static_cast<double>(poses.size());
    again.push_back({.id = id, .pose = {mean_mm / cv::mean(scales)[0], poses.front().heading_deg}});
  }
  return again;
}

}  // namespace

const TableMarker* find_marker(std::span<const TableMarker> markers, int id) {
  const auto found = std::find_if(markers.begin(), markers.end(),
                                  [&](const TableMarker& marker) { return marker.id == id; });
  return found == markers.end() ? nullptr : &*found;
}

Pose Similarity::operator*(const Pose& pose) const {
  const Complex place_mm = factor * complex_of(pose.position_mm) + shift_mm;
  return {{place_mm.real(), place_mm.imag()}, wrap_heading_deg(pose.heading_deg + degrees(std::arg(factor)))};
}

Camera Similarity::operator*(const Camera& camera) const {
  const Vec3 eye_mm = camera.position_mm();
  Camera result = camera;
  Rigid3& pose = result.camera_from_table;
  for (Vec3& axis : pose.rotation) {
    const Complex turned = factor / std::abs(factor) * Complex(axis.x, axis.y);
    axis = {turned.real(), turned.imag(), axis.z};
  }
  const Vec2 under_mm = (*this * Pose{in_plan(eye_mm)}).position_mm;
  pose.translation_mm = pose.rotate(at_height(under_mm, eye_mm.z * std::abs(factor))) * -1;
  return result;
}

Similarity table_from_map(const MarkerMap& map, const Table& table) {
  const std::optional<Similarity> by_placed = to_from(placed_markers(table), map);
  return by_placed ? *by_placed : centred(map, table);
}

JoinedMaps join_maps(std::span<const MarkerMap> maps, const Table& table) {
  constexpr int kRounds = 200;
  std::vector<MarkerMap> all(maps.begin(), maps.end());
  all.push_back(placed_markers(table));
  MarkerMap joined = *std::max_element(
      all.begin(), all.end(), [](const MarkerMap& a, const MarkerMap& b) { return a.size() < b.size(); });
  for (int round = 0; round < kRounds; ++round) joined = joined_again(joined, all);

  std::vector<int> unseen;
  std::vector<int> apart;
  for (const TableMarker& marker : table.markers) {
    if (marker.placed || find_marker(joined, marker.id) != nullptr) continue;
    const auto has_it = [&](const MarkerMap& map) { return find_marker(map, marker.id) != nullptr; };
    (std::any_of(maps.begin(), maps.end(), has_it) ? apart : unseen).push_back(marker.id);
  }
  if (!unseen.empty()) {
    return {.problem = fmt::format("No camera has seen table markers {} yet: start every camera and uncover "
                                   "them, or take them out of the game file.",
                                   fmt::join(unseen, ", "))};
  }
  if (!apart.empty()) {
    return {.problem =
                fmt::format("Nothing ties table markers {} to the others: lay two markers, well apart, "
                            "where neighbouring cameras both see them.",
                            fmt::join(apart, ", "))};
  }
  const Similarity table_from_joined = table_from_map(joined, table);
  for (TableMarker& marker : joined) marker.pose = table_from_joined * marker.pose;
  return {joined};
}

MarkerMap placed_markers(const Table& table) {
  MarkerMap placed = table.markers;
  std::erase_if(placed, [](const TableMarker& marker) { return !marker.placed; });
  return placed;
}

bool needs_survey(const Table& table) { return placed_markers(table).size() < table.markers.size(); }

bool positions_give_scale(const Table& table) {
  return !needs_survey(table) || placed_markers(table).size() >= 2;
}

bool has_unmeasured_scale(const Table& table) {
  return !positions_give_scale(table) && !table.known_length && !table.ruler_mm;
}

double printed_scale(const Table& table) { return table.ruler_mm.value_or(kRulerMm) / kRulerMm; }

double printed_scale_sigma(const Table& table) {
  constexpr double kReadingARulerMm = 0.3;
  constexpr double kFitToPage = 0.04;  // PDF viewers shrink a page by 3 to 6% unless they are told not to.
  return table.ruler_mm ? kReadingARulerMm / kRulerMm : kFitToPage;
}

double survey_scale_sigma(const Table& table) {
  return positions_give_scale(table) || table.known_length ? 0 : printed_scale_sigma(table);
}

Table with_surveyed(Table table, std::span<const TableMarker> surveyed) {
  for (TableMarker& marker : table.markers) {
    const TableMarker* found = marker.placed ? nullptr : find_marker(surveyed, marker.id);
    if (found == nullptr) continue;
    marker.pose = found->pose;
    marker.placed = true;
  }
  return table;
}

}  // namespace vedette
