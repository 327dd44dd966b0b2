#include "rules/measuring/pair_measure.h"

#include "rules/geometry/shortest.h"

namespace vedette {
namespace {

using BodyList = boost::container::small_vector<std::size_t, 32>;

/// The third units and the terrain that a charge along any path within the pair's slack might meet.
/// If one unit bars all of those paths, it is the pair's `sure_bar`, and the only one.
BodyList bodies_beside(const Field& field, std::span<const std::size_t> bodies, MeasuredPair& measured) {
  const Pair& pair = measured.pair;
  const Ray ray(pair.charge_path);
  const bool passes_friends = field.unit(pair.from).profile.charges_through_friends;
  const double shared_mm = std::max(field.unit(pair.from).footprint().shared_sigma_mm,
                                    field.unit(pair.to).footprint().shared_sigma_mm);
  BodyList near;
  for (const std::size_t index : bodies) {
    const double slack_mm =
        measured.path_slack_mm + (index < field.unit_count() ? 0 : 2 * kSigmas * shared_mm);
    if (!ray.passes_near(field.extent(index), slack_mm) || index == pair.from || index == pair.to) continue;
    const Body& body = field.body(index);
    const Passage passage = passage_of(ray, body.shape, slack_mm + kSigmas * body.sigma_mm);
    if (passage == Passage::kThrough && body.piece == nullptr && !passes_friends) {
      measured.sure_bar = index;
      return {index};
    }
    if (passage != Passage::kClear) near.push_back(index);
  }
  return near;
}

/// The fewest sigmas, to an eighth, at which something `changes` that is known to at kSigmas.
template <typename Changes>
double sigmas_to_change(Changes changes) {
  constexpr int kHalvings = 4;
  double enough = kSigmas;
  double too_few = 0;
  for (int step = 0; step < kHalvings; ++step) {
    const double between = (enough + too_few) / 2;
    (changes(between) ? enough : too_few) = between;
  }
  return enough;
}

/// The line of fire, and what was found in choosing it.
struct Aim {
  Aim(const Sight& sight, const MeasuredLine& chosen)
      : line(chosen), suspects(sight.suspects(line)), is_blocked(sight.block(line, suspects).has_value()) {}

  MeasuredLine line;
  Suspects suspects;
  bool is_blocked;
  bool is_turned_aside = false;  ///< The nearest part of the target would not do.
  std::vector<Segment> parts;    ///< Those that would, if they were sought.
};

Aim take_aim(const Field& field, Surroundings around, std::size_t from, std::size_t to, const Segment& path) {
  // The very edge of a shadow is in it, so the line is drawn this far inside the light.
  constexpr double kInsideMm = 0.01;
  const ShootingRules& rules = field.rules().shooting;
  const FieldUnit& unit = field.unit(from);
  const Sight sight(field, around, from, to);
  const Vec2 origin = unit.measuring_point();
  MeasuredLine nearest = sight.line_to(nearest_part(field.unit(to).footprint(), origin).point);
  if (rules.is_edge_to_edge) nearest.ray = Ray(path);
  Aim aim(sight, nearest);
  if (!(rules.to_visible_part && aim.is_blocked) &&
      !(rules.to_part_in_arc && !is_in_arc(unit.footprint(), unit.profile.half_arc, nearest.ray.segment.to)))
    return aim;
  around.likely_block = aim.suspects.sure;
  std::vector<Segment> parts =
      Sight(field, around, from, to).seen_parts(origin, {rules.to_part_in_arc, rules.to_visible_part});
  if (!parts.empty()) aim = Aim(sight, sight.line_to(nearest_of(parts, origin, kInsideMm).value()));
  aim.is_turned_aside = true;
  aim.parts = std::move(parts);
  return aim;
}

/// Finds the close calls of a pair: for each measurement in turn, it asks the rules again as if that one were
/// out by two sigmas.
class CloseCallSearch {
 public:
  CloseCallSearch(const Field& field, const Sight& sight, const Engagement& engagement,
                  const MeasuredLine& line, MeasuredPair& measured)
      : field_(field),
        unit_(field.unit(measured.pair.from)),
        target_(field.unit(measured.pair.to)),
        sight_(sight),
        engagement_(engagement),
        line_(line),
        measured_(measured),
        found_(measured.situation),
        at_best_(found_) {}

  void range() {
    // Turning a stand about its centre changes the range only as far as the line passes beside that centre.
    const Vec2 aim = line_.ray.segment.to;
    const Footprint& own = unit_.footprint();
    const Footprint& other = target_.footprint();
    const double of_scale_mm = scale_sigma_mm(own, other, found_.range_mm);
    if (found_.range_mm - kSigmas * (2 * line_.sigma_mm() + of_scale_mm) > unit_.profile.longest_range_mm)
      return;
    const double own_lever_mm = field_.rules().shooting.is_edge_to_edge ? own.bases.front().radius_mm
                                : unit_.profile.from_centre             ? 0
                                : own.bases.size() > 1                  ? own.bases.front().half_width_mm
                                                                        : line_.ray.leftward(own.centre);
    const double of_ends_mm =
        combined(combined(own.sigma_mm, own.sigma_rad * own_lever_mm),
                 combined(other.sigma_mm,
                          other.sigma_rad * line_.ray.leftward(nearest_part(other, aim).base->centre)));
    const double sigma_mm = combined(of_ends_mm, of_scale_mm);
    for (const double sign : {-1.0, 1.0}) {
      if (!engagement_.range_may_matter(found_.range_mm, kSigmas * sigma_mm)) break;
      err_until_changed("range", sigma_mm, [&](Situation& situation, double sigmas) {
        situation.range_mm += sign * sigmas * sigma_mm;
      });
    }
    at_best_.range_mm -= kSigmas * sigma_mm;
  }

  void limit(std::string_view name, const Margin& margin, bool Situation::*inside) {
    if (margin.sigma_mm == 0 || !within(std::abs(margin.outside_mm), kSigmas * margin.sigma_mm)) return;
    Situation other = found_;
    other.*inside = !(found_.*inside);
    note(name, std::abs(margin.outside_mm), other);
    at_best_.*inside = true;
  }

  /// Where any part that is seen will do, a line that grazes is in doubt only as far as no other part serves.
  void seen_parts(Aim& aim) {
    if (found_.blocked) return hidden_parts(aim.suspects);
    if (!aim.is_turned_aside && is_surely_clear(line_, aim.suspects)) return;
    measured_.may_aim_anywhere = true;
    const Vec2 origin = line_.ray.segment.from;
    if (aim.parts.empty()) aim.parts = sight_.seen_parts(origin, {field_.rules().shooting.to_part_in_arc});
    const auto serves = [&](std::span<const Segment> parts, double inset_mm) {
      const MeasuredLine line = sight_.line_to(nearest_of(parts, origin, inset_mm).value());
      Suspects suspects = sight_.suspects(line);
      if (!is_surely_clear(line, suspects)) return false;
      note_line(line);
      return true;
    };
    for (const double inset_mm : {kSigmas * 2 * line_.sigma_mm(), kSigmas * 8 * line_.sigma_mm()}) {
      if (!aim.parts.empty() && serves(aim.parts, inset_mm)) return;
    }
    std::ranges::sort(aim.parts, {}, [&](const Segment& part) { return distance(origin, middle(part)); });
    for (const Segment& part : aim.parts) {
      if (serves({&part, 1}, kEndless)) return;
    }
    line_of_fire(aim.suspects);
  }

  void line_of_fire(Suspects& suspects) {
    if (suspects.sure) return;
    const double harsher = found_.blocked ? -1 : 1;
    for (const double leftward : {-1.0, 1.0}) {
      const auto changes = [&](double sigmas) {
        return sight_.block(line_, suspects, {leftward * sigmas, harsher * sigmas}).has_value() !=
               found_.blocked;
      };
      if (!changes(kSigmas)) continue;
      Situation other = found_;
      other.blocked = !found_.blocked;
      const AssumedError furthest{leftward * kSigmas, harsher * kSigmas};
      const bool by_terrain =
          is_terrain(sight_.block(line_, suspects, found_.blocked ? AssumedError{} : furthest));
      const double sigma_mm = combined(line_.sigma_mm(), by_terrain ? line_.shared_sigma_mm : 0);
      note("line of fire", sigmas_to_change(changes) * sigma_mm, other);
      at_best_.blocked = false;
      return;
    }
  }

  /// Where another stand of the target is all but as near, the line of fire may run to that one instead.
  void other_aims(Surroundings around) {
    const ShootingRules& rules = field_.rules().shooting;
    const double tolerance_mm = kSigmas * line_.sigma_mm();
    if (rules.to_part_in_arc || rules.is_edge_to_edge || measured_.may_aim_anywhere ||
        found_.range_mm - tolerance_mm > unit_.profile.longest_range_mm)
      return;
    const Segment& nearest = line_.ray.segment;
    around.likely_block = measured_.sure_block;
    const Sight sight(field_, around, measured_.pair.from, measured_.pair.to);
    for (const Base& base : target_.footprint().bases) {
      const Vec2 aim = base.nearest(nearest.from);
      const double farther_mm = distance(nearest.from, aim) - found_.range_mm;
      if (farther_mm > tolerance_mm || distance(aim, nearest.to) <= tolerance_mm) continue;
      const MeasuredLine line{Ray({nearest.from, aim})};
      Suspects suspects = sight.suspects(line);
      if (suspects.sure != measured_.sure_block) measured_.sure_block.reset();
      measured_.line_slack_mm =
          std::max(measured_.line_slack_mm, distance(aim, nearest.to) + 2 * tolerance_mm);
      Situation other = found_;
      other.blocked = sight.block(line, suspects).has_value();
      if (other.blocked && rules.to_visible_part) continue;
      other.cover = sight.cover(line);
      if (other.blocked != found_.blocked || other.cover != found_.cover)
        note("line of fire", farther_mm, other);
    }
  }

  void cover() {
    const auto gives_cover = [](const Position::Neighbour& neighbour) { return neighbour.piece->cover; };
    if (std::none_of(target_.position->neighbours.begin(), target_.position->neighbours.end(), gives_cover))
      return;
    for (const AssumedError error :
         {AssumedError{1, 1}, AssumedError{-1, 1}, AssumedError{1, -1}, AssumedError{-1, -1}}) {
      const auto cover_at = [&](double sigmas) {
        return sight_.cover(line_, {error.leftward * sigmas, error.harsher * sigmas});
      };
      Situation other = found_;
      other.cover = cover_at(kSigmas);
      if (other.cover == found_.cover) continue;
      note("cover", sigmas_to_change([&](double sigmas) {
                      return cover_at(sigmas) != found_.cover;
                    }) * combined(line_.to_sigma_mm, line_.shared_sigma_mm),
           other);
    }
  }

  void charge(double sigma_mm, std::span<const Segment> other_paths) {
    // Shorter and to the left, then longer and to the right; but a longer path cannot help a hopeless charge.
    const bool hopeless = measured_.pair.answers.charge_chance == 0;
    for (const AssumedError error : {AssumedError{1, -1}, AssumedError{-1, hopeless ? -1.0 : 1.0}}) {
      err_until_changed("charge", length_sigma_mm(unit_.footprint(), target_.footprint(), found_.gap_mm),
                        [&](Situation& situation, double sigmas) {
                          situation.path_error = {error.leftward * sigmas, error.harsher * sigmas};
                        });
    }
    for (const Segment& path : other_paths) {
      if (distance(middle(path), middle(found_.path)) <= kSigmas * sigma_mm) continue;
      Situation other = found_;
      other.path = path;
      note("charge", length(path) - length(found_.path), other);
    }
  }

  /// A shot may need two close calls to go its way at once.
  void several() {
    const std::vector<CloseCall>& calls = measured_.pair.close_calls;
    const auto allows_fire = [](const CloseCall& call) { return call.otherwise.can_fire; };
    if (calls.size() < 2 || measured_.pair.answers.can_fire ||
        std::any_of(calls.begin(), calls.end(), allows_fire))
      return;
    at_best_.enfilade = found_.enfilade;
    double margin_mm = 0;
    for (const CloseCall& call : calls) margin_mm = std::max(margin_mm, call.margin_mm);
    if (answers_in(at_best_).can_fire) note("several limits", margin_mm, at_best_);
  }

 private:
  bool is_surely_clear(const MeasuredLine& line, Suspects& suspects) const {
    return !sight_.block(line, suspects, {-kSigmas, kSigmas}) &&
           !sight_.block(line, suspects, {kSigmas, kSigmas});
  }

  /// The target may be seen along this line, and no nearer one.
  void note_line(const MeasuredLine& line) {
    Situation other = found_;
    other.blocked = false;
    other.range_mm = line.ray.length_mm;
    other.cover = sight_.cover(line);
    const double farther_mm = other.range_mm - found_.range_mm;
    if (found_.blocked || other.cover != found_.cover ||
        engagement_.range_may_matter(found_.range_mm, farther_mm))
      note("line of fire", kSigmas * line_.sigma_mm(), other);
  }

  void hidden_parts(Suspects& nearest) {
    line_of_fire(nearest);
    if (!at_best_.blocked || found_.range_mm - kSigmas * line_.sigma_mm() > unit_.profile.longest_range_mm)
      return;
    const double leeway_mm = kSigmas * combined(line_.sigma_mm(), field_.largest_sigma_mm());
    for (const Segment& part : sight_.seen_parts(line_.ray.segment.from, {.leeway_mm = leeway_mm})) {
      for (const Vec2 point : {part.from, part.to}) {
        const MeasuredLine line = sight_.line_to(point);
        Suspects suspects = sight_.suspects(line);
        if (sight_.block(line, suspects, {-kSigmas, -kSigmas}) &&
            sight_.block(line, suspects, {kSigmas, -kSigmas}))
          continue;
        at_best_.blocked = false;
        return note_line(line);
      }
    }
  }

  /// The later side of a gap is terrain if either is.
  bool is_terrain(const std::optional<Block>& block) const {
    return block && (block->gap != nullptr ? block->gap->other : block->body) >= field_.unit_count();
  }

  Answers answers_in(const Situation& other) const {
    Answers answers = measured_.pair.answers;
    const bool path_differs = other.path != found_.path || other.path_error.harsher != 0;
    if (!path_differs) engagement_.answer_fire(other, answers);
    if (path_differs || other.in_arc != found_.in_arc)
      answers.charge_chance = engagement_.charge_chance(other);
    // Once the umpire has ruled a shot out, its band is in no dispute.
    if (engagement_.is_overridden() && !answers.can_fire && !measured_.pair.answers.can_fire)
      answers.band = measured_.pair.answers.band;
    return answers;
  }

  bool is_new(const Answers& answers) const {
    const std::vector<CloseCall>& calls = measured_.pair.close_calls;
    return answers != measured_.pair.answers &&
           std::none_of(calls.begin(), calls.end(),
                        [&](const CloseCall& call) { return call.otherwise == answers; });
  }

  void note(std::string_view name, double margin_mm, const Situation& other) {
    const Answers answers = answers_in(other);
    if (is_new(answers)) measured_.pair.close_calls.push_back({name, std::max(margin_mm, 0.0), answers});
  }

  template <typename Change>
  void err_until_changed(std::string_view name, double sigma_mm, Change change) {
    const auto answers_at = [&](double sigmas) {
      Situation other = found_;
      change(other, sigmas);
      return answers_in(other);
    };
    const Answers answers = answers_at(kSigmas);
    if (!is_new(answers)) return;
    const double sigmas =
        sigmas_to_change([&](double each) { return answers_at(each) != measured_.pair.answers; });
    measured_.pair.close_calls.push_back({name, sigmas * sigma_mm, answers});
  }

  const Field& field_;
  const FieldUnit& unit_;
  const FieldUnit& target_;
  const Sight& sight_;
  const Engagement& engagement_;
  const MeasuredLine& line_;
  MeasuredPair& measured_;
  const Situation& found_;
  Situation at_best_;
};

}  // namespace

Segment path_between(const Field& field, std::size_t from, std::size_t to) {
  const Segment path = shortest_between(field.unit(std::min(from, to)).footprint(),
                                        field.unit(std::max(from, to)).footprint());
  return from < to ? path : reversed(path);
}

MeasuredPair measure_pair(const Field& field, Surroundings around, std::size_t from, std::size_t to,
                          const Segment& path) {
  const FieldUnit& unit = field.unit(from);
  const FieldUnit& target = field.unit(to);
  const Sight sight(field, around, from, to);
  Aim aim = take_aim(field, around, from, to, path);
  const MeasuredLine& line = aim.line;
  const Margin arc = unit.profile.half_arc_deg < 180
                         ? arc_margin(unit.footprint(), unit.profile.half_arc, target.footprint())
                         : Margin{-1, 0};
  const Margin enfilade =
      target.profile.can_be_enfiladed ? enfilade_margin(unit.footprint(), target.footprint()) : Margin{1, 0};
  const double sigma_mm = combined(unit.footprint().corner_sigma_mm, target.footprint().corner_sigma_mm);
  MeasuredPair measured{.situation = {line.ray.length_mm, arc.inside(), enfilade.inside(), aim.is_blocked,
                                      sight.cover(line), path, length(path)},
                        .sure_block = aim.suspects.sure,
                        .may_aim_anywhere = aim.is_turned_aside,
                        .line_slack_mm = 2 * kSigmas * sigma_mm};
  const Situation ruled = Engagement(field, {}, from, to).overridden(measured.situation);
  measured.pair = {from, to, line.ray.segment, path, ruled.range_mm, ruled.gap_mm};
  measured.pair.doubtful = unit.doubtful || target.doubtful;

  const double gap_sigma_mm = length_sigma_mm(unit.footprint(), target.footprint(), ruled.gap_mm);
  const bool may_charge = unit.profile.longest_charge_mm >= 0 &&
                          within(ruled.gap_mm - kSigmas * gap_sigma_mm, unit.profile.longest_charge_mm);
  std::array other_paths{path, path};
  BodyList beside_path;
  if (may_charge) {
    if (sigma_mm > 0)
      other_paths = nearly_shortest(unit.footprint(), target.footprint(), path, kSigmas * sigma_mm);
    double spread_mm = 0;
    for (const Segment& other : other_paths)
      spread_mm = std::max({spread_mm, distance(other.from, path.from), distance(other.to, path.to)});
    measured.path_slack_mm = measured.line_slack_mm + spread_mm;
    beside_path = bodies_beside(field, around.bodies, measured);
  }
  const Engagement engagement(field, {beside_path.data(), beside_path.size()}, from, to);
  engagement.answer_fire(measured.situation, measured.pair.answers);
  if ((may_charge && !measured.sure_bar) || engagement.is_overridden())
    measured.pair.answers.charge_chance = engagement.charge_chance(measured.situation);
  if (field.largest_sigma_mm() == 0 && field.largest_sigma_scale() == 0) return measured;

  CloseCallSearch search(field, sight, engagement, line, measured);
  search.range();
  search.limit("arc", arc, &Situation::in_arc);
  search.limit("enfilade", enfilade, &Situation::enfilade);
  search.cover();
  if (field.rules().shooting.to_visible_part) {
    search.seen_parts(aim);
  } else {
    search.line_of_fire(aim.suspects);
  }
  search.other_aims(around);
  if (may_charge && !measured.sure_bar) search.charge(sigma_mm, other_paths);
  search.several();
  return measured;
}

MeasuredPair measure_pair(const Field& field, const Gaps& gaps, std::size_t from, std::size_t to) {
  field.placed_unit(from);
  field.placed_unit(to);
  return measure_pair(field, {field.all_bodies(), &gaps}, from, to, path_between(field, from, to));
}

}  // namespace vedette
