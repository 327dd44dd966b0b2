// The commands by which players and the umpire say how things are.

#include <charconv>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "model/words.h"
#include "rules/measuring/pair_reasons.h"
#include "rules/play/command_run.h"

namespace vedette {
namespace {

/// One entry of a command's "values".
class Value {
 public:
  Value(const std::string& key, const std::string& text) : key_(plain_word(key)), text_(plain_word(text)) {}

  const std::string& key() const { return key_; }
  std::string said() const { return key_ + " " + text_; }

  std::size_t choice(const std::vector<std::string>& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), text_);
    if (found == choices.end()) refuse(suggest(text_, choices));
    return found - choices.begin();
  }
  const std::string& one_of(const std::vector<std::string>& choices) const {
    return choices[choice(choices)];
  }
  bool yes() const { return choice({"false", "true"}) == 1; }

  double number(double least, double most) const {
    double value = 0;
    const auto read = std::from_chars(text_.data(), text_.data() + text_.size(), value);
    const bool is_number =
        read.ec == std::errc() && read.ptr == text_.data() + text_.size() && std::isfinite(value);
    if (!is_number || value < least || value > most)
      refuse(fmt::format("write a number from {} to {}", least, most));
    return value;
  }
  int whole(int least, int most) const {
    const double value = number(least, most);
    if (value != std::floor(value)) refuse("write a whole number");
    return static_cast<int>(value);
  }
  int flag_or_count() const { return text_ == "true" ? 1 : text_ == "false" ? 0 : whole(0, 1000); }

  [[noreturn]] void refuse_key(const std::vector<std::string>& keys) const {
    throw InputError(fmt::format("There is no value \"{}\"; {}.", key_, suggest(key_, keys)));
  }

 private:
  [[noreturn]] void refuse(const std::string& cure) const {
    throw InputError(
        fmt::format(R"(The {} cannot be "{}"; {}.)", with_replaced(key_, "_", " "), text_, cure));
  }

  std::string key_;
  std::string text_;
};

std::string spoken(const std::string& id) { return with_replaced(with_replaced(id, "_", " "), "-", " "); }

std::string either(bool holds, const std::string& words) { return holds ? words : "not " + words; }

/// What a unit now is, in the respect that `key` names.
std::string state_in_words(const RuleSet& rules, const UnitState& unit, const std::string& key) {
  if (key == "type") return spoken(unit.type);
  if (key == "weapon") return "armed with " + spoken(unit.weapon);
  if (key == "formation") return (unit.formation.ends_with("ed") ? "" : "in ") + spoken(unit.formation);
  if (key == "morale") return spoken(unit.morale);
  if (key == "hidden") return unit.hidden ? "hidden" : "in view";
  if (key == "hits") return "at " + counted(unit.hits, "hit");
  if (key == "figures") return counted(unit.figures, "figure") + " strong";
  if (key == "status")
    return std::array{"in play", "in reserve", "off the field",
                      "lost"}[static_cast<std::size_t>(unit.status)];
  const std::string name = "“" + spoken(rules.mark(key)->id) + "”";
  return unit.mark(key) > 1 ? fmt::format("marked {} {} times", name, unit.mark(key))
                            : either(unit.mark(key) > 0, "marked " + name);
}

std::string ruling_in_words(const Scenario& scenario, const Override& ruled, const std::string& key) {
  if (key == "range_mm") return "the range is " + scenario.length_text(*ruled.range_mm);
  if (key == "gap_mm") return "the gap is " + scenario.length_text(*ruled.gap_mm);
  if (key == "band") return fmt::format("in the {} band", *ruled.band);
  if (key == "in_arc") return *ruled.in_arc ? "in arc" : "out of arc";
  if (key == "enfilade") return either(*ruled.enfilade, "in enfilade");
  if (key == "line_of_fire")
    return *ruled.blocked ? "the line of fire is blocked" : "the line of fire is clear";
  if (key == "cover") return *ruled.cover ? "in cover" : "in the open";
  if (key == "can_fire") return *ruled.can_fire ? "it can fire" : "it cannot fire";
  if (key == "dice") return dice_text(*ruled.dice);
  if (key == "hit_on") return fmt::format("hitting on {}", *ruled.hit_on);
  if (key == "aspect") return "it is in the target's " + aspect_name(*ruled.aspect);
  if (key == "bearing") return fmt::format("the target bears {}°", number_text(*ruled.bearing));
  if (key == "target_bearing")
    return fmt::format("it bears {}° from the target", number_text(*ruled.target_bearing));
  if (key == "under_template") return counted(*ruled.under_template, "base") + " under the template";
  return "the chance of a charge is " + percent_text(*ruled.charge_chance);
}

void set_kind(const RuleSet& rules, const Value& value, UnitState& unit) {
  const UnitState before = unit;
  if (value.key() == "type") unit.type = value.one_of(rules.vocabulary[UnitFact::kType].kinds);
  if (value.key() == "weapon") unit.weapon = value.one_of(rules.vocabulary[UnitFact::kWeapon].kinds);
  if (value.key() == "formation") unit.formation = value.one_of(rules.vocabulary[UnitFact::kFormation].kinds);
  if (rules.type(unit.type).fixed_weapon) unit.weapon = rules.type(unit.type).weapon;
  if (unit.type != before.type || unit.formation != before.formation) unit.set_mark("changed_formation", 1);
}

void set_value(CommandRun& game, std::size_t index, const Value& value) {
  const RuleSet& rules = game.rules();
  UnitState& unit = game.unit(index);
  const std::string& key = value.key();
  if (key == "morale") {
    unit.morale = value.one_of(rules.vocabulary[UnitFact::kMorale].kinds);
  } else if (key == "hidden") {
    unit.hidden = value.yes();
  } else if (key == "hits") {
    unit.hits = value.whole(0, 1000);
  } else if (key == "figures") {
    if (unit.figures == 0 && unit.status == UnitStatus::kLost) unit.status = UnitStatus::kInPlay;
    unit.figures = value.whole(0, 1000);
  } else if (key == "status") {
    const auto status = static_cast<UnitStatus>(value.choice(unit_status_names()));
    if (status == UnitStatus::kLost) game.lose(index);
    unit.status = status;
  } else if (rules.mark(key) != nullptr) {
    unit.set_mark(key, value.flag_or_count());
  } else {
    std::vector<std::string> keys = rules.mark_ids();
    keys.insert(keys.begin(),
                {"status", "hidden", "type", "weapon", "formation", "morale", "figures", "hits"});
    value.refuse_key(keys);
  }
}

void override_answer(const RuleSet& rules, const Value& value, Override& ruled) {
  static const std::vector<std::string> keys{"range_mm", "gap_mm",         "band",          "in_arc",
                                             "enfilade", "line_of_fire",   "cover",         "can_fire",
                                             "dice",     "hit_on",         "charge_chance", "aspect",
                                             "bearing",  "target_bearing", "under_template"};
  const std::string& key = value.key();
  if (std::count(keys.begin(), keys.end(), key) == 0) value.refuse_key(keys);
  if (key == "range_mm") ruled.range_mm = value.number(0, 1e6);
  if (key == "gap_mm") ruled.gap_mm = value.number(0, 1e6);
  if (key == "band") ruled.band = value.one_of(rules.vocabulary[ActionFact::kBand].kinds);
  if (key == "in_arc") ruled.in_arc = value.yes();
  if (key == "enfilade") ruled.enfilade = value.yes();
  if (key == "line_of_fire") ruled.blocked = value.choice({"clear", "blocked"}) == 1;
  if (key == "cover") ruled.cover = value.yes();
  if (key == "can_fire") ruled.can_fire = value.yes();
  if (key == "dice") ruled.dice = value.whole(0, 1000);
  if (key == "hit_on") ruled.hit_on = value.whole(1, 200);
  if (key == "charge_chance") ruled.charge_chance = value.number(0, 1);
  if (key == "aspect") ruled.aspect = static_cast<Aspect>(value.choice(aspect_names()));
  if (key == "bearing") ruled.bearing = value.number(-180, 180);
  if (key == "target_bearing") ruled.target_bearing = value.number(-180, 180);
  if (key == "under_template") ruled.under_template = value.whole(0, 1000);
}

/// A ruling that would let every weapon fire, whichever way it points, must be for one of them.
void check_mount(CommandRun& game, const Override& ruled) {
  const std::vector<Mount>& mounts = game.field().unit(ruled.from).mounts;
  std::vector<std::string> ids;
  ids.reserve(mounts.size());
  for (const Mount& mount : mounts) ids.push_back(mount.id);
  if (!ruled.mount.empty() && std::ranges::count(ids, ruled.mount) == 0) {
    throw InputError(fmt::format("{} has no weapon or figure called \"{}\"; {}.", game.name(ruled.from),
                                 ruled.mount,
                                 ids.empty() ? "rule for the whole unit" : suggest(ruled.mount, ids)));
  }
  const bool points_apart =
      std::ranges::any_of(mounts, [](const Mount& mount) { return !mount.fired_mark.empty(); });
  const bool brings_to_bear = ruled.in_arc.value_or(false) || ruled.can_fire.value_or(false);
  if (ruled.mount.empty() && ids.size() > 1 && (ruled.dice || (points_apart && brings_to_bear))) {
    throw InputError(fmt::format("{} has several weapons; name the one that this is for: {}.",
                                 game.name(ruled.from), fmt::join(ids, ", ")));
  }
}

void set_game_values(CommandRun& game) {
  std::vector<std::string> said;
  std::vector<std::string> words;
  for (const auto& [key, text] : game.command().values) {
    const Value value(key, text);
    const Stat& named = game.rules().value(value.key());
    game.state().values[named.id] = value.number(-kLargestRuleNumber, kLargestRuleNumber);
    said.push_back(value.said());
    words.push_back(fmt::format("{}: now {}", named.name, value_text(game.scenario(), game.state(), named)));
  }
  game.report("set", {}, words.empty() ? "All is as before." : fmt::format("{}.", fmt::join(words, ". ")))
      .with("values", said);
}

}  // namespace

void set_values(CommandRun& game) {
  if (game.command().unit.empty()) return set_game_values(game);
  const std::size_t index = game.commanded_unit();
  std::vector<Value> values;
  std::vector<std::string> said;
  for (const auto& [key, text] : game.command().values) said.push_back(values.emplace_back(key, text).said());
  // The kinds go first, so that the same command can take back the "changed_formation" that they set.
  const auto others = std::stable_partition(values.begin(), values.end(), [](const Value& value) {
    return value.key() == "type" || value.key() == "weapon" || value.key() == "formation";
  });
  for (auto value = values.begin(); value != others; ++value)
    set_kind(game.rules(), *value, game.unit(index));
  // With two models on the table, or none that the camera sees, the players say which counts.
  const int model = model_as_listed(game.scenario().game().units[index], game.unit(index));
  if (others != values.begin() && model >= 0) game.unit(index).model = model;
  for (auto value = others; value != values.end(); ++value) set_value(game, index, *value);
  std::vector<std::string> words;
  words.reserve(values.size());
  for (const Value& value : values)
    words.push_back(state_in_words(game.rules(), game.unit(index), value.key()));
  game.report("set", index,
              words.empty() ? game.name(index) + ": as before."
                            : fmt::format("{}: now {}.", game.name(index), fmt::join(words, ", ")))
      .with("values", said);
  if (game.unit(index).figures == 0) game.lose(index);
}

void override_answers(CommandRun& game) {
  const Command& command = game.command();
  Override ruled{game.commanded_unit(), game.commanded_enemy()};
  std::vector<Override>& overrides = game.state().overrides;
  const auto is_of_pair = [&](const Override& each) {
    return each.from == ruled.from && each.to == ruled.to;
  };
  // A ruling for one mount starts from that for the whole unit, which in turn reaches every mount's.
  for (const std::string& mount : {std::string(), command.name}) {
    const auto earlier = std::ranges::find_if(
        overrides, [&](const Override& each) { return is_of_pair(each) && each.mount == mount; });
    if (earlier != overrides.end()) ruled = *earlier;
  }
  ruled.mount = command.name;
  ruled.by = command.seat.in_words();
  std::erase_if(overrides, [&](const Override& each) {
    return is_of_pair(each) && (each.mount == ruled.mount || (ruled.mount.empty() && command.values.empty()));
  });
  std::vector<std::string> said;
  std::vector<std::string> words;
  for (const auto& [key, text] : command.values) {
    const Value value(key, text);
    override_answer(game.rules(), value, ruled);
    for (Override& each : overrides) {
      if (is_of_pair(each) && ruled.mount.empty()) override_answer(game.rules(), value, each);
    }
    said.push_back(value.said());
    words.push_back(ruling_in_words(game.scenario(), ruled, value.key()));
  }
  check_mount(game, ruled);
  if (!said.empty()) overrides.push_back(ruled);
  const std::string who =
      game.name(ruled.from) + (ruled.mount.empty() ? "" : " (" + spoken(ruled.mount) + ")");
  const std::string ruling = said.empty() ? "as measured" : fmt::format("{}", fmt::join(words, ", "));
  Event& event =
      game.report("override", ruled.from,
                  fmt::format("Ruled by {}, for {} against {}: {}{}.", ruled.by, who, game.name(ruled.to),
                              ruling, command.text.empty() ? "" : " (" + command.text + ")"));
  event.with("target", game.id(ruled.to)).with("values", said);
}

void add_modifier(CommandRun& game) {
  const Command& command = game.command();
  const std::vector<std::string>& built_in = built_in_questions();
  const std::string what = std::ranges::count(built_in, command.name) == 0
                               ? game.rules().roll(command.name).name
                           : command.name == "fire"  ? "Fire"
                           : command.name == "melee" ? "Melee"
                                                     : "Movement";
  if (command.add == 0 && !command.halve)
    throw InputError("This modifier changes nothing; add to the roll, or halve it.");
  if (game.state().modifiers.size() >= kMostModifiers)
    throw InputError(
        fmt::format("This turn has {} modifiers already; undo some, or end the turn.", kMostModifiers));
  const std::optional<std::size_t> index =
      command.unit.empty() ? std::nullopt : std::optional(game.commanded_unit());
  const UmpireModifier modifier{command.name == "charge" ? "move" : command.name,
                                command.unit,
                                command.side.empty() ? "" : game.commanded_side(),
                                command.add,
                                command.halve,
                                command.text.empty() ? "this turn" : command.text,
                                command.seat.in_words()};
  game.state().modifiers.push_back(modifier);
  const std::string whom = index ? game.name(*index) : command.side.empty() ? "everyone" : command.side;
  game.report("modifier", index, fmt::format("{} for {}, {}.", what, whom, modifier.reason()))
      .with("name", modifier.applies_to)
      .with("side", command.side)
      .with("add", command.add)
      .with("halve", command.halve);
}

}  // namespace vedette
