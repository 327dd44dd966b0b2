#include "store/play/game_in_play.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "files/event_json.h"
#include "files/json_text.h"
#include "files/poses_json.h"
#include "files/request_json.h"
#include "model/error.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "overlay/content/prospect.h"
#include "overlay/content/what_to_draw.h"
#include "overlay/players/seats.h"
#include "rules/counted_stands.h"
#include "rules/rules_json.h"
#include "rules/strays_in_play.h"
#include "store/entries.h"

namespace vedette {
namespace {

std::string one_line(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

bool has_shifted(const StandPose& before, const StandPose& now) {
  constexpr double kLeastMm = 0.5;
  constexpr double kLeastDeg = 0.5;
  constexpr double kLeastShareOfSigma = 0.4;
  return (before.state == StandState::kLost) != (now.state == StandState::kLost) ||
         (now.state == StandState::kSeen && !are_as_sure(before, now, kLeastShareOfSigma)) ||
         distance(before.pose.position_mm, now.pose.position_mm) > kLeastMm ||
         std::abs(turn_deg(before.pose.heading_deg, now.pose.heading_deg)) > kLeastDeg;
}

}  // namespace

GameInPlay::GameInPlay(Scenario scenario)
    : scenario_(std::move(scenario)),
      referee_(scenario_),
      measurer_(scenario_, Measurer::Pairs::kWithinReach) {}

void GameInPlay::place(std::vector<StandPose> stands) {
  stands_ = std::move(stands);
  keep_first_places();
  find_seats();
}

void GameInPlay::keep_first_places() {
  if (!log().empty() || first_places_.size() >= stands_.size()) return;
  for (const StandPose& stand : stands_) {
    if (find_stand(first_places_, stand.marker) == nullptr) first_places_.push_back(stand);
  }
}

/// The referee tells a stray from its unit by where they stood at the command before. So if a stray is the
/// first thing to be noticed, that notice gives their first places, and leaves the stray to the next.
Command GameInPlay::with_first_places(Command command) const {
  if (!log().empty() || command.kind != CommandKind::kNotice) return command;
  const std::size_t unit = scenario_.unit_index(command.unit);
  if (have_strays_changed(scenario_.game(), unit, state().units[unit], stands_, first_places_))
    command.stands = first_places_;
  return command;
}

std::vector<Command> GameInPlay::notices() const {
  return notices_due(scenario_.game(), state(), stands_, log().empty() ? first_places_ : referee_.table());
}

void GameInPlay::find_seats() {
  if (has_moved_ && attention_.seats_deg.size() == scenario_.sides().size()) return;
  for (const auto& [side, seat_deg] : likely_seats_deg(scenario_.game(), clearance().seen_among(stands_))) {
    if (!has_moved_ || !attention_.seats_deg.contains(side)) attention_.seats_deg[side] = seat_deg;
  }
  for (const auto& [side, seat_deg] : chosen_seats_deg_) attention_.seats_deg[side] = seat_deg;
}

void GameInPlay::apply_setting(const JsonNode& event) {
  attention_.ranges = event.boolean_or("ranges", attention_.ranges);
  if (const JsonNode* edge = event.find("edge")) {
    const std::string side = event.at("side").text();
    attention_.seats_deg[side] = chosen_seats_deg_[side] = 90.0 * edge->choice(edge_names());
  }
  if (const JsonNode* units = event.find("units")) {
    // The referee and the measurer write lengths into their sentences, so each needs the new scenario.
    scenario_ = scenario_.measured_in(units->text() == "inches" ? Measure::kInches : Measure::kCentimetres);
    Referee referee(scenario_);
    for (const Command& command : log()) referee.replay(command);
    referee_ = std::move(referee);
    measurer_ = Measurer(scenario_, Measurer::Pairs::kWithinReach);
    prospects_.clear();
  }
}

Referee::Receipt GameInPlay::submit(const Command& command) {
  Referee::Receipt receipt = referee_.submit(with_first_places(command), stands_);
  if (!receipt.repeated) attend_to(command);
  // An event is secret if it befell a hidden unit, but one that is aimed at such a unit names it too.
  for (Event& event : receipt.events) {
    for (const auto& [name, detail] : event.details) {
      const std::string* id = name == "target" ? std::get_if<std::string>(&detail) : nullptr;
      if (id != nullptr && !id->empty() && !clearance().sees(scenario_.unit_index(*id))) event.secret = true;
    }
  }
  return receipt;
}

bool GameInPlay::play_back(const Entry& entry) {
  if (entry.kind == EntryKind::kPoses) {
    put_stands(stands_, read_stand_poses(parse_entry(entry).at("stands")));
    find_seats();
  } else if (entry.kind == EntryKind::kCommand) {
    try {
      Command command = read_command(parse_entry(entry));
      command.predates_strays = predates_strays_;
      referee_.replay(command);
      attend_to(command);
    } catch (const InputError&) {
      return false;
    }
  } else if (entry.kind == EntryKind::kSitting) {
    predates_strays_ = predates_strays(entry);
  } else if (entry.kind == EntryKind::kEvent) {
    keep_event(entry.json);
    if (is_event(entry, "setting")) apply_setting(parse_entry(entry));
  }
  return true;
}

void GameInPlay::attend_to(const Command& command) {
  has_moved_ = has_moved_ || command.kind == CommandKind::kMove;
  if (command.kind == CommandKind::kNextTurn) attention_.asked = false;
  // The overlay would otherwise go quiet, and so tell that a hidden unit had stirred.
  if (command.unit.empty() || !clearance().sees(scenario_.unit_index(command.unit))) return;
  // A move is reported some seconds late, and by then the players may be busy with another unit.
  const auto is_it = [&](const UnitInHand& hand) {
    return scenario_.game().units[hand.unit].id == command.unit;
  };
  const bool shown_already = std::any_of(attention_.in_hand.begin(), attention_.in_hand.end(), is_it);
  if (command.kind == CommandKind::kNotice || (command.kind == CommandKind::kMove && shown_already)) return;
  attention_.ask_for(command.unit);
}

bool GameInPlay::may_hear(const Viewpoint& viewpoint, const std::string& event_line) const {
  const RecordedEvent event = read_event(JsonNode::parse(event_line, "An event"));
  if (!event.secret || viewpoint.umpire) return true;
  const Clearance cleared = clearance(viewpoint);
  bool owns_one = false;
  for (const std::string& id : {event.unit, event.target}) {
    if (id.empty()) continue;
    if (!cleared.sees(scenario_.unit_index(id))) return false;
    owns_one = owns_one || cleared.owns(scenario_.unit_index(id));
  }
  return owns_one;
}

const Measurer& GameInPlay::measurer() {
  if (measurer_.update(state(), stands_)) prospects_.clear();
  return measurer_;
}

Drawing GameInPlay::drawing(const Viewpoint& viewpoint, const std::string& focus) {
  Attention attention = attention_;
  if (!focus.empty()) attention.ask_for(focus);
  const Clearance cleared = clearance(viewpoint);
  Drawing drawing = play_drawing(measurer(), stands_, cleared, attention);
  for (DrawnUnit& unit : drawing.units) {
    const std::size_t index = scenario_.unit_index(unit.id);
    if (unit.id == drawing.focus && !prospects_.contains(index) && measurer_.plan(index)) {
      prospects_[index] = prospect_of(measurer_, index);
    }
    const auto known = prospects_.find(index);
    if (known != prospects_.end()) unit.prospect = prospect_for(known->second, index, cleared, scenario_);
  }
  return drawing;
}

bool GameInPlay::look_ahead() {
  for (std::size_t unit = 0; unit < state().units.size() && !attention_.layout; ++unit) {
    if (prospects_.contains(unit) || !measurer_.plan(unit)) continue;
    prospects_[unit] = prospect_of(measurer_, unit);
    return true;
  }
  return false;
}

const std::string& GameInPlay::json_of(const Pair& pair) {
  WrittenPair& written = written_pairs_[{pair.from, pair.to}];
  // The same answers may have another reason, such as another unit in the way.
  std::vector<std::string> why = measurer_.why(pair);
  if (written.json.empty() || written.pair != pair || written.why != why) {
    written = {pair, std::move(why), one_line(pair_json(measurer_, pair))};
  }
  return written.json;
}

std::string GameInPlay::json_for(const Viewpoint& viewpoint) {
  const Clearance cleared = clearance(viewpoint);
  std::string pairs;
  for (const Pair* pair : measurer().pairs()) {
    if (cleared.measures(pair->from, pair->to)) pairs.append(pairs.empty() ? "" : ",").append(json_of(*pair));
  }
  // The players' JSON leaves out hidden units, so it is given a state in which a side's own are not.
  GameState known = state();
  for (std::size_t index = 0; index < known.units.size(); ++index) {
    UnitState& unit = known.units[index];
    unit.hidden = !cleared.sees(index);
    if (!unit.declared_target.empty() && !cleared.sees(scenario_.unit_index(unit.declared_target))) {
      unit.declared_target.clear();
    }
  }
  auto play = state_json(scenario_, known, viewpoint.umpire ? Audience::kUmpire : Audience::kPlayers);
  for (auto& unit : play["units"]) unit["hidden"] = state().units[scenario_.unit_index(unit["id"])].hidden;
  const JsonObject settings = JsonObject()
                                  .boolean("ranges", attention_.ranges)
                                  .text("units", scenario_.shows_inches() ? "inches" : "centimetres")
                                  .boolean("show_terrain", attention_.terrain)
                                  .boolean("laying_out", attention_.layout.has_value());
  return JsonObject()
      .text("game", scenario_.game().name)
      .json("stands", one_line(stands_json(cleared.seen_among(stands_))))
      .json("pairs", "[" + pairs + "]")
      .json("play", one_line(play))
      .json("settings", settings.dump())
      .dump();
}

std::vector<StandPose> steadied(std::span<const StandPose> before, std::vector<StandPose> now) {
  constexpr double kLeastMm = 0.05;
  constexpr double kLeastDeg = 0.05;
  constexpr double kLeastShareOfSigma = 0.05;
  for (StandPose& stand : now) {
    const StandPose* old = find_stand(before, stand.marker);
    if (old != nullptr && old->state == stand.state &&
        distance(old->pose.position_mm, stand.pose.position_mm) < kLeastMm &&
        std::abs(turn_deg(old->pose.heading_deg, stand.pose.heading_deg)) < kLeastDeg &&
        are_as_sure(*old, stand, kLeastShareOfSigma)) {
      stand = *old;
    }
  }
  return now;
}

std::string event_line(const Event& event) { return one_line(event_json(event)); }

std::optional<std::string> log_poses(std::vector<StandPose>& logged, const std::vector<StandPose>& stands) {
  std::vector<StandPose> changes;
  for (const StandPose& stand : stands) {
    const StandPose* before = find_stand(logged, stand.marker);
    if (before == nullptr || has_shifted(*before, stand)) changes.push_back(stand);
  }
  // A stand of an earlier sitting that has not been seen in this one.
  for (StandPose stand : logged) {
    if (stand.state == StandState::kLost || find_stand(stands, stand.marker) != nullptr) continue;
    stand.state = StandState::kLost;
    changes.push_back(stand);
  }
  if (changes.empty()) return std::nullopt;
  put_stands(logged, changes);
  return one_line({{"stands", stands_json(changes)}});
}

}  // namespace vedette
