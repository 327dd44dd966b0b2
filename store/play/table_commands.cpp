#include "store/play/table_commands.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/error.h"
#include "model/words.h"
#include "overlay/content/layout_places.h"
#include "overlay/players/seats.h"
#include "rules/measuring/field.h"
#include "store/play/saved_position.h"

namespace vedette {
namespace {

struct Order {
  GameInPlay& game;
  const JsonNode& request;
  const Viewpoint& sender;

  bool on() const { return request.boolean_or("on", true); }
  std::string position_name() const { return std::string(trimmed(request.text_or("name", "saved"))); }
  Event event(std::string kind, std::string text) const {
    return {.kind = std::move(kind), .text = std::move(text), .turn = game.state().turn};
  }
  /// A setting is kept as an event, so that it holds when the game is carried on or replayed.
  TableReply set(const Event& setting) const {
    game.apply_setting(JsonNode::parse(event_line(setting), "A setting"));
    return {.events = {setting}};
  }
};

TableReply select(const Order& order) {
  const std::string id = order.request.text_or("unit", "");
  if (id.empty()) {
    order.game.attention().asked = false;
    return {"The overlay is quiet."};
  }
  const std::size_t unit = order.game.clearance(order.sender).unit_index(id);
  const std::string& name = order.game.scenario().game().units[unit].name;
  if (!order.game.clearance().sees(unit)) {
    throw InputError(name + " is hidden, so the table cannot show it; look at it on your own page.");
  }
  order.game.attention().ask_for(id);
  return {"The overlay shows " + name + "."};
}

TableReply tape(const Order& order) {
  std::optional<Segment>& tape = order.game.attention().tape;
  if (order.request.find("from_mm") == nullptr && order.request.find("to_mm") == nullptr) {
    tape.reset();
    return {"The tape is put away."};
  }
  if (!order.game.clearance(order.sender).measures_freely()) {
    throw InputError("Measuring in advance is off; declare a shot, and its range will be shown.");
  }
  const Table& table = order.game.scenario().game().table;
  const auto end = [&](std::string_view key) {
    const Vec2 point = order.request.at(key).point();
    if (point.x < 0 || point.y < 0 || point.x > table.width_mm || point.y > table.depth_mm) {
      order.request.at(key).fail("this is off the table; give millimetres from its near left corner");
    }
    return point;
  };
  tape = Segment{end("from_mm"), end("to_mm")};
  const double length_mm = distance(tape->from, tape->to);
  return {.said = order.game.measurer().field().measured_text(length_mm),
          .members = JsonObject().number("length_mm", length_mm)};
}

TableReply show_terrain(const Order& order) {
  order.game.attention().terrain = order.on();
  return {order.on() ? "The overlay shows the terrain." : "The overlay no longer shows the terrain."};
}

TableReply ranges(const Order& order) {
  if (order.on() == order.game.attention().ranges) return {order.on() ? "Ranges are on." : "Ranges are off."};
  return order.set(order
                       .event("setting", order.on() ? "Ranges are shown in advance."
                                                    : "Ranges are off until a shot is declared.")
                       .with("ranges", order.on()));
}

TableReply units(const Order& order) {
  static const std::vector<std::string> names{"inches", "centimetres", "in", "cm", "inch", "centimeters"};
  const std::string word = lower_case(order.request.at("units").text());
  const auto found = std::find(names.begin(), names.end(), word);
  if (found == names.end()) {
    throw InputError(fmt::format(R"(Lengths cannot be shown in "{}"; write inches or centimetres.)", word));
  }
  const std::size_t choice = (found - names.begin()) % 2;
  const std::string text = "Lengths are in " + names[choice] + ".";
  if (order.game.scenario().measure() == (choice == 0 ? Measure::kInches : Measure::kCentimetres))
    return {text};
  return order.set(order.event("setting", text).with("units", names[choice]));
}

TableReply seat(const Order& order) {
  const std::vector<std::string>& sides = order.game.scenario().sides();
  const std::string& side = sides[order.request.at("side").choice(sides)];
  const std::string& edge = edge_names()[order.request.at("edge").choice(edge_names())];
  return order.set(order.event("setting", fmt::format("{} play from the {} edge.", side, edge))
                       .with("side", side)
                       .with("edge", edge));
}

TableReply save(const Order& order) {
  const std::filesystem::path path = position_path(order.game.scenario().game(), order.position_name());
  save_position(path, order.game.stands());
  return {.said = fmt::format("The position is saved in {}.", path.string()),
          .members = JsonObject().text("file", path.string())};
}

TableReply positions(const Order& order) {
  const std::vector<std::string> names = position_names(order.game.scenario().game());
  std::vector<std::string> texts(names.size());
  std::transform(names.begin(), names.end(), texts.begin(), json_string);
  return {.said = names.empty() ? "No position is saved." : fmt::format("Saved: {}.", fmt::join(names, ", ")),
          .members = JsonObject().json("positions", json_list(texts))};
}

TableReply end_laying_out(const Order& order) {
  GameInPlay& game = order.game;
  if (!game.attention().layout) return {"No position is being laid out."};
  const std::vector<LayoutPlace> layout_places = layout_places_of(
      game.scenario(), game.state(), game.clearance(), *game.attention().layout, game.stands());
  const auto out = std::count_if(layout_places.begin(), layout_places.end(),
                                 [](const LayoutPlace& place) { return !place.in_place; });
  game.attention().layout.reset();
  const std::string text = out == 0
                               ? "Every stand is in its place."
                               : fmt::format("Laying out ended with {} not in place.", counted(out, "stand"));
  return {.events = {order.event("laid_out", text).with("out_of_place", static_cast<int>(out))}};
}

TableReply lay_out(const Order& order) {
  if (!order.on()) return end_laying_out(order);
  const Game& game = order.game.scenario().game();
  std::filesystem::path path = order.request.text_or("file", "");
  if (path.empty()) {
    path = position_path(game, order.position_name());
    const std::vector<std::string> names = position_names(game);
    if (std::count(names.begin(), names.end(), order.position_name()) == 0) {
      throw InputError(fmt::format("No position is saved as \"{}\"; {}.", order.position_name(),
                                   names.empty() ? "save one first" : suggest(order.position_name(), names)));
    }
  } else if (!order.sender.umpire) {
    throw InputError(R"(Only the umpire may lay out a "file"; give the "name" of a saved position.)");
  }
  order.game.attention().layout = load_position(path, game);
  return {"The overlay shows where each stand belongs."};
}

struct TableCommand {
  std::string_view name;
  std::vector<std::string> keys;
  TableReply (*obey)(const Order&);
};

const TableCommand* table_command_of(const JsonNode& request) {
  static const std::vector<TableCommand> all{{"select", {"unit"}, select},
                                             {"tape", {"from_mm", "to_mm"}, tape},
                                             {"show_terrain", {"on"}, show_terrain},
                                             {"ranges", {"on"}, ranges},
                                             {"units", {"units"}, units},
                                             {"seat", {"side", "edge"}, seat},
                                             {"save_position", {"name"}, save},
                                             {"positions", {}, positions},
                                             {"lay_out", {"on", "name", "file"}, lay_out}};
  const std::string name = lower_case(request.text_or("command", ""));
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.name == name; });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace

bool is_table_command(const JsonNode& request) { return table_command_of(request) != nullptr; }

TableReply obey_table_command(GameInPlay& game, const JsonNode& request, const Viewpoint& sender) {
  const TableCommand& command = *table_command_of(request);
  std::vector<std::string> keys = command.keys;
  keys.insert(keys.end(), {"command", "id"});
  request.allow_only(keys);
  return command.obey({game, request, sender});
}

}  // namespace vedette
