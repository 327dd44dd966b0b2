#include "report/prose/fighting.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "report/prose/sequels.h"

namespace vedette {
namespace {

/// All the fire on one unit in a turn.
struct FireOnUnit {
  std::size_t target = 0;
  std::vector<const ToldEvent*> volleys;
  std::vector<std::size_t> shooters;
  int lost = 0;
};

bool has_enfilade(const ToldEvent* volley) {
  return std::ranges::any_of(volley->throws, &DiceThrow::in_enfilade);
}

bool is_first_fire(const Story& story, const Turn& turn) {
  return std::none_of(story.turns.begin(), story.turns.begin() + turn.number, [](const Turn& earlier) {
    return std::ranges::count(earlier.events, "volley", &ToldEvent::kind) > 0;
  });
}

/// Whether two units fired at each other, and nobody else at either.
bool is_duel(const FireOnUnit& one, const FireOnUnit& other) {
  const auto is_only_from = [](const FireOnUnit& fire, std::size_t unit) {
    return fire.volleys.size() == 1 && fire.shooters.front() == unit && !has_enfilade(fire.volleys.front());
  };
  return is_only_from(one, other.target) && is_only_from(other, one.target);
}

/// A word on dice that were far better than anyone could expect.
std::string on_lucky_dice(const ToldEvent& event) {
  if (event.throws.empty()) return "";
  const double chance = event.throws.front().odds.at_least(event.throws.front().result);
  return chance > 0.04 || chance <= 0 ? ""
                                      : fmt::format("Such dice come up once in {:.0f} throws.", 1 / chance);
}

class FightTeller {
 public:
  FightTeller(const StoryNames& names, const Turn& turn)
      : names_(names), turn_(turn), fates_(fates_in(names, turn)) {}

  std::vector<std::string> tell() && {
    tell_fire();
    std::vector<std::string> paragraphs{paragraph(std::exchange(sentences_, {}))};
    for (const ToldEvent& event : turn_.events) {
      if (event.kind == "melee" && event.unit_index && event.target_index) tell_melee(event);
    }
    tell_other_losses();
    tell_fates();
    paragraphs.push_back(paragraph(sentences_));
    std::erase(paragraphs, "");
    if (!paragraphs.empty()) paragraphs.back() = paragraph(std::array{paragraphs.back(), tell_cost()});
    return paragraphs;
  }

 private:
  bool is_in_melee(std::size_t unit) const {
    return std::ranges::any_of(turn_.events, [&](const ToldEvent& event) {
      const auto has_it = [&](bool of_target) {
        return std::ranges::count(names_.story().camp_of(event, of_target), unit) > 0;
      };
      return event.kind == "melee" && (has_it(false) || has_it(true));
    });
  }

  /// It is told once.
  std::string take_fate(std::size_t unit) {
    auto fate = fates_.extract(unit);
    return fate.empty() ? "" : fate.mapped();
  }

  std::string suffered(int count) const {
    return (names_.story().scenario.counts_hits() ? "took " : "lost ") + names_.losses(count);
  }

  void say(const std::string& words) { sentences_.push_back(sentence(words)); }

  std::vector<FireOnUnit> fusillades() {
    std::vector<FireOnUnit> all;
    for (const ToldEvent& event : turn_.events) {
      if (event.kind != "volley" || !event.unit_index || !event.target_index) continue;
      // Where totals are compared nobody falls, and what came of it is told among the fates.
      if (event.reworded || event.find("score") != nullptr) {
        say(event.text);
        continue;
      }
      const auto found = std::ranges::find(all, *event.target_index, &FireOnUnit::target);
      FireOnUnit& fusillade = found != all.end() ? *found : all.emplace_back(FireOnUnit{*event.target_index});
      fusillade.volleys.push_back(&event);
      fusillade.shooters.push_back(*event.unit_index);
      fusillade.lost += lost_by(turn_, event, *event.target_index);
    }
    return all;
  }

  void tell_fire() {
    constexpr std::size_t kMostTold = 4;
    std::vector<FireOnUnit> all = fusillades();
    if (!all.empty() && is_first_fire(names_.story(), turn_)) say("now the firing began");
    std::ranges::stable_sort(all, std::greater(), &FireOnUnit::lost);
    std::vector<std::size_t> harmless;
    std::vector<std::size_t> grazed;
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (all[index].volleys.empty()) continue;
      const auto reply =
          std::ranges::find_if(all, [&](const FireOnUnit& other) { return is_duel(all[index], other); });
      if (reply != all.end() && index < kMostTold && (all[index].lost > 0 || index == 0)) {
        tell_duel(all[index], *reply, turn_.number + index);
        reply->volleys.clear();
      } else if (all[index].lost <= 0) {
        harmless.insert(harmless.end(), all[index].shooters.begin(), all[index].shooters.end());
      } else if (index < kMostTold) {
        tell_fusillade(all[index], turn_.number + index);
      } else {
        grazed.push_back(all[index].target);
      }
    }
    if (!grazed.empty()) say(listed(names_.units(grazed), 3) + " suffered too");
    if (harmless.empty()) return;
    if (all.size() == 1)
      return say(fmt::format("{} fired on {}, to no effect", listed(names_.units(harmless), 3),
                             names_.unit(all[0].target)));
    say(fmt::format(fmt::runtime(one_of(turn_.number, {"{} wasted good powder", "the fire of {} did no harm",
                                                       "{} fired and hit nothing"})),
                    listed(names_.units(harmless), 3)));
  }

  /// ", and gave ground". That a unit stood a small loss is not worth saying.
  std::string sequel_of(const FireOnUnit& fusillade) {
    const std::string fate = is_in_melee(fusillade.target) ? "" : take_fate(fusillade.target);
    if (fate == kStoodFirm)
      return fusillade.lost > 2
                 ? ", but " + std::string(one_of(sentences_.size(), {kStoodFirm, "held", "would not budge"}))
                 : "";
    return fate.empty() ? "" : ", and " + fate;
  }

  /// `worse` lost at least as much as `better`.
  void tell_duel(const FireOnUnit& worse, const FireOnUnit& better, std::size_t variety) {
    const std::string loser = names_.unit(worse.target);
    const std::string exchange =
        fmt::format("{} and {} {} at {}", names_.unit(better.target), loser,
                    one_of(variety, {"traded fire", "blazed away at each other", "exchanged fire"}),
                    names_.length(worse.volleys.front()->figure("range_mm")));
    if (worse.lost <= 0) return say(exchange + ", to no effect");
    if (worse.lost == better.lost) return say(fmt::format("{}, and each {}", exchange, suffered(worse.lost)));
    say(fmt::format("{}; {} {} {}{}", exchange, loser, suffered(worse.lost),
                    better.lost > 0 ? "to the enemy's " + in_words(better.lost, "") : "without reply",
                    sequel_of(worse)));
  }

  void tell_fusillade(const FireOnUnit& fusillade, std::size_t variety) {
    const ToldEvent& first = *fusillade.volleys.front();
    const std::string shooters = listed(names_.units(fusillade.shooters), 3);
    const std::string target = names_.unit(fusillade.target);
    const std::string range =
        fusillade.volleys.size() == 1 ? " at " + names_.length(first.figure("range_mm")) : "";
    const bool is_raked = std::ranges::any_of(fusillade.volleys, has_enfilade);
    const bool is_gun = names_.troop_class(first.before.type) == TroopClass::kGun;
    const std::string sequel = sequel_of(fusillade);
    if (is_raked) {
      say(fmt::format("caught in enfilade by {}, {} {}{}", shooters, target, suffered(fusillade.lost),
                      sequel));
    } else if (!sequel.empty() && variety % 2 == 0) {
      say(fmt::format("under the fire of {}, {} {}{}", shooters, target, suffered(fusillade.lost), sequel));
    } else if (!sequel.empty()) {
      say(fmt::format("{} {} to {}{}{}", target, suffered(fusillade.lost), shooters, range, sequel));
    } else if (variety % 2 == 0) {
      say(fmt::format("{} {} {}{}, {} {}", shooters,
                      is_gun               ? "played on"
                      : fusillade.lost > 2 ? "poured fire into"
                                           : "fired on",
                      target, range, names_.story().scenario.counts_hits() ? "scoring" : "bringing down",
                      names_.losses(fusillade.lost)));
    } else {
      say(fmt::format("{} from {}{} cost {} {}",
                      range.empty() ? "fire"
                      : is_gun      ? "a round"
                                    : "a volley",
                      shooters, range, target, names_.losses(fusillade.lost)));
    }
    if (fusillade.volleys.size() == 1) say(on_lucky_dice(first));
  }

  void tell_melee(const ToldEvent& melee) {
    if (melee.reworded) return say(melee.text);
    const std::vector<std::size_t> chargers = names_.story().camp_of(melee, false);
    const std::vector<std::size_t> defenders = names_.story().camp_of(melee, true);
    const auto losses_of = [&](const std::vector<std::size_t>& camp) {
      int lost = 0;
      for (const std::size_t unit : camp) lost += lost_by(turn_, melee, unit);
      return lost;
    };
    const std::string result = melee.word("result");
    const double chance = melee.find("win_chance") != nullptr ? melee.figure("win_chance") : 0.5;
    const std::size_t variety = turn_.number + melees_++;
    const std::string_view outcome =
        result == "won" ? (chance < 0.3 ? "and won against the odds"
                                        : one_of(variety, {"and had the better of it", "and won the fight"}))
        : result == "lost"
            ? (chance > 0.7 ? "and lost a fight that had looked safe"
                            : one_of(variety, {"but came off worse", "but met a bloody repulse"}))
            : "and neither side gained the upper hand";
    const int inflicted = losses_of(defenders);
    const int taken = losses_of(chargers);
    const std::string cost =
        inflicted + taken == 0 ? ""
        : inflicted == taken   ? fmt::format(", at a cost of {} to each", names_.losses(taken))
        : taken == 0           ? fmt::format(", costing the enemy {} for none", names_.losses(inflicted))
                               : fmt::format(", at a cost of {} to the defenders' {}", names_.losses(taken),
                                   inflicted == 0 ? "none" : in_words(inflicted, ""));
    say(fmt::format(
        "{} {} {}{} {}{}", listed(names_.units(chargers)),
        one_of(variety, {"charged", "went in against", "fell upon"}), listed(names_.units(defenders)),
        melee.target_shape.empty() ? "" : names_.whereabouts(melee.target_shape.centre_mm), outcome, cost));
    std::vector<std::string> sequels;
    std::vector<std::size_t> units = defenders;
    units.insert(units.end(), chargers.begin(), chargers.end());
    for (const std::size_t unit : units) {
      const std::string fate = take_fate(unit);
      const bool was_beaten = result == (std::ranges::count(chargers, unit) > 0 ? "lost" : "won");
      if (fate == kStoodFirm && was_beaten)
        sequels.push_back(names_.unit(unit) +
                          std::string(one_of(variety, {" hung on nonetheless", " still would not yield"})));
      if (!fate.empty() && fate != kStoodFirm) sequels.push_back(names_.unit(unit) + " " + fate);
    }
    say(fmt::format("{}", fmt::join(sequels, ", and ")));
  }

  /// Those that the players entered with no word of the cause.
  void tell_other_losses() {
    std::map<std::size_t, int> lost;
    for (const ToldEvent& event : turn_.events) {
      if (event.kind != "casualty" || !event.unit_index || event.reworded) continue;
      const auto is_cause = [&](const ToldEvent& other) {
        return other.command == event.command && (other.kind == "volley" || other.kind == "melee");
      };
      if (std::ranges::none_of(turn_.events, is_cause))
        lost[*event.unit_index] += static_cast<int>(event.figure("lost"));
    }
    std::vector<std::string> clauses;
    for (const auto& [unit, count] : lost) {
      if (count == 0) continue;
      const std::string fate = take_fate(unit);
      clauses.push_back(fmt::format("{} {}{}", names_.unit(unit),
                                    count > 0 ? suffered(count) : "recovered " + names_.losses(-count),
                                    fate.empty() ? "" : (fate == kStoodFirm ? " but " : " and ") + fate));
    }
    say(fmt::format("{}", fmt::join(clauses, "; ")));
  }

  void tell_fates() {
    std::map<std::string, std::vector<std::size_t>> alike;
    for (const auto& [unit, fate] : fates_) alike[fate].push_back(unit);
    if (std::ranges::count(turn_.events, "casualty", &ToldEvent::kind) > 0)
      alike.erase(std::string(kStoodFirm));
    for (const auto& [fate, units] : alike) say(listed(names_.units(units)) + " " + fate);
  }

  /// Only where it would take some adding up.
  std::string tell_cost() const {
    if (std::ranges::count(turn_.events, "casualty", &ToldEvent::kind) < 4) return "";
    std::map<int, int> lost;
    for (const ToldEvent& event : turn_.events) {
      if (event.kind == "casualty" && event.unit_index)
        lost[names_.story().side_of(*event.unit_index)] += static_cast<int>(event.figure("lost"));
    }
    std::vector<std::string> costs;
    for (const auto& [side, count] : lost) {
      if (count > 0)
        costs.push_back(names_.side(side) + " " +
                        (costs.empty() ? names_.losses(count) : in_words(count, "")));
    }
    return costs.empty() ? ""
                         : sentence(std::string(one_of(turn_.number,
                                                       {"in all, the turn cost ", "the turn had cost "})) +
                                    listed(costs, costs.size()));
  }

  const StoryNames& names_;
  const Turn& turn_;
  std::map<std::size_t, std::string> fates_;
  std::vector<std::string> sentences_;
  std::size_t melees_ = 0;
};

}  // namespace

std::vector<std::string> tell_fighting(const StoryNames& names, const Turn& turn) {
  return FightTeller(names, turn).tell();
}

std::string fighting_heading(const StoryNames& names, const Turn& turn) {
  const ToldEvent* heaviest = nullptr;
  const auto weight = [](const ToldEvent& event) {
    if (event.kind == "unit_lost") return 300.0;
    if (event.kind == "roll" && event.word("name") == "morale" && event.after.is_shaken &&
        !event.before.is_shaken)
      return 200.0;
    return event.kind == "melee"    ? 100 + event.figure("hits")
           : event.kind == "volley" ? 1 + event.figure("hits")
                                    : 0;
  };
  for (const ToldEvent& event : turn.events) {
    if (event.unit_index && weight(event) > (heaviest != nullptr ? weight(*heaviest) : 0)) heaviest = &event;
  }
  if (heaviest == nullptr) return "";
  const std::size_t unit = *heaviest->unit_index;
  if (heaviest->kind == "unit_lost")
    return std::string(one_of(turn.number, {"The end of ", "The loss of ", "The last of "})) +
           names.unit(unit);
  if (heaviest->kind == "roll") return "The flight of " + names.unit(unit);
  if (heaviest->kind == "melee" && turn.number % 2 == 0) return "The charge of " + names.unit(unit);
  if (heaviest->kind == "volley" && is_first_fire(names.story(), turn)) return "The first shots";
  const Vec2 place_mm = heaviest->target_shape.centre_mm;
  const std::string place = names.whereabouts(place_mm);
  return std::string(heaviest->kind == "melee"
                         ? "Hand to hand"
                         : one_of(turn.number, {"The firefight", "Volleys", "Powder and smoke"})) +
         (place.empty() ? " " + names.wing(names.story().side_of(unit), place_mm, true) : place);
}

}  // namespace vedette
