#include "rules/measuring/close_calls.h"

#include "rules/measuring/elevation.h"

namespace vedette {
namespace {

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

/// For each measurement in turn, it asks the rules again as if that one were out by two sigmas.
class CloseCallSearch {
 public:
  CloseCallSearch(const Field& field, const Sight& sight, const Engagement& engagement,
                  const MeasuredLine& line, MeasuredPair& measured)
      : field_(field),
        unit_(field.unit(measured.pair.from).shooter(measured.mount)),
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
    // Stands that are drawn up are less sure, but count only where the range is measured from or to them.
    const Vec2 origin = line_.ray.segment.from;
    const Vec2 along = line_.ray.heading;
    const double own_mm =
        std::max(own.marked_sigma_mm,
                 drawn_sigma_mm(own, field_.rules().shooting.is_edge_to_edge ? aim : origin, along));
    const double other_mm = std::max(
        {other.marked_sigma_mm, drawn_sigma_mm(other, aim, along), drawn_sigma_mm(other, origin, along)});
    const double of_ends_mm =
        combined(combined(own_mm, own.marked_sigma_rad * own_lever_mm),
                 combined(other_mm, other.marked_sigma_rad *
                                        line_.ray.leftward(nearest_part(other, aim).base->centre)));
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
    const bool is_over_crest = aim.suspects.sigmas_over_ground < kSigmas;
    if (is_over_crest && aim.is_turned_aside) nearer_over_crest();
    const auto serves = [&](std::span<const Segment> parts, double inset_mm) {
      const MeasuredLine line = sight_.line_to(nearest_of(parts, origin, inset_mm).value());
      Suspects suspects = sight_.suspects(line);
      if (!is_surely_clear(line, suspects)) return false;
      note_line(line, is_over_crest);
      return true;
    };
    if (is_over_crest) {
      const std::vector<Segment> sure = parts_over_crest(kSigmas);
      if (!sure.empty() && serves(sure, kOffTheEndMm)) return;
    }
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
      const Block block = sight_.block(line_, suspects, found_.blocked ? AssumedError{} : furthest).value();
      const double sigma_mm = combined(line_.sigma_mm(), is_terrain(block) ? line_.shared_sigma_mm : 0);
      if (block.is_crest) note("crest", crest_margin_mm(line_), other);
      if (!block.is_crest) note("line of fire", sigmas_to_change(changes) * sigma_mm, other);
      at_best_.blocked = false;
      return;
    }
  }

  /// Where another stand of the target is all but as near, the line of fire may run to that one instead.
  void other_aims() {
    const ShootingRules& rules = field_.rules().shooting;
    const double tolerance_mm = kSigmas * line_.sigma_mm();
    if (rules.to_part_in_arc || rules.is_edge_to_edge || measured_.may_aim_anywhere ||
        found_.range_mm - tolerance_mm > unit_.profile.longest_range_mm)
      return;
    const Segment& nearest = line_.ray.segment;
    const Sight sight = sight_.trying_first(measured_.sure_block);
    for (const Base& base : target_.footprint().bases) {
      const Vec2 aim = base.nearest(nearest.from);
      const double farther_mm = unit_.range_mm(aim) - found_.range_mm;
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
    if (!sight_.may_differ_in_cover(line_)) return;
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

  void aspect() {
    const Footprint& own = field_.unit(measured_.pair.from).footprint();
    const Quarter quarter = quarter_of(field_.rules(), target_.footprint(), own);
    const double sigma_mm = quarter_sigma_mm(target_.footprint(), own, quarter_point(field_.rules(), own));
    if (!within(quarter.margin_mm, kSigmas * sigma_mm)) return;
    Situation other = found_;
    other.aspect = quarter.other;
    if (note("aspect", quarter.margin_mm, other)) rule_last("aspect", aspect_name(quarter.other));
  }

  /// `facing` is the unit whose bearing it is.
  void bearing(const std::string& key, double Situation::*angle_deg, const Footprint& facing) {
    const Footprint& own = field_.unit(measured_.pair.from).footprint();
    const double apart_mm = std::max(1.0, distance(own.centre, target_.footprint().centre));
    const double sigma_mm =
        combined(facing.sigma_rad * apart_mm, combined(own.sigma_mm, target_.footprint().sigma_mm));
    const auto angle_at = [&](double sigmas) {
      return std::remainder(found_.*angle_deg + degrees(sigmas * sigma_mm / apart_mm), 360);
    };
    for (const double sign : {-1.0, 1.0}) {
      const auto change = [&](Situation& situation, double sigmas) {
        situation.*angle_deg = angle_at(sign * sigmas);
      };
      if (err_until_changed("bearing", sigma_mm, change))
        rule_last(key, number_text(angle_at(sign * kSigmas)));
    }
  }

  void height() {
    const Position& own = *unit_.position;
    const Position& other = *target_.position;
    if (!field_.rules().reads_elevation && !is_at_foot_of_hill(own) && !is_at_foot_of_hill(other)) return;
    // On drawn hills, it is the place against their edges that is in doubt.
    const double sigma_mm =
        own.ground_mm ? elevation_sigma_mm(own, other) : combined(line_.sigma_mm(), line_.shared_sigma_mm);
    for (const double sign : {-1.0, 1.0}) {
      Situation erring = found_;
      erring.sigmas_higher = sign * kSigmas;
      if (!note("height", kSigmas * sigma_mm, erring)) continue;
      const Answers& as_measured = measured_.pair.answers;
      const Answers& otherwise = measured_.pair.close_calls.back().otherwise;
      if (!as_measured.can_fire || !otherwise.can_fire) continue;
      if (otherwise.dice != as_measured.dice) rule_last("dice", std::to_string(otherwise.dice));
      if (otherwise.hit_on != as_measured.hit_on) rule_last("hit_on", std::to_string(otherwise.hit_on));
    }
  }

  void blast(const Blast& placed) {
    const double sigma_mm = length_sigma_mm(target_.footprint(), target_.footprint(), placed.radius_mm);
    const auto under_at = [&](double sigmas) {
      return bases_under(target_.footprint(),
                         place_template(sight_, unit_, target_.footprint(), line_.ray.segment.to,
                                        placed.radius_mm + sigmas * sigma_mm));
    };
    for (const double sign : {-1.0, 1.0}) {
      const auto change = [&](Situation& situation, double sigmas) {
        situation.under_template = under_at(sign * sigmas);
      };
      if (err_until_changed("template", sigma_mm, change))
        rule_last("under_template", std::to_string(under_at(sign * kSigmas)));
    }
  }

  void charge(double sigma_mm, std::span<const Segment> other_paths) {
    // Shorter and to the left, then longer and to the right; but a longer path cannot help a hopeless charge.
    const bool hopeless = measured_.pair.answers.charge_chance == 0;
    for (const AssumedError error : {AssumedError{1, -1}, AssumedError{-1, hopeless ? -1.0 : 1.0}}) {
      err_until_changed("charge", sigma_of_gap_mm(unit_.footprint(), target_.footprint(), found_.gap_mm),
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
  static constexpr double kOffTheEndMm = 0.01;

  double crest_margin_mm(const MeasuredLine& line) const {
    const std::optional<Clearance> crest = sight_.crest_of(line.ray.segment);
    return crest ? std::abs(crest->height_mm) : 0;
  }

  std::vector<Segment> parts_over_crest(double sigmas) const {
    return sight_.seen_parts(line_.ray.segment.from, {.in_arc = field_.rules().shooting.to_part_in_arc,
                                                      .sigmas_over_ground = sigmas});
  }

  /// A lower crest would show a nearer part of the target.
  void nearer_over_crest() {
    if (!engagement_.range_may_matter(found_.range_mm, 2 * target_.footprint().bounds.radius)) return;
    if (const auto nearer = nearest_of(parts_over_crest(-kSigmas), line_.ray.segment.from, kOffTheEndMm))
      note_line(sight_.line_to(*nearer), true);
  }

  bool is_surely_clear(const MeasuredLine& line, Suspects& suspects) const {
    return !sight_.block(line, suspects, {-kSigmas, kSigmas}) &&
           !sight_.block(line, suspects, {kSigmas, kSigmas});
  }

  /// The target may be seen along this line, and no nearer one.
  void note_line(const MeasuredLine& line, bool is_over_crest) {
    Situation other = found_;
    other.blocked = false;
    other.range_mm = unit_.range_mm(line.ray.segment.to);
    other.cover = sight_.cover(line);
    const double farther_mm = other.range_mm - found_.range_mm;
    if (!found_.blocked && other.cover == found_.cover &&
        !engagement_.range_may_matter(found_.range_mm, std::abs(farther_mm)))
      return;
    if (is_over_crest) note("crest", crest_margin_mm(line), other);
    if (!is_over_crest) note("line of fire", kSigmas * line_.sigma_mm(), other);
  }

  void hidden_parts(Suspects& nearest) {
    line_of_fire(nearest);
    const bool is_out_of_range =
        found_.range_mm - kSigmas * line_.sigma_mm() > unit_.profile.longest_range_mm;
    // What shows over a crest is in doubt far more often than what shows past an edge.
    if (!at_best_.blocked || (is_out_of_range && nearest.sigmas_over_ground >= 0)) return;
    const double leeway_mm = kSigmas * combined(line_.sigma_mm(), field_.largest_sigma_mm());
    for (const Segment& part : sight_.seen_parts(line_.ray.segment.from,
                                                 {.leeway_mm = leeway_mm, .sigmas_over_ground = -kSigmas})) {
      for (const Vec2 point : {part.from, part.to}) {
        const MeasuredLine line = sight_.line_to(point);
        Suspects suspects = sight_.suspects(line);
        if (sight_.block(line, suspects, {-kSigmas, -kSigmas}) &&
            sight_.block(line, suspects, {kSigmas, -kSigmas}))
          continue;
        at_best_.blocked = false;
        return note_line(line, suspects.sigmas_over_ground < 0);
      }
    }
  }

  /// The later side of a gap is terrain if either is.
  bool is_terrain(const Block& block) const {
    return (block.gap != nullptr ? block.gap->other : block.body) >= field_.unit_count();
  }

  Answers answers_in(const Situation& other) const {
    Answers answers = measured_.pair.answers;
    const bool path_differs = other.path != found_.path || other.path_error.harsher != 0;
    if (!path_differs) engagement_.answer_fire(other, answers);
    const bool sight_differs = field_.rules().charge.reads_sight && other.blocked != found_.blocked;
    const bool angles_differ = other.aspect != found_.aspect || other.bearing_deg != found_.bearing_deg ||
                               other.target_bearing_deg != found_.target_bearing_deg;
    if (measured_.mount == kWholeUnit && (path_differs || other.in_arc != found_.in_arc || sight_differs ||
                                          angles_differ || other.sigmas_higher != 0))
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

  /// This and the next say whether that made a new close call.
  bool note(std::string_view name, double margin_mm, const Situation& other) {
    const Answers answers = answers_in(other);
    if (!is_new(answers)) return false;
    measured_.pair.close_calls.push_back({name, std::max(margin_mm, 0.0), answers});
    return true;
  }

  template <typename Change>
  bool err_until_changed(std::string_view name, double sigma_mm, Change change) {
    const auto answers_at = [&](double sigmas) {
      Situation other = found_;
      change(other, sigmas);
      return answers_in(other);
    };
    const Answers answers = answers_at(kSigmas);
    if (!is_new(answers)) return false;
    const double sigmas =
        sigmas_to_change([&](double each) { return answers_at(each) != measured_.pair.answers; });
    measured_.pair.close_calls.push_back({name, sigmas * sigma_mm, answers});
    return true;
  }

  void rule_last(const std::string& key, std::string value) {
    measured_.pair.close_calls.back().ruling[key] = std::move(value);
  }

  const Field& field_;
  const Shooter& unit_;
  const FieldUnit& target_;
  const Sight& sight_;
  const Engagement& engagement_;
  const MeasuredLine& line_;
  MeasuredPair& measured_;
  const Situation& found_;
  Situation at_best_;
};

}  // namespace

void find_close_calls(const Field& field, const Sight& sight, const Engagement& engagement, Aim& aim,
                      const Margins& margins, MeasuredPair& measured) {
  const RuleSet& rules = field.rules();
  const Footprint& own = field.unit(measured.pair.from).footprint();
  const Footprint& target = field.unit(measured.pair.to).footprint();
  CloseCallSearch search(field, sight, engagement, aim.line, measured);
  search.range();
  search.limit("arc", margins.arc, &Situation::in_arc);
  search.limit("enfilade", margins.enfilade, &Situation::enfilade);
  search.cover();
  if (rules.shooting.to_visible_part) {
    search.seen_parts(aim);
  } else {
    search.line_of_fire(aim.suspects);
  }
  search.other_aims();
  search.height();
  if (rules.quarters_from_corners) search.aspect();
  if (rules.reads_bearings) {
    search.bearing("bearing", &Situation::bearing_deg, own);
    search.bearing("target_bearing", &Situation::target_bearing_deg, target);
  }
  if (measured.pair.blast && measured.pair.answers.can_fire) search.blast(*measured.pair.blast);
  if (!margins.other_paths.empty())
    search.charge(combined(own.corner_sigma_mm, target.corner_sigma_mm), margins.other_paths);
  search.several();
}

}  // namespace vedette
