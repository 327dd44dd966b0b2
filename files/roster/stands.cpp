// A row's stands: their size, and where the marker goes on them.

#include <algorithm>

#include <fmt/format.h>

#include "files/roster/units.h"
#include "files/stand_file.h"
#include "model/limits.h"
#include "model/rounding.h"

namespace vedette {
namespace {

using Column = RosterColumn;

struct MarkerPlace {
  Vec2 towards{0, -1};  ///< [right, forward]; nothing for the centre.
  bool on_tab = false;
  bool none = false;
};

MarkerPlace read_place(const RosterCell& cell) {
  MarkerPlace place{{}};
  std::string words = cell.word({}) + '-';
  std::replace(words.begin(), words.end(), ',', '-');
  for (std::size_t start = 0, end = 0; (end = words.find('-', start)) != std::string::npos; start = end + 1) {
    const std::string word = words.substr(start, end - start);
    const auto is = [&](std::initializer_list<std::string_view> any) {
      return std::count(any.begin(), any.end(), word) > 0;
    };
    if (is({"rear", "back", "behind"})) {
      place.towards.y = -1;
    } else if (is({"front"})) {
      place.towards.y = 1;
    } else if (is({"left", "right"})) {
      place.towards.x = word == "left" ? -1 : 1;
    } else if (is({"tab"})) {
      place.on_tab = true;
    } else if (is({"none", "no"})) {
      place.none = true;
    } else if (!is({"", "centre", "center", "middle", "edge", "corner", "on", "a", "at", "the", "marker"})) {
      cell.refuse("write rear, centre, front, rear left, rear right, tab, left tab, right tab or none");
    }
  }
  if (place.on_tab && place.towards == Vec2()) place.towards.y = -1;
  if (place.on_tab && place.towards.x != 0 && place.towards.y != 0)
    cell.refuse("put the tab on one side only");
  return place;
}

/// Whether a square of paper lies wholly on the base.
bool fits(const Stand& stand, Vec2 offset_mm, double half_mm) {
  const double rounding_mm = stand.round ? std::min(stand.width_mm, stand.depth_mm) / 2 : 0;
  const Vec2 beyond_core{std::max(0.0, std::abs(offset_mm.x) + half_mm - stand.width_mm / 2 + rounding_mm),
                         std::max(0.0, std::abs(offset_mm.y) + half_mm - stand.depth_mm / 2 + rounding_mm)};
  return length(beyond_core) <= rounding_mm + 1e-9;
}

/// The paper, rim and all, goes right up to the edge, which makes it easy to glue in the right place.
void place_marker(const MarkerPlace& place, Stand& stand) {
  if (place.on_tab) return put_on_tab(stand, place.towards);
  constexpr double kStepMm = 0.1;
  const double half_mm = half_card_mm(stand);
  Vec2 offset_mm{place.towards.x * std::max(0.0, stand.width_mm / 2 - half_mm),
                 place.towards.y * std::max(0.0, stand.depth_mm / 2 - half_mm)};
  while (stand.round && !fits(stand, offset_mm, half_mm) && length(offset_mm) > 0)
    offset_mm = offset_mm * std::max(0.0, 1 - kStepMm / length(offset_mm));
  stand.marker_offset_mm = {rounded_to(offset_mm.x, 10), rounded_to(offset_mm.y, 10)};
}

/// Whether a marker at the back of the base would leave the figures room to stand before it.
bool leaves_room_for_figures(Stand stand) {
  constexpr double kLeastRoomMm = 12;
  constexpr double kLeastShare = 0.4;
  place_marker({}, stand);
  const double room_mm = stand.depth_mm / 2 - stand.marker_offset_mm.y - half_card_mm(stand);
  return room_mm >= std::max(kLeastRoomMm, kLeastShare * stand.depth_mm);
}

}  // namespace

bool same_base(const Stand& a, const Stand& b) {
  return std::abs(a.width_mm - b.width_mm) < 0.01 && std::abs(a.depth_mm - b.depth_mm) < 0.01 &&
         a.round == b.round;
}

Stand base_of(const RosterRow& row, bool is_loose) {
  constexpr double kTokenMm = 25;
  Stand stand = is_loose ? Stand{.width_mm = kTokenMm, .depth_mm = kTokenMm} : Stand();
  const RosterCell& shape = row[Column::kShape];
  const std::string shape_word =
      shape.word({"rectangle", "rectangular", "square", "round", "circle", "oval"});
  stand.round = shape_word == "round" || shape_word == "circle" || shape_word == "oval";
  int sizes = row[Column::kWidth].empty() && row[Column::kDepth].empty() ? 0 : 1;
  for (const Column column : {Column::kBase, Column::kDiameter}) {
    if (row[column].empty()) continue;
    if (++sizes > 1) row[column].refuse("give the size of the base in only one way");
    const WrittenSize size = row[column].size(kSmallestBaseMm, kLongestBaseMm);
    stand.width_mm = size.first_mm;
    stand.depth_mm = size.second_mm.value_or(size.first_mm);
    stand.round = stand.round || size.round || column == Column::kDiameter;
  }
  if (!row[Column::kWidth].empty()) {
    stand.width_mm = row[Column::kWidth].length_mm(kSmallestBaseMm, kLongestBaseMm);
    stand.round = stand.round || row[Column::kWidth].size(kSmallestBaseMm, kLongestBaseMm).round;
    if (stand.round || shape_word == "square") stand.depth_mm = stand.width_mm;
  }
  if (!row[Column::kDepth].empty())
    stand.depth_mm = row[Column::kDepth].length_mm(kSmallestBaseMm, kLongestBaseMm);
  if (!row[Column::kTray].empty() && row[Column::kTray].yes_or_no() != false) {
    const auto [abreast, deep] = row[Column::kTray].abreast_and_deep(kMostStandsOnATray);
    stand.stands_wide = abreast;
    stand.stands_deep = deep;
  }
  return stand;
}

std::vector<RosterStand> stands_of_row(const RosterRow& row, bool is_loose,
                                       std::vector<std::string>& remarks) {
  RosterStand first{.stand = base_of(row, is_loose), .row = &row};
  Stand& stand = first.stand;
  stand.marker = -1;
  if (!row[Column::kMarkerSize].empty()) stand.marker_mm = row[Column::kMarkerSize].length_mm(4, 200);

  const std::vector<int> ids = row[Column::kMarker].ids();
  const bool names_place = ids.empty() && !row[Column::kMarker].empty();
  if (names_place && !row[Column::kMarkerPosition].empty())
    row[Column::kMarker].refuse("the marker's place is given twice, so put ids here or leave it empty");
  const RosterCell& position = row[names_place ? Column::kMarker : Column::kMarkerPosition];
  first.position_given = !position.empty();
  MarkerPlace place = first.position_given ? read_place(position)
                      : is_loose           ? MarkerPlace{{}}
                                           : MarkerPlace();
  first.marked = !place.none;
  // A marker whose id is given is glued on already, wherever the figures are.
  if (first.marked && ids.empty() && !is_loose && !place.on_tab && place.towards == MarkerPlace().towards &&
      !leaves_room_for_figures(stand)) {
    place.on_tab = true;
    first.position_given = false;
    remarks.push_back(
        fmt::format("{}: a {:g} mm marker would leave the figures no room on this base, so it goes on a tab.",
                    row.place, stand.marker_mm));
  }
  // The rim may be cut down to a tenth of the marker.
  if (first.marked && !place.on_tab && !fits(stand, {}, stand.marker_mm * 0.6)) {
    if (!first.position_given) place = {.on_tab = true};
    remarks.push_back(fmt::format("{}: a {:g} mm marker is too large for this base, {}.", row.place,
                                  stand.marker_mm,
                                  place.on_tab ? "so it goes on a tab behind it"
                                               : R"(and will overhang it; make it smaller, or write "tab")"));
  }
  place_marker(place, stand);
  if (!row[Column::kMarkerHeight].empty())
    stand.marker_height_mm = row[Column::kMarkerHeight].length_mm(0, 300);

  const RosterCell& count = row[Column::kStands];
  std::vector<RosterStand> stands(
      count.empty() ? std::max<std::size_t>(1, ids.size()) : count.count(1, kMostStandsOfAUnit), first);
  if (!ids.empty() && ids.size() != stands.size())
    row[Column::kMarker].refuse(
        fmt::format("give an id for each of the {} stands, or leave it blank", stands.size()));
  for (std::size_t i = 0; i < ids.size(); ++i) stands[i].stand.marker = ids[i];
  return stands;
}

}  // namespace vedette
