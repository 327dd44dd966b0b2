#include "report/story/episode_ground.h"

#include <algorithm>

#include "model/polyline.h"
#include "model/text.h"

namespace vedette {
namespace {

constexpr double kHalfOfTheCentre = 0.12;  ///< Of the table.

bool is_named_as_a_ship(const std::string& type) {
  const std::string lower = lower_case(type);
  return std::ranges::any_of(
      std::array{"ship", "boat", "sloop", "frigate", "decker", "brig", "schooner", "corvette", "galley",
                 "galleon", "reme", "cruiser", "ironclad", "dreadnought", "rate"},
      [&](const char* word) {
        return lower.ends_with(word) && !lower.ends_with("erate") && lower != "pirate";
      });
}

bool goes_over_line(Vec2 from, Vec2 to, std::span<const Vec2> line) {
  const auto is_left = [](Vec2 start, Vec2 end, Vec2 point) { return cross(end - start, point - start) > 0; };
  bool is_across = false;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (is_left(from, to, line[i - 1]) != is_left(from, to, line[i]) &&
        is_left(line[i - 1], line[i], from) != is_left(line[i - 1], line[i], to)) {
      is_across = !is_across;
    }
  }
  return is_across;
}

}  // namespace

Battleground::Battleground(const Story& story) : story_(story), forward_(story.scenario.sides().size()) {
  constexpr int kFewestForWings = 7;
  const std::vector<std::string>& sides = story.scenario.sides();
  for (const std::string& side : sides) {
    const auto is_friend = [&](const std::string& other) {
      return are_friends(story.scenario.game(), side, other);
    };
    camps_.push_back(static_cast<int>(std::ranges::find_if(sides, is_friend) - sides.begin()));
  }
  int known = 0;
  int ships = 0;
  for (std::size_t unit = 0; unit < story.is_known.size(); ++unit) {
    sides_.push_back(story.side_of(unit));
    is_ship_.push_back(is_named_as_a_ship(story.unit(unit).type));
    known += story.is_known[unit] ? 1 : 0;
    ships += story.is_known[unit] && is_ship_.back() ? 1 : 0;
  }
  is_at_sea_ = 2 * ships > known;
  has_wings_ = !is_at_sea_ && known >= kFewestForWings;

  deployed_.resize(sides_.size());
  for (std::size_t unit = 0; unit < sides_.size(); ++unit) {
    if (!story.opening().units[unit].empty()) deployed_[unit] = &story.opening().units[unit];
    const UnitShape& shape = deployed_[unit] != nullptr ? *deployed_[unit] : story.end().units[unit];
    Vec2& forward = forward_[camp_of_unit(unit)];
    if (!shape.empty())
      forward = forward + direction(shape.heading_deg) * (deployed_[unit] != nullptr ? 1 : 0.01);
  }
  for (Vec2& forward : forward_) forward = direction(90 * std::round(heading_of(forward) / 90));
}

double Battleground::share_to_the_right(int side, Vec2 point_mm) const {
  const Table& table = story_.scenario.game().table;
  return dot({point_mm.x / table.width_mm - 0.5, point_mm.y / table.depth_mm - 0.5}, right_of(forward(side)));
}

int Battleground::wing(int side, Vec2 point_mm) const {
  const double share = share_to_the_right(side, point_mm);
  return share < -kHalfOfTheCentre ? -1 : share > kHalfOfTheCentre ? 1 : 0;
}

bool Battleground::is_near_wing(int wing, Vec2 point_mm) const {
  constexpr double kLeeway = 0.1;
  const double share = share_to_the_right(0, point_mm);
  return wing == 0 ? std::abs(share) < kHalfOfTheCentre + kLeeway : wing * share > kHalfOfTheCentre - kLeeway;
}

std::optional<double> Battleground::way_out_mm(const UnitShape& shape) const {
  const Game& game = story_.scenario.game();
  std::optional<double> least_mm;
  for (const Zone& zone : game.zones) {
    if (zone.kind != ZoneKind::kExit || !is_open_to(game, zone, story_.unit(shape.unit).side)) continue;
    const double away_mm = encloses(zone.outline_mm, shape.centre_mm)
                               ? 0
                               : distance_to_line(shape.centre_mm, zone.outline_mm, true);
    least_mm = std::min(away_mm, least_mm.value_or(away_mm));
  }
  return least_mm;
}

TroopClass Battleground::troop_class(std::size_t unit) const {
  const std::string& type = story_.unit(unit).type;
  const RuleSet& rules = story_.scenario.rules();
  // Without rules every type is foot, and only its word says otherwise.
  if (rules.takes_any_word && (type.ends_with("wagon") || type.ends_with("cart"))) return TroopClass::kWagon;
  if (rules.takes_any_word && (type == "artillery" || type == "gun" || type == "cannon"))
    return TroopClass::kGun;
  return rules.type(type).troop_class;
}

bool Battleground::has_flanks(const UnitShape& shape) const {
  const TroopClass kind = troop_class(shape.unit);
  return !is_ship(shape.unit) && (kind == TroopClass::kFoot || kind == TroopClass::kHorse);
}

const Terrain* Battleground::area_at(Vec2 point_mm) const {
  const Terrain* found = nullptr;
  for (const Terrain& piece : story_.scenario.game().terrain) {
    if (is_area(piece.kind) && encloses(piece.points_mm, point_mm) &&
        (found == nullptr || piece.kind != TerrainKind::kHill))
      found = &piece;
  }
  return found;
}

const Terrain* Battleground::landmark_at(Vec2 point_mm) const {
  if (const Terrain* area = area_at(point_mm)) return area;
  double nearest_mm = 75;
  const Terrain* nearest = nullptr;
  for (const Terrain& piece : story_.scenario.game().terrain) {
    const double away_mm = distance_to_line(point_mm, piece.points_mm, is_area(piece.kind));
    if (piece.kind == TerrainKind::kRoad || away_mm >= nearest_mm) continue;
    nearest_mm = away_mm;
    nearest = &piece;
  }
  return nearest;
}

GroundPassed Battleground::passage(Vec2 from_mm, Vec2 to_mm) const {
  using Way = GroundPassed::Way;
  constexpr double kOnTheRoadMm = 45;
  const Terrain* left = area_at(from_mm);
  if (const Terrain* entered = area_at(to_mm)) return {entered == left ? Way::kThrough : Way::kInto, entered};
  if (left != nullptr) return {Way::kOutOf, left};
  const auto is_on_road = [&](const Terrain& piece, Vec2 point_mm) {
    return piece.kind == TerrainKind::kRoad &&
           distance_to_line(point_mm, piece.points_mm, false) < kOnTheRoadMm;
  };
  const std::vector<Terrain>& terrain = story_.scenario.game().terrain;
  const bool began_on_road =
      std::ranges::any_of(terrain, [&](const Terrain& each) { return is_on_road(each, from_mm); });
  GroundPassed along;
  for (const Terrain& piece : terrain) {
    if (is_area(piece.kind)) continue;
    if (piece.kind != TerrainKind::kRoad && goes_over_line(from_mm, to_mm, piece.points_mm))
      return {Way::kAcross, &piece};
    if (began_on_road && is_on_road(piece, to_mm) && is_on_road(piece, from_mm + (to_mm - from_mm) * 0.7))
      along = {Way::kAlong, &piece};
  }
  const Terrain* reached = landmark_at(to_mm);
  return along.piece == nullptr && reached != nullptr && reached != landmark_at(from_mm)
             ? GroundPassed{Way::kUpTo, reached}
             : along;
}

}  // namespace vedette
