#include "rules/measuring/pair_reasons.h"

#include <fmt/format.h>

namespace vedette {
namespace {

std::string dice_text(int dice, int hit_on) {
  return fmt::format("{} {} hitting on {}", dice, dice == 1 ? "die" : "dice", hit_on);
}

void explain_block(const Field& field, const FieldUnit& shooter, const Block& block, Reasons& why) {
  if (block.gap != nullptr) {
    why.push_back(fmt::format("the gap between {} and {} is only {}", field.name(block.body),
                              field.name(block.gap->other), field.measured_text(block.gap->width_mm)));
    field.rules().shooting.least_gap.value({&shooter.profile.facts}, &why);
  } else {
    why.push_back(fmt::format("the line of fire is blocked by {}", field.name(block.body)));
  }
}

/// Names the rulings that the measurement itself rests on.
void add_rulings(const Formula& formula, const UnitFacts& facts, Reasons& why) {
  Reasons lines;
  formula.value({&facts}, &lines);
  for (std::string& line : lines) {
    if (line.ends_with("(ruling)")) why.push_back(std::move(line));
  }
}

}  // namespace

std::string percent_text(double chance) {
  if (chance <= 0) return "0%";
  return fmt::format("{:.0f}%", chance > 1 - 1e-9 ? 100 : std::clamp(chance * 100, 1.0, 99.0));
}

std::string shot_text(const Answers& answers) {
  return answers.can_fire ? dice_text(answers.dice, answers.hit_on) : "no shot";
}

std::string other_outcome(const Answers& measured, const Answers& other) {
  std::vector<std::string> parts;
  if (other.band != measured.band)
    parts.push_back(other.band.empty() ? "out of range" : fmt::format("in the {} band", other.band));
  if (other.in_arc != measured.in_arc) parts.emplace_back(other.in_arc ? "in arc" : "out of arc");
  if (other.enfilade != measured.enfilade)
    parts.emplace_back(other.enfilade ? "in enfilade" : "not in enfilade");
  if (other.blocked != measured.blocked) parts.emplace_back(other.blocked ? "blocked" : "clear");
  if (other.cover != measured.cover) parts.emplace_back(other.cover ? "in cover" : "in the open");
  if (shot_text(other) != shot_text(measured)) parts.push_back(shot_text(other));
  if (other.charge_chance != measured.charge_chance)
    parts.push_back(fmt::format("a {:.1f}% charge", 100 * other.charge_chance));
  if (parts.empty()) parts.push_back(fmt::format("{:.2f} hits expected", other.expected_hits));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string bearing_text(const Field& field, const Pair& pair) {
  const FieldUnit& unit = field.unit(pair.from);
  const Aspect aspect = aspect_of(field.unit(pair.to).footprint(), unit.footprint().centre);
  std::string text = field.measured_text(pair.gap_mm) + (pair.doubtful ? "?" : "");
  text += std::array{"", ", on its flank", ", in its rear"}[static_cast<std::size_t>(aspect)];
  if (!unit.profile.fires.empty()) text += pair.answers.band.empty() ? ", out of range" : ", in range";
  if (!pair.answers.in_arc) text += ", out of arc";
  return text;
}

std::string how_they_stand(const Field& field, const Pair& pair) {
  return fmt::format("{} to {}: {}.", field.name(pair.from), field.name(pair.to), bearing_text(field, pair));
}

std::string what_to_tape(const Field& field, const Pair& pair, const CloseCall& call) {
  const Scenario& scenario = field.scenario();
  const Profile& profile = field.unit(pair.from).profile;
  const auto measured = [&](double length_mm) {
    return (field.has_rough_scale() ? "about " : "") + scenario.length_text(length_mm, 2);
  };
  if (call.limit == "charge")
    return "Tape the gap between them, which the camera makes " + measured(pair.gap_mm) + ".";
  if (call.limit == "arc")
    return fmt::format("Check whether any of the target is within {}° of straight ahead.",
                       number_text(profile.half_arc_deg));
  if (call.limit == "enfilade")
    return "Lay the tape along the target's front, and see if it meets the shooter's.";
  if (call.limit == "cover") return "Check whether the target touches its cover, and the shot crosses it.";
  double limit_mm = kEndless;
  for (const Profile::Fire& fire : profile.fires) {
    for (const Profile::Band& band : fire.bands) {
      if (std::abs(band.range_mm - pair.range_mm) < std::abs(limit_mm - pair.range_mm))
        limit_mm = band.range_mm;
    }
  }
  if (call.limit != "range" && call.otherwise.blocked != pair.answers.blocked)
    return "Lay the tape from the shooter to the target, and see if anything is in the way.";
  const char* from = field.rules().shooting.is_edge_to_edge ? "edge"
                     : profile.from_centre                  ? "centre"
                                                            : "centre front";
  return fmt::format("Tape the range from its {}, which the camera makes {}{}.", from,
                     measured(pair.range_mm),
                     std::isinf(limit_mm) ? "" : "; the limit is " + scenario.length_text(limit_mm, 2));
}

void add_reasons(Reasons& why, const Reasons& more, const std::string& prefix) {
  for (const std::string& reason : more) why.push_back(prefix + reason);
}

std::vector<std::string_view> differing_fields(const Answers& a, const Answers& b) {
  std::vector<std::string_view> fields;
  const auto compare = [&](std::string_view name, bool differs) {
    if (differs) fields.push_back(name);
  };
  const bool fire_differs = a.can_fire != b.can_fire;
  compare("band", a.band != b.band);
  compare("in_arc", a.in_arc != b.in_arc);
  compare("enfilade", a.enfilade != b.enfilade);
  compare("line_of_fire", a.blocked != b.blocked);
  compare("cover", a.cover != b.cover);
  compare("can_fire", fire_differs);
  compare("dice", fire_differs || a.dice != b.dice);
  compare("hit_on", fire_differs || a.hit_on != b.hit_on);
  compare("expected_hits", fire_differs || a.expected_hits != b.expected_hits);
  compare("charge_chance", a.charge_chance != b.charge_chance);
  return fields;
}

std::vector<std::string_view> too_close(const Pair& pair) {
  std::vector<std::string_view> fields;
  for (const CloseCall& call : pair.close_calls) {
    for (const std::string_view field : differing_fields(pair.answers, call.otherwise)) {
      if (std::count(fields.begin(), fields.end(), field) == 0) fields.push_back(field);
    }
  }
  return fields;
}

Reasons why_fire(const Field& field, const Gaps& gaps, const MeasuredPair& measured) {
  const Pair& pair = measured.pair;
  const FieldUnit& shooter = field.unit(pair.from);
  const ShootingRules& rules = field.rules().shooting;
  const Engagement engagement(field, field.all_bodies(), pair.from, pair.to);
  const std::vector<Volley> shots = engagement.shots(measured.situation);
  const std::string range = field.measured_text(pair.range_mm);
  Reasons why;
  for (const Override& ruled : field.state().overrides) {
    if (ruled.from == pair.from && ruled.to == pair.to) why.push_back(ruled.by + " ruled on this pair");
  }
  if (!rules.has_dice()) return why;
  if (shots.empty()) {
    why.push_back(shooter.profile.fires.empty() ? "it has nothing to shoot with"
                                                : range + " is out of range");
    return why;
  }
  const Volley& best = shots.front();
  why.push_back(
      fmt::format("{} is in the {} band{}{}", range, best.band, best.fire.empty() ? "" : " for ", best.fire));
  add_rulings(rules.from_centre, shooter.profile.facts, why);
  if (!pair.answers.in_arc) why.emplace_back("the target is out of arc");
  if (!pair.answers.in_arc || pair.answers.can_fire) add_rulings(rules.arc, shooter.profile.facts, why);
  if (pair.answers.blocked) {
    const auto block = Sight(field, {field.all_bodies(), &gaps}, pair.from, pair.to).block(pair.line_of_fire);
    if (block) explain_block(field, shooter, *block, why);
  }
  if (pair.answers.can_fire && pair.answers.enfilade)
    add_rulings(rules.can_be_enfiladed, field.unit(pair.to).profile.facts, why);
  engagement.explain(best, why);
  for (const Volley& other : std::span(shots).subspan(1)) {
    if (!other.allowed) continue;
    why.push_back(fmt::format("or {} in the {} band: {}, {:.2f} hits expected", other.fire, other.band,
                              dice_text(other.attack.dice, other.attack.hit_on), other.expected_hits));
  }
  return why;
}

Reasons why_charge(const Field& field, const MeasuredPair& measured) {
  Reasons why;
  Engagement(field, field.all_bodies(), measured.pair.from, measured.pair.to)
      .charge_chance(measured.situation, &why);
  return why;
}

std::string why_approximate(const Field& field) {
  return fmt::format(
      "lengths may be {:.0f}% out, as the table's scale is not known; measure the printed ruler, or between "
      "two "
      "table markers, and enter that in the guide or the game file",
      100 * kSigmas * field.largest_sigma_scale());
}

Reasons why_doubtful(const Field& field, const Pair& pair) {
  Reasons why;
  for (const std::size_t index : {pair.from, pair.to}) {
    const std::vector<CountedStand>& stands = field.unit(index).stands;
    if (!field.unit(index).doubtful) continue;
    const char* reason = "doubtful: a stand of {} is out of the camera's sight";
    if (std::ranges::any_of(stands, &CountedStand::has_rival))
      reason = "doubtful: the stands of {} lie far apart; bring them together, or enter the casualties";
    if (std::ranges::any_of(stands, &CountedStand::by_hand)) reason = "doubtful: {} was placed by hand";
    why.push_back(fmt::format(fmt::runtime(reason), field.name(index)));
  }
  if (field.has_rough_scale()) why.push_back(why_approximate(field));
  return why;
}

Reasons why_close(const Pair& pair) {
  Reasons why;
  for (const CloseCall& call : pair.close_calls) {
    why.push_back(fmt::format("too close to call ({}, within {:.1f} mm): it may instead be {}", call.limit,
                              std::max(0.1, std::ceil(call.margin_mm * 10) / 10),
                              other_outcome(pair.answers, call.otherwise)));
  }
  return why;
}

}  // namespace vedette
