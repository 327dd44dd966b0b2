#include "report/prose/marching.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/polyline.h"

namespace vedette {
namespace {

constexpr double kLeastStepMm = 25;
constexpr double kCloseMm = 300;
constexpr double kInterestOfFlanking = 5;

enum class Manner { kAdvance, kRetreat, kManoeuvre };

/// What a unit did, in words that follow its name.
struct MarchWords {
  const March* march = nullptr;
  Manner manner = Manner::kManoeuvre;
  std::string words;
  double interest = 0;
};

bool crosses(Vec2 from, Vec2 to, std::span<const Vec2> line) {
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

/// " into the wood", " across the brook", or nothing.
std::string over_what_ground(const StoryNames& names, const March& march) {
  constexpr double kOnTheRoadMm = 45;
  const Vec2 from = march.from.centre_mm;
  const Vec2 to = march.to.centre_mm;
  const Terrain* left = names.area_at(from);
  const Terrain* entered = names.area_at(to);
  const auto is_raised = [](const Terrain* piece) {
    return piece->kind == TerrainKind::kHill || piece->kind == TerrainKind::kBridge;
  };
  if (entered != nullptr && entered != left)
    return (is_raised(entered) ? " on to " : " into ") + StoryNames::place(*entered);
  if (entered != nullptr) return (is_raised(entered) ? " along " : " through ") + StoryNames::place(*entered);
  if (left != nullptr) return (is_raised(left) ? " off " : " out of ") + StoryNames::place(*left);
  std::string along;
  for (const Terrain& piece : names.story().scenario.game().terrain) {
    if (is_area(piece.kind)) continue;
    const bool is_road = piece.kind == TerrainKind::kRoad;
    if (!is_road && crosses(from, to, piece.points_mm)) return " across " + StoryNames::place(piece);
    if (is_road && distance_to_line(to, piece.points_mm, false) < kOnTheRoadMm) {
      along = (distance_to_line(from, piece.points_mm, false) < kOnTheRoadMm ? " along " : " as far as ") +
              StoryNames::place(piece);
    }
  }
  const Terrain* reached = names.landmark_near(to);
  return along.empty() && reached != nullptr && reached != names.landmark_near(from)
             ? " as far as " + StoryNames::place(*reached)
             : along;
}

/// The enemy that a unit has most to do with: the nearest, but sooner one ahead than one behind.
const UnitShape* nearest_enemy(const Story& story, const Snapshot& position, const UnitShape& shape) {
  const auto remoteness = [&](const UnitShape& other) {
    const Vec2 step = other.centre_mm - shape.centre_mm;
    return 2 * length(step) - dot(step, direction(shape.heading_deg));
  };
  const UnitShape* nearest = nullptr;
  for (const UnitShape& other : position.units) {
    if (other.empty() || story.scenario.are_friends(other.unit, shape.unit)) continue;
    if (nearest == nullptr || remoteness(other) < remoteness(*nearest)) nearest = &other;
  }
  return nearest;
}

/// "flank" or "rear" if a unit faces that side of an enemy.
std::string side_threatened(const UnitShape& shape, const UnitShape& enemy) {
  const double bearing_deg = heading_of(shape.centre_mm - enemy.centre_mm);
  const double off_front_deg = std::abs(turn_deg(enemy.heading_deg, bearing_deg));
  if (off_front_deg < 70 || std::abs(turn_deg(shape.heading_deg, bearing_deg + 180)) > 50) return "";
  return off_front_deg > 135 ? "rear" : "flank";
}

std::string_view verb_of_advance(const StoryNames& names, const UnitShape& shape, std::size_t variety) {
  const TroopClass kind = names.troop_class(shape.type);
  if (kind == TroopClass::kHorse || kind == TroopClass::kLeader)
    return one_of(variety, {"rode forward", "trotted on", "spurred ahead"});
  if (kind == TroopClass::kWagon) return one_of(variety, {"rolled on", "lumbered forward"});
  if (kind == TroopClass::kGun) return one_of(variety, {"moved up", "came forward"});
  if (shape.formation == "skirmish") return one_of(variety, {"worked forward", "stole ahead", "pushed on"});
  return one_of(variety, {"advanced", "pressed on", "came forward", "marched up"});
}

MarchWords tell_march(const StoryNames& names, const Turn& turn, const March& march, std::size_t variety) {
  const Vec2 step = march.to.centre_mm - march.from.centre_mm;
  const double turned_deg = turn_deg(march.from.heading_deg, march.to.heading_deg);
  const UnitShape* enemy = nearest_enemy(names.story(), turn.end, march.to);
  const double gap = enemy != nullptr ? gap_mm(march.to, *enemy) : 1e6;
  const std::string ground = over_what_ground(names, march);
  const std::string how = ground.empty() ? " " + names.length(length(step)) : ground;
  const double interest = length(step) / 300 + (ground.empty() ? 0 : 1);

  if (march.is_charge && enemy != nullptr)
    return {&march, Manner::kAdvance,
            "charged " + names.unit(enemy->unit) + names.whereabouts(enemy->centre_mm), 9};
  if (march.is_retreat)
    return {&march, Manner::kRetreat,
            std::string(one_of(variety, {"fell back", "retired", "drew back"})) + how, interest + 2};
  if (length(step) < kLeastStepMm) {
    if (std::abs(turned_deg) < 20) return {&march, Manner::kManoeuvre, "shifted a little", 0};
    if (gap < 2 * kCloseMm &&
        std::abs(turn_deg(march.to.heading_deg, heading_of(enemy->centre_mm - march.to.centre_mm))) < 30) {
      return {&march, Manner::kManoeuvre, "turned to face " + names.unit(enemy->unit), 1.5};
    }
    return {&march, Manner::kManoeuvre,
            std::abs(turned_deg) > 135 ? "turned about"
            : turned_deg > 0           ? "wheeled to the left"
                                       : "wheeled to the right",
            0.5};
  }
  if (const std::string side = gap < kCloseMm ? side_threatened(march.to, *enemy) : ""; !side.empty()) {
    return {&march, Manner::kAdvance,
            fmt::format("{} on to the {} of {}", one_of(variety, {"swung round", "came down"}), side,
                        names.unit(enemy->unit)),
            kInterestOfFlanking};
  }
  const double off_course_deg = turn_deg(march.from.heading_deg, heading_of(step));
  if (std::abs(off_course_deg) > 55) {
    return {&march, Manner::kManoeuvre,
            fmt::format("moved off to the {}{}", off_course_deg > 0 ? "left" : "right",
                        ground.empty() ? "" : "," + ground),
            interest};
  }
  const std::string verb(verb_of_advance(names, march.to, variety));
  if (gap >= kCloseMm || !names.story().tells_gaps) return {&march, Manner::kAdvance, verb + how, interest};
  return {&march, Manner::kAdvance,
          fmt::format("{}{} to within {} of {}", verb,
                      ground.empty() || ground.starts_with(" as far") ? "" : ground + ",", names.length(gap),
                      names.unit(enemy->unit)),
          interest + 3 - gap / kCloseMm};
}

bool came_to_blows(const Turn& turn, const March& march) {
  return march.is_charge && std::ranges::any_of(turn.events, [&](const ToldEvent& event) {
           return event.kind == "melee" &&
                  (event.unit_index == march.to.unit || event.target_index == march.to.unit);
         });
}

/// The moves that matter most, from one wing to the other, two to a sentence.
void tell_notable(const StoryNames& names, int side, std::span<MarchWords> tellings, std::size_t variety,
                  bool names_side, std::vector<std::string>& sentences) {
  const auto wing = [&](const MarchWords& telling) {
    return names.wing_number(side, telling.march->to.centre_mm);
  };
  const auto clause = [&](const MarchWords& telling) {
    return names.unit(telling.march->to.unit) + " " + telling.words;
  };
  std::ranges::stable_sort(tellings, {}, [&](const MarchWords& telling) {
    return variety % 2 == 0 ? wing(telling) : -wing(telling);
  });
  for (std::size_t index = 0; index < tellings.size(); ++index) {
    const bool is_new_wing = index == 0 || wing(tellings[index]) != wing(tellings[index - 1]);
    std::string words =
        (is_new_wing ? names.wing(side, tellings[index].march->to.centre_mm, index == 0 && names_side) + ", "
                     : "") +
        clause(tellings[index]);
    if (index + 1 < tellings.size() && wing(tellings[index + 1]) == wing(tellings[index])) {
      words += std::string(one_of(variety + index, {", while ", ", and "})) + clause(tellings[index + 1]);
      ++index;
    }
    sentences.push_back(sentence(words));
  }
}

/// The moves that are not told one by one.
std::string tell_others(const StoryNames& names, std::span<const MarchWords> tellings, std::size_t variety) {
  std::map<Manner, std::vector<std::size_t>> others;
  for (const MarchWords& telling : tellings) others[telling.manner].push_back(telling.march->to.unit);
  const std::array verbs{one_of(variety, {"also moved up", "came on as well", "kept pace"}),
                         std::string_view("gave ground"),
                         one_of(variety, {"took up new ground", "changed position"})};
  std::vector<std::string> clauses;
  for (const auto& each : others) {
    const std::vector<std::string> units = names.units(each.second);
    const std::string who =
        units.size() > 3 ? in_words(static_cast<int>(units.size()), "more unit") : listed(units);
    clauses.push_back(fmt::format("{} {}", who, verbs[static_cast<std::size_t>(each.first)]));
  }
  return sentence(fmt::format("{}", fmt::join(clauses, "; ")));
}

bool is_general_advance(const Story& story, const Turn& turn, int side,
                        std::span<const MarchWords> tellings) {
  const auto units = std::ranges::count_if(turn.end.units, [&](const UnitShape& shape) {
    return !shape.empty() && story.side_of(shape.unit) == side;
  });
  const auto advancing = std::ranges::count(tellings, Manner::kAdvance, &MarchWords::manner);
  return advancing >= 4 && 4 * advancing >= 3 * units;
}

void tell_side(const StoryNames& names, const Turn& turn, int side, std::vector<std::string>& sentences) {
  constexpr std::size_t kMostTold = 3;
  const std::size_t variety = turn.number + side;
  std::vector<MarchWords> tellings;
  std::vector<std::string> own_words;
  for (const March& march : turn.marches) {
    if (names.story().side_of(march.to.unit) != side) continue;
    if (!march.own_words.empty()) own_words.push_back(sentence(march.own_words));
    if (march.own_words.empty() && !came_to_blows(turn, march))
      tellings.push_back(tell_march(names, turn, march, 0));
  }
  if (std::erase_if(tellings, [](const MarchWords& telling) { return telling.interest == 0; }) > 0 &&
      tellings.empty()) {
    sentences.push_back(sentence(names.side(side) + " dressed ranks"));
  }
  std::ranges::stable_sort(tellings, std::greater(), &MarchWords::interest);
  const std::size_t told = std::min(tellings.size(), kMostTold);
  for (std::size_t index = 0; index < told; ++index)
    tellings[index] = tell_march(names, turn, *tellings[index].march, variety + index);
  const bool is_general = is_general_advance(names.story(), turn, side, tellings);
  if (is_general) {
    sentences.push_back(
        sentence(fmt::format("{} {}", names.side(side),
                             one_of(variety, {"went forward all along the line", "came on in strength",
                                              "made a general advance"}))));
    tellings.resize(told);
  }
  tell_notable(names, side, std::span(tellings).first(told), variety, !is_general, sentences);
  sentences.insert(sentences.end(), own_words.begin(), own_words.end());
  sentences.push_back(tell_others(names, std::span(tellings).subspan(told), variety));
}

}  // namespace

std::string tell_marching(const StoryNames& names, const Turn& turn) {
  std::vector<int> sides;
  for (const March& march : turn.marches) {
    const int side = names.story().side_of(march.to.unit);
    if (std::ranges::count(sides, side) == 0) sides.push_back(side);
  }
  std::vector<std::string> sentences;
  for (const int side : sides) tell_side(names, turn, side, sentences);
  const std::vector<std::string>& all = names.story().scenario.sides();
  if (sides.size() == 1 && all.size() == 2 && !paragraph(sentences).empty()) {
    sentences.push_back(sentence(fmt::format("{} {}", names.side(1 - sides[0]),
                                             one_of(turn.number, {"stood fast", "made no move", "waited"}))));
  }
  return paragraph(sentences);
}

std::string marching_heading(const StoryNames& names, const Turn& turn) {
  if (turn.marches.empty()) return "A lull";
  MarchWords best;
  for (const March& march : turn.marches) {
    MarchWords telling = tell_march(names, turn, march, 0);
    if (best.march == nullptr || telling.interest > best.interest) best = std::move(telling);
  }
  const UnitShape& shape = best.march->to;
  if (best.march->is_charge) return "The charge of " + names.unit(shape.unit);
  if (best.manner == Manner::kRetreat) return "The retreat of " + names.unit(shape.unit);
  if (best.interest == kInterestOfFlanking) return "Round the flank";
  const std::string place = names.whereabouts(shape.centre_mm);
  const std::string where =
      place.empty() ? " " + names.wing(names.story().side_of(shape.unit), shape.centre_mm, true) : place;
  return (best.manner == Manner::kAdvance ? "The advance" : "Manoeuvres") + where;
}

}  // namespace vedette
