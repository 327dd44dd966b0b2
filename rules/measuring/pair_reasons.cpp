#include "rules/measuring/pair_reasons.h"

#include <fmt/format.h>

#include "model/words.h"
#include "rules/measuring/aim.h"
#include "rules/measuring/salvo.h"
#include "rules/measuring/section.h"

namespace vedette {
namespace {

std::string spoken(const std::string& id) { return with_replaced(id, "-", " "); }

void explain_block(const Field& field, const Shooter& shooter, const Block& block, Reasons& why) {
  if (block.gap != nullptr) {
    why.push_back(fmt::format("the gap between {} and {} is only {}", field.name(block.body),
                              field.name(block.gap->other), field.measured_text(block.gap->width_mm)));
    field.rules().shooting.least_gap.value({&shooter.profile.facts}, &why);
  } else if (!block.is_crest) {
    why.push_back(fmt::format("the line of fire is blocked by {}", field.name(block.body)));
  }
}

/// Why a mount has no shot, in a word or two.
std::string hindrance(const Field& field, const MeasuredPair& measured) {
  const Pair& pair = measured.pair;
  if (!pair.answers.in_arc) return "out of arc";
  if (pair.answers.band.empty()) return "out of range";
  if (pair.answers.blocked) return "with no sight of it";
  const Engagement engagement(field, {}, pair.from, pair.to, measured.mount);
  Reasons why;
  engagement.explain(engagement.shots(measured.situation).front(), why);
  return why.empty() ? "ruled out" : "since " + why.front();
}

/// A weapon's only band is often called just that.
std::string in_band(std::string_view band) {
  return band == "range" ? "in range" : fmt::format("in the {} band", band);
}

/// The reasons for the dice of each group. One that does not hold for all its figures says which it is for.
void explain_dice(const Field& field, const MeasuredPair& measured, Reasons& why) {
  struct Said {
    std::string group;
    std::string reason;
    std::vector<int> mounts;
  };
  const Pair& pair = measured.pair;
  const FieldUnit& unit = field.unit(pair.from);
  std::vector<Said> all;
  std::map<std::string, std::size_t> firing;
  for (const Salvo::Part& part : salvo_of(field, measured).parts) {
    firing[part.group] += part.mounts.size();
    for (const int mount : part.mounts) {
      const Engagement engagement(field, {}, pair.from, pair.to, mount);
      const Situation& situation = std::ranges::find(measured.mounts, mount, &MeasuredPair::mount)->situation;
      const Volley shot = engagement.shots(situation).front();
      Reasons own{in_band(shot.band)};
      engagement.explain(shot, own);
      for (const std::string& reason : own) {
        const auto same = std::ranges::find_if(
            all, [&](const Said& said) { return said.group == part.group && said.reason == reason; });
        Said& said = same != all.end() ? *same : all.emplace_back(Said{part.group, reason});
        if (std::ranges::count(said.mounts, mount) == 0) said.mounts.push_back(mount);
      }
    }
  }
  for (Said& said : all) {
    std::ranges::sort(said.mounts);
    const std::size_t of_all = firing[said.group];
    const std::string who = !unit.mounts[said.mounts.front()].is_figure || of_all == 1 ? ""
                            : said.mounts.size() == of_all                             ? ", each"
                                                           : ", only " + figures_text(unit, said.mounts);
    why.push_back(fmt::format("{}{}: {}", spoken(said.group), who, said.reason));
  }
}

/// Who in each group can fire, and then the dice of those that do.
void explain_mounts(const Field& field, const MeasuredPair& measured, Reasons& why) {
  const Pair& pair = measured.pair;
  const std::vector<Mount>& mounts = field.unit(pair.from).mounts;
  std::vector<std::string> hindrances;
  hindrances.reserve(mounts.size());
  for (const Mount& mount : mounts) hindrances.emplace_back(mount.is_figure ? "out of range" : "out of arc");
  for (const MeasuredPair& each : measured.mounts)
    hindrances[each.mount] = each.pair.answers.can_fire ? "" : hindrance(field, each);
  for (const Mount& first : mounts) {
    if (&*std::ranges::find(mounts, first.group, &Mount::group) != &first) continue;
    std::map<std::string, int> figures;
    for (std::size_t i = 0; i < mounts.size(); ++i) {
      if (mounts[i].group == first.group)
        figures[hindrances[i]] += static_cast<int>(mounts[i].profile.facts[UnitFact::kFiring]);
    }
    std::vector<std::string> words;
    for (const auto& [hindered, count] : figures) {
      if (first.is_figure)
        words.push_back(
            fmt::format("{} {}", counted(count, "figure"), hindered.empty() ? "can fire" : hindered));
      if (!first.is_figure && !hindered.empty()) words.push_back("no shot, " + hindered);
    }
    if (!words.empty()) why.push_back(fmt::format("{}: {}", spoken(first.group), fmt::join(words, "; ")));
  }
  explain_dice(field, measured, why);
}

/// A figure that has wandered off is not measured, and would otherwise be missed.
void explain_strays(const Field& field, std::size_t index, Reasons& why) {
  const FieldUnit& unit = field.unit(index);
  if (unit.stands.size() >= unit.poses.size() || std::ranges::none_of(unit.mounts, &Mount::is_figure)) return;
  for (const int marker : field.strays(index)) {
    why.push_back(
        fmt::format("the figure on marker {} is far from the rest or off the table, so it does not fire; "
                    "bring it back, or enter it as a casualty",
                    marker));
  }
}

void explain_blast(const Field& field, const Pair& pair, Reasons& why) {
  for (std::size_t unit = 0; pair.blast && pair.answers.can_fire && unit < field.unit_count(); ++unit) {
    if (unit != pair.to && !field.body(unit).present) continue;
    const int under = bases_under(field.unit(unit).footprint(), *pair.blast);
    const int living = living_bases(field.unit(unit), under);
    if (living > 0)
      why.push_back(
          fmt::format("the template covers {} of {}{}", counted(living, "base"), field.name(unit),
                      unit == pair.to ? "" : " too; throw for those, and enter them as casualties"));
    const int bases = static_cast<int>(field.unit(unit).footprint().bases.size());
    if (const int left = living_bases(field.unit(unit), bases); under > 0 && left < bases)
      why.push_back(fmt::format("{} has only {} left on {}; lift its casualties, and fewer may be under it",
                                field.name(unit), counted(left, "figure"), counted(bases, "base")));
  }
}

/// What to lay the tape on, for a whole unit or for one mount.
std::string tape_for(const Field& field, const MeasuredPair& shooter, const CloseCall& call) {
  const Pair& pair = shooter.pair;
  const Profile& profile = field.unit(pair.from).shooter(shooter.mount).profile;
  if (call.limit == "charge")
    return "Tape the gap between them, which the camera makes " + field.measured_text(pair.gap_mm, 2) + ".";
  if (call.limit == "arc")
    return fmt::format("Check whether any of the target is within {}° of where it points{}.",
                       number_text(profile.arc.half_deg),
                       profile.arc.half_width_mm > 0 ? ", from its corners" : "");
  if (call.limit == "aspect")
    return fmt::format("Check which side of the 45° line from the target's corner the unit's {} is on.",
                       field.rules().has_leader_point ? "centre front" : "centre");
  if (call.limit == "bearing") return "Check the angle between the two, from centre to centre.";
  if (call.limit == "crest")
    return "Stoop to the shooter's eye, and see how much of the target shows over the crest.";
  if (call.limit == "height") return "Check how high each of the two stands, at its centre.";
  if (call.limit == "template") return "Hold the template over the table, and count the bases under it.";
  if (call.limit == "enfilade")
    return "Lay the tape along the target's front, and see if it meets the shooter's.";
  if (call.limit == "cover")
    return field.rules().shooting.cover_between.terms.empty()
               ? "Check whether the target touches its cover, and the shot crosses it."
               : "Lay the tape from the shooter to the target, and see if it crosses any cover.";
  double limit_mm = kEndless;
  for (const Profile::Fire& fire : profile.fires) {
    for (const Profile::Band& band : fire.bands) {
      if (std::abs(band.range_mm - pair.range_mm) < std::abs(limit_mm - pair.range_mm))
        limit_mm = band.range_mm;
    }
  }
  if (call.limit != "range" && ruling_for(pair.answers, call).contains("line_of_fire"))
    return "Lay the tape from the shooter to the target, and see if anything is in the way.";
  const char* from = field.rules().shooting.is_edge_to_edge || profile.from_edge ? "edge"
                     : profile.from_centre                                       ? "centre"
                                                                                 : "centre front";
  return fmt::format(
      "Tape the range from its {}, which the camera makes {}{}.", from, field.measured_text(pair.range_mm, 2),
      std::isinf(limit_mm) ? "" : "; the limit is " + field.scenario().length_text(limit_mm, 2));
}

Reasons why_shot(const Field& field, const Gaps& gaps, const MeasuredPair& measured) {
  const Pair& pair = measured.pair;
  const FieldUnit& shooter = field.unit(pair.from);
  const ShootingRules& rules = field.rules().shooting;
  const Engagement engagement(field, field.all_bodies(), pair.from, pair.to);
  const std::vector<Volley> shots = engagement.shots(measured.situation);
  const std::string range = field.measured_text(pair.range_mm);
  Reasons why;
  for (const Override& ruled : field.state().overrides) {
    if (ruled.from == pair.from && ruled.to == pair.to)
      why.push_back(ruled.by + " ruled on " + (ruled.mount.empty() ? "this pair" : spoken(ruled.mount)));
  }
  if (!rules.has_dice()) return why;
  if (fires_again(field, measured)) why.emplace_back("this has been fired already this turn");
  explain_blast(field, pair, why);
  if (!shooter.mounts.empty()) {
    explain_strays(field, pair.from, why);
    explain_mounts(field, measured, why);
    return why;
  }
  if (shots.empty()) {
    why.push_back(shooter.profile.fires.empty() ? "it has nothing to shoot with"
                                                : range + " is out of range");
    return why;
  }
  const Volley& best = shots.front();
  why.push_back(
      fmt::format("{} is {}{}{}", range, in_band(best.band), best.fire.empty() ? "" : " for ", best.fire));
  rules.from_centre.add_rulings({&shooter.profile.facts}, why);
  if (!pair.answers.in_arc) why.emplace_back("the target is out of arc");
  if (!pair.answers.in_arc || pair.answers.can_fire) rules.arc.add_rulings({&shooter.profile.facts}, why);
  if (pair.answers.blocked) {
    const Segment line{shooter.profile.from_edge ? shooter.measuring_point() : pair.line_of_fire.from,
                       pair.line_of_fire.to};
    const auto block = Sight(field, {field.all_bodies(), &gaps}, pair.from, pair.to).block(line);
    if (block) explain_block(field, shooter, *block, why);
  }
  if (pair.answers.can_fire && pair.answers.enfilade)
    rules.can_be_enfiladed.add_rulings({&field.unit(pair.to).profile.facts}, why);
  engagement.explain(best, why);
  for (const Volley& other : std::span(shots).subspan(1)) {
    if (!other.allowed) continue;
    const std::string dice =
        other.attack.is_one_throw()
            ? fmt::format("{} hitting on {}", dice_text(other.attack.dice), other.attack.hit_on())
            : attack_text(other.attack);
    why.push_back(fmt::format("or {} {}: {}, {:.2f} hits expected", other.fire, in_band(other.band), dice,
                              other.expected_hits));
  }
  return why;
}

}  // namespace

std::string figures_text(const FieldUnit& unit, std::span<const int> mounts) {
  std::vector<std::string> lists;
  for (const bool are_marked : {true, false}) {
    std::vector<int> numbers;
    for (const int mount : mounts) {
      if (unit.mounts[mount].has_marker == are_marked) numbers.push_back(unit.mounts[mount].number);
    }
    if (numbers.empty()) continue;
    const char* noun = are_marked ? "on marker" : "figure";
    const int last = numbers.back();
    numbers.pop_back();
    lists.push_back(numbers.empty() ? fmt::format("{} {}", noun, last)
                                    : fmt::format("{}s {} and {}", noun, fmt::join(numbers, ", "), last));
  }
  return fmt::format("{}", fmt::join(lists, ", and "));
}

std::string percent_text(double chance) {
  if (chance <= 0) return "0%";
  return fmt::format("{:.0f}%", chance > 1 - 1e-9 ? 100 : std::clamp(chance * 100, 1.0, 99.0));
}

std::string shot_text(const Answers& answers) {
  if (!answers.can_fire) return "no shot";
  if (answers.hit_on == 0) return fmt::format("a {} chance to win", percent_text(answers.expected_hits));
  return answers.is_one_throw
             ? fmt::format("{} hitting on {}", dice_text(answers.dice), answers.hit_on)
             : fmt::format("{} for {:.1f} hits", dice_text(answers.dice), answers.expected_hits);
}

std::string shot_label(const Answers& answers) {
  if (answers.hit_on == 0) return "wins " + percent_text(answers.expected_hits);
  return dice_text(answers.dice) + (answers.is_one_throw
                                        ? fmt::format(", {}+", answers.hit_on)
                                        : fmt::format(", ≈{:.1f} hits", answers.expected_hits));
}

std::string other_outcome(const Answers& measured, const Answers& other) {
  std::vector<std::string> parts;
  if (other.band != measured.band) parts.push_back(other.band.empty() ? "out of range" : in_band(other.band));
  if (other.in_arc != measured.in_arc) parts.emplace_back(other.in_arc ? "in arc" : "out of arc");
  if (other.enfilade != measured.enfilade)
    parts.emplace_back(other.enfilade ? "in enfilade" : "not in enfilade");
  if (other.aspect != measured.aspect) parts.push_back("in its " + aspect_name(other.aspect));
  if (other.blocked != measured.blocked) parts.emplace_back(other.blocked ? "blocked" : "clear");
  if (other.cover != measured.cover) parts.emplace_back(other.cover ? "in cover" : "in the open");
  if (shot_text(other) != shot_text(measured)) parts.push_back(shot_text(other));
  if (other.charge_chance != measured.charge_chance)
    parts.push_back(fmt::format("a {:.1f}% charge", 100 * other.charge_chance));
  if (parts.empty()) parts.push_back(fmt::format("{:.2f} hits expected", other.expected_hits));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string other_outcome(const MeasuredPair& measured, const CloseCall& call) {
  if (call.mount == kWholeUnit) return other_outcome(measured.pair.answers, call.otherwise);
  const Pair& own = std::ranges::find(measured.mounts, call.mount, &MeasuredPair::mount)->pair;
  const auto is_it = [&](const CloseCall& each) { return ruling_for(own.answers, each) == call.ruling; };
  return other_outcome(own.answers, std::ranges::find_if(own.close_calls, is_it)->otherwise);
}

std::string bearing_text(const Field& field, const Pair& pair) {
  const FieldUnit& unit = field.unit(pair.from);
  std::string text = field.measured_text(pair.gap_mm) + (pair.doubtful ? "?" : "");
  text += std::array{"", ", on its flank", ", in its rear"}[static_cast<std::size_t>(pair.answers.aspect)];
  if (unit.is_armed()) text += pair.answers.band.empty() ? ", out of range" : ", in range";
  if (!pair.answers.in_arc) text += ", out of arc";
  return text;
}

std::string how_they_stand(const Field& field, const Pair& pair) {
  return fmt::format("{} to {}: {}.", field.name(pair.from), field.name(pair.to), bearing_text(field, pair));
}

std::string what_to_tape(const Field& field, const MeasuredPair& measured, const CloseCall& call) {
  if (call.mount == kWholeUnit) return tape_for(field, measured, call);
  const Mount& mount = field.unit(measured.pair.from).mounts[call.mount];
  const MeasuredPair& own = *std::ranges::find(measured.mounts, call.mount, &MeasuredPair::mount);
  return fmt::format("For {}{}: {}", mount.has_marker ? "the figure on " : "", spoken(mount.id),
                     tape_for(field, own, call));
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
  compare("aspect", a.aspect != b.aspect);
  return fields;
}

std::map<std::string, std::string> ruling_for(const Answers& measured, const CloseCall& call) {
  std::map<std::string, std::string> ruling = call.ruling;
  if (!ruling.empty()) return ruling;
  const Answers& other = call.otherwise;
  const auto compare = [&](const char* key, auto was, auto now) {
    if (was != now) ruling[key] = fmt::format("{}", now);
  };
  if (!other.band.empty()) compare("band", measured.band, other.band);
  compare("in_arc", measured.in_arc, other.in_arc);
  compare("enfilade", measured.enfilade, other.enfilade);
  if (measured.blocked != other.blocked) ruling["line_of_fire"] = other.blocked ? "blocked" : "clear";
  compare("cover", measured.cover, other.cover);
  compare("can_fire", measured.can_fire, other.can_fire);
  compare("charge_chance", measured.charge_chance, other.charge_chance);
  return ruling;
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
  Reasons why = why_shot(field, gaps, measured);
  explain_crest(field, measured, why);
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
      "two table markers, and enter that in the guide or the game file",
      100 * kSigmas * field.largest_sigma_scale());
}

Reasons why_doubtful(const Field& field, const Pair& pair) {
  Reasons why;
  for (const std::size_t index : {pair.from, pair.to}) {
    const std::vector<CountedStand>& stands = field.unit(index).stands;
    if (!field.unit(index).doubtful) continue;
    const char* reason = "doubtful: a stand of {} is out of the camera's sight";
    if (std::ranges::any_of(stands, &CountedStand::is_a_guess))
      reason = "doubtful: the markers of {} do not show its shape; put one at each end of its line or column";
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
