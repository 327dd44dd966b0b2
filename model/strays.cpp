#include "model/strays.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>

#include "model/stand_list.h"
#include "model/stand_move.h"
#include "model/unit_order.h"

namespace vedette {
namespace {

// The widest gap between the bases of one unit.
constexpr double kWidestInOrderMm = 200;
constexpr double kWidestSkirmishingMm = 300;
constexpr double kSkirmishersApartMm = 100;
/// A stand beyond the edge that is this near its unit is marching on or off with it.
constexpr double kInContactMm = 10;
constexpr double kByTheEdgeMm = 60;
/// A stand that is carried to the edge by itself is still with its unit only if it is this near.
constexpr double kBesideMm = 25;
/// The edges of a surveyed table are only inferred from markers that were laid by eye.
constexpr double kSurveyedEdgeMm = 50;
/// A stand that is within this of where it was has not been carried anywhere.
constexpr double kStayedWithinMm = 30;

/// How far a base reaches from its centre along a unit vector.
double half_extent_mm(const Stand& stand, const Pose& pose, Vec2 along) {
  const Vec2 forward = direction(pose.heading_deg);
  return (std::abs(dot(along, forward)) * stand.depth_mm + std::abs(cross(along, forward)) * stand.width_mm) /
         2;
}

/// How far inside the table's nearest edge a base's outermost point is, or with `side` 1 its innermost.
double inside_edge_mm(const Table& table, const Stand& stand, const Pose& pose, double side) {
  const Vec2 at = pose.position_mm;
  return std::min(std::min(at.x, table.width_mm - at.x) + side * half_extent_mm(stand, pose, {1, 0}),
                  std::min(at.y, table.depth_mm - at.y) + side * half_extent_mm(stand, pose, {0, 1}));
}

bool is_in_an_exit(const Game& game, const Unit& unit, Vec2 point_mm) {
  return std::ranges::any_of(game.zones, [&](const Zone& zone) {
    return zone.kind == ZoneKind::kExit && is_open_to(game, zone, unit.side) &&
           encloses(zone.outline_mm, point_mm);
  });
}

/// One stand where it lies, and what is known of its past.
struct LyingStand {
  const Stand* stand = nullptr;
  const StandPose* at = nullptr;
  bool is_known_stray = false;
  bool is_settled = false;
  bool has_a_say = true;  ///< In which group is the unit.
  bool stayed = false;
  bool was_carried = false;  ///< This and `stayed` are both false if its past is not known.
  bool is_by_the_edge = false;
  bool was_by_the_edge = false;

  /// It has not left its unit, nor gone to where casualties are put.
  bool holds_its_ground() const { return !is_known_stray && (stayed || (was_by_the_edge && is_by_the_edge)); }
  bool is_laid_aside() const { return is_by_the_edge && (is_known_stray || was_carried); }
};

using StandGroup = std::vector<LyingStand>;

bool lie_within(const LyingStand& one, const LyingStand& other, double gap_mm) {
  const Vec2 step = other.at->pose.position_mm - one.at->pose.position_mm;
  if (length(step) <= gap_mm) return true;
  const auto parts_them = [&](Vec2 axis) {
    return std::abs(dot(step, axis)) > gap_mm + half_extent_mm(*one.stand, one.at->pose, axis) +
                                           half_extent_mm(*other.stand, other.at->pose, axis);
  };
  const Vec2 forward = direction(one.at->pose.heading_deg);
  return !parts_them(step / length(step)) && !parts_them(forward) && !parts_them(right_of(forward));
}

/// Side by side and facing the same way, though there may be a hole between them.
bool lie_in_rank(const LyingStand& one, const LyingStand& other) {
  constexpr double kMostTurnDeg = 20;
  const Pose& pose = other.at->pose;
  return std::abs(turn_deg(pose.heading_deg, one.at->pose.heading_deg)) <= kMostTurnDeg &&
         std::abs(dot(one.at->pose.position_mm - pose.position_mm, direction(pose.heading_deg))) <=
             other.stand->depth_mm / 2;
}

/// Whether `one` has gone to the table's edge without `other`, and not as the end of their line.
bool went_aside_from(const LyingStand& one, const LyingStand& other) {
  if (!one.is_laid_aside() || other.is_laid_aside()) return false;
  const bool ends_the_line = !one.is_settled && !other.is_by_the_edge && lie_in_rank(one, other);
  return !ends_the_line && (one.is_known_stray || other.holds_its_ground());
}

/// Takes into `group` each of `rest` that is linked to it, directly or through another.
template <typename Linked>
void gather(StandGroup& group, StandGroup& rest, Linked linked) {
  for (std::size_t next = 0; next < group.size() && !rest.empty(); ++next) {
    const auto joining = std::partition(rest.begin(), rest.end(),
                                        [&](const LyingStand& each) { return !linked(group[next], each); });
    group.insert(group.end(), joining, rest.end());
    rest.erase(joining, rest.end());
  }
}

/// Finds the strays among the stands of one model of a unit, or of a unit that has none.
class StrayFinder {
 public:
  StrayFinder(const Game& game, const Unit& unit, double now_s, StrayVerdict& verdict)
      : game_(game), unit_(unit), now_s_(now_s), verdict_(verdict) {}

  /// `has_lost_member` if a stand that was no stray is lost.
  void judge(const StandGroup& stands, bool has_lost_member) {
    StandGroup on_table;
    StandGroup off_table;
    for (const LyingStand& each : stands) {
      if (is_in_casualty_zone(game_, unit_, each.at->pose.position_mm)) {
        verdict_.out.push_back(each.at->marker);
        verdict_.strays.erase(each.at->marker);
      } else {
        (is_off_table(each) ? off_table : on_table).push_back(each);
      }
    }
    for (const LyingStand& each : off_table) verdict_.strays.erase(each.at->marker);

    std::vector<StandGroup> groups = groups_of(std::move(on_table));
    const std::optional<std::size_t> body = likeliest(groups);
    for (std::size_t index = 0; index < groups.size(); ++index) {
      if (index != body) leave_out(groups[index], body ? &groups[*body] : nullptr);
    }
    if (body) {
      take_in(groups[*body], has_lost_member);
      gather(groups[*body], off_table, [&](const LyingStand& one, const LyingStand& other) {
        return lie_within(one, other, kInContactMm) || are_joined(one, other);
      });
    }
    for (const LyingStand& each : off_table) verdict_.out.push_back(each.at->marker);
  }

 private:
  /// The stands between them have no markers, and are taken to be there.
  bool are_joined(const LyingStand& one, const LyingStand& other) const {
    return flank_unmarked_stands(unit_, *one.stand, one.at->pose, *other.stand, other.at->pose);
  }

  /// No part of its base is on the table, however the pose errs.
  bool is_off_table(const LyingStand& each) const {
    const double beyond_mm =
        -inside_edge_mm(game_.table, *each.stand, each.at->pose, 1) - 2 * each.at->sigma_mm;
    if (beyond_mm <= 0 || is_in_an_exit(game_, unit_, each.at->pose.position_mm)) return false;
    const std::vector<TableMarker>& markers = game_.table.markers;
    const bool is_surveyed =
        markers.size() > 1 && std::ranges::count(markers, true, &TableMarker::placed) < 2;
    return !is_surveyed || beyond_mm > kSurveyedEdgeMm;
  }

  /// The hole that casualties leave in the middle of a line does not part it.
  double widest_gap_mm(const StandGroup& on_table) const {
    if (unit_.loose_mm) return unit_.loose_mm->x + kWidestSkirmishingMm;
    double line_mm = 0;
    double narrowest_mm = std::numeric_limits<double>::infinity();
    double hole_in_screen_mm = kSkirmishersApartMm;
    for (const Stand& stand : unit_.stands) {
      if (stand.model != on_table.front().stand->model) continue;
      line_mm += stand.width_mm;
      narrowest_mm = std::min(narrowest_mm, stand.width_mm);
      if (std::ranges::count(on_table, &stand, &LyingStand::stand) == 0)
        hole_in_screen_mm += stand.width_mm + kSkirmishersApartMm;
    }
    for (const Stand& stand : unit_.unmarked_stands) {
      if (stand.model != on_table.front().stand->model) continue;
      line_mm += std::max(stand.width_mm, stand.depth_mm);
      hole_in_screen_mm += stand.width_mm + kSkirmishersApartMm;
    }
    const double usual_mm =
        unit_.formation == "skirmish" ? std::max(kWidestSkirmishingMm, hole_in_screen_mm) : kWidestInOrderMm;
    return std::max(usual_mm, line_mm - narrowest_mm);
  }

  std::vector<StandGroup> groups_of(StandGroup rest) const {
    std::vector<StandGroup> groups;
    const double gap_mm = rest.size() > 1 ? widest_gap_mm(rest) : 0;
    const bool is_in_order = !unit_.loose_mm && unit_.formation != "skirmish";
    const auto linked = [&](const LyingStand& one, const LyingStand& other) {
      if (are_joined(one, other)) return true;
      if (is_in_order && (went_aside_from(one, other) || went_aside_from(other, one)))
        return lie_within(one, other, kBesideMm);
      // A stray must come nearer than it went, so that a unit does not sweep up the casualties that it
      // passes.
      return lie_within(one, other, one.is_settled == other.is_settled ? gap_mm : gap_mm / 2);
    };
    while (!rest.empty()) {
      StandGroup& group = groups.emplace_back(1, rest.front());
      rest.erase(rest.begin());
      gather(group, rest, linked);
    }
    return groups;
  }

  static bool is_at_edge(const StandGroup& group) {
    return std::ranges::all_of(group, &LyingStand::is_by_the_edge);
  }

  /// How far inside the table's edge its innermost stand is.
  double inside_mm(const StandGroup& group) const {
    double most_mm = 0;
    for (const LyingStand& each : group)
      most_mm = std::max(most_mm, inside_edge_mm(game_.table, *each.stand, each.at->pose, 1));
    return most_mm;
  }

  /// The casualties at the table's edge, to which the unit's last stands may just have been added.
  static bool is_heap(const StandGroup& group) {
    const auto was_added = [](const LyingStand& each) { return !each.is_known_stray && each.was_carried; };
    const auto old = std::ranges::count(group, false, &LyingStand::has_a_say);
    const auto added = std::ranges::count_if(group, was_added);
    const bool are_all_strays = std::ranges::all_of(group, &LyingStand::is_known_stray);
    return (are_all_strays || (old >= added && old + added == std::ssize(group))) && is_at_edge(group);
  }

  /// The greatest is the unit.
  auto rank_of(const StandGroup& group) const {
    int members = 0;
    int never_strayed = 0;
    int stayed = 0;
    for (const LyingStand& each : group) {
      members += each.has_a_say ? 1 : 0;
      never_strayed += each.is_known_stray ? 0 : 1;
      stayed += each.stayed && !each.is_known_stray ? 1 : 0;
    }
    const bool was_last_to_go = never_strayed > 0 && !is_at_edge(group);
    return std::tuple(members > 0, stayed > 0,
                      was_last_to_go || std::ranges::any_of(group, &LyingStand::holds_its_ground),
                      is_at_edge(group) ? stayed : members, stayed, never_strayed, inside_mm(group));
  }

  std::optional<std::size_t> likeliest(const std::vector<StandGroup>& groups) const {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const StandGroup& group = groups[index];
      // What lies at the edge is taken for casualties or spares, unless the others are known to have left it.
      const auto outnumbers_it = [&](const StandGroup& other) {
        const bool have_left_it = std::ranges::any_of(group, &LyingStand::holds_its_ground) ||
                                  (std::ranges::all_of(other, &LyingStand::is_known_stray) &&
                                   std::ranges::none_of(group, &LyingStand::is_laid_aside));
        return other.size() > group.size() && is_at_edge(group) && !is_at_edge(other) && !have_left_it;
      };
      if (is_heap(group) || std::ranges::any_of(groups, outnumbers_it)) continue;
      if (!best || rank_of(group) > rank_of(groups[*best])) best = index;
    }
    return best;
  }

  void leave_out(const StandGroup& group, const StandGroup* body) {
    // What is added to a heap is no first stand of a move.
    const Stray stray{now_s_, is_heap(group)};
    for (const LyingStand& each : group) {
      verdict_.out.push_back(each.at->marker);
      verdict_.strays.try_emplace(each.at->marker, stray);
    }
    if (body == nullptr) return;
    const bool is_as_likely = group.size() == body->size() && (!is_at_edge(group) || is_at_edge(*body));
    // With no past to go by, a slightly larger group that lies nearer the edge may be the casualties.
    const auto has_past = [](const LyingStand& each) {
      return each.is_known_stray || each.stayed || each.was_carried;
    };
    const bool may_have_stayed = std::ranges::none_of(group, has_past) && 2 * group.size() >= body->size() &&
                                 !is_at_edge(group) && inside_mm(group) > inside_mm(*body);
    verdict_.is_doubtful =
        verdict_.is_doubtful || group.size() > body->size() || is_as_likely || may_have_stayed;
  }

  /// Strays stand in for a unit that may be in a player's hand, but do not become it by that.
  void take_in(const StandGroup& body, bool has_lost_member) {
    const auto only_stands_in = [&](const LyingStand& each) {
      return each.is_settled ? !each.was_carried : each.is_known_stray && has_lost_member;
    };
    if (std::ranges::all_of(body, only_stands_in)) {
      verdict_.is_doubtful = true;
      return;
    }
    for (const LyingStand& each : body) verdict_.strays.erase(each.at->marker);
  }

  const Game& game_;
  const Unit& unit_;
  double now_s_;
  StrayVerdict& verdict_;
};

LyingStand with_its_past(const Game& game, const Unit& unit, const Stand& stand, const StandPose& at,
                         const Strays& known, const EarlierStands* earlier) {
  LyingStand lying{.stand = &stand, .at = &at, .is_by_the_edge = is_by_the_edge(game, unit, stand, at.pose)};
  if (const auto stray = known.find(stand.marker); stray != known.end()) {
    lying.is_known_stray = true;
    lying.is_settled = stray->second.is_settled;
    lying.has_a_say = earlier != nullptr && !lying.is_settled;
  }
  if (const StandPose* before = earlier != nullptr ? find_stand(earlier->stands, stand.marker) : nullptr) {
    lying.stayed = distance(before->pose.position_mm, at.pose.position_mm) <= kStayedWithinMm;
    lying.was_carried = !lying.stayed;
    lying.was_by_the_edge = is_by_the_edge(game, unit, stand, before->pose);
  }
  return lying;
}

}  // namespace

bool are_same_stands(const Strays& one, const Strays& other) {
  const auto marker = &Strays::value_type::first;
  return std::ranges::equal(one, other, {}, marker, marker);
}

bool StrayVerdict::is_out(int marker) const { return std::ranges::find(out, marker) != out.end(); }

StrayVerdict find_strays(const Game& game, const Unit& unit, std::span<const StandPose> stands,
                         const Strays& known, const EarlierStands* earlier) {
  StrayVerdict verdict{.strays = known};
  for (auto& [marker, stray] : verdict.strays)
    stray.is_settled =
        stray.is_settled || (earlier != nullptr && earlier->now_s - stray.since_s >= kBetweenStandsS);
  StrayFinder finder(game, unit, earlier != nullptr ? earlier->now_s : 0, verdict);
  StandGroup lying;
  for (int model = -1; model < std::ssize(unit.models); ++model) {
    lying.clear();
    bool has_lost_member = false;
    for (const Stand& stand : unit.stands) {
      const StandPose* at = stand.model == model ? find_stand(stands, stand.marker) : nullptr;
      if (at == nullptr) continue;
      if (at->state == StandState::kLost) {
        has_lost_member = has_lost_member || !known.contains(stand.marker);
      } else {
        lying.push_back(with_its_past(game, unit, stand, *at, verdict.strays, earlier));
      }
    }
    finder.judge(lying, has_lost_member);
  }
  std::ranges::sort(verdict.out);
  return verdict;
}

bool is_by_the_edge(const Game& game, const Unit& unit, const Stand& stand, const Pose& pose) {
  return inside_edge_mm(game.table, stand, pose, -1) <= kByTheEdgeMm &&
         !is_in_an_exit(game, unit, pose.position_mm);
}

}  // namespace vedette
