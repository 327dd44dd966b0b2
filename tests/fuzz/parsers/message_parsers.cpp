// What comes over a socket, or is typed to go over one. Nothing here opens one.

#include "files/json_build.h"
#include "files/projector_file.h"
#include "model/drawing.h"
#include "model/text.h"
#include "overlay/paint/picture.h"
#include "server/http/address.h"
#include "server/http/route.h"
#include "tests/fuzz/parsers/parsers.h"
#include "wire/broadcast.h"
#include "wire/drawing_json.h"
#include "wire/pattern_message.h"
#include "wire/typed_command.h"

namespace vedette::test {
namespace {

std::string state_with(const Drawing& drawing) {
  return json_line(json_object("format", kStateFormat, "game", "The ford", "draw", drawing_json(drawing)));
}

/// One of everything.
Drawing full_drawing() {
  const Outline outline{{10, 10}, {70, 10}, {70, 50}};
  const Tape tape{{0, 0}, {30, 40}, "2\""};
  const Contour contour{outline, 0.5, "50%"};
  Drawing drawing{.sides = {"Red"}, .notices = {"Fire."}, .seats_deg = {90}, .pointers_mm = {{5, 5}}};
  drawing.terrain = {{"Knoll", TerrainKind::kHill, outline, 40}};
  drawing.zones = {{"Exit", outline}};
  drawing.markers = {outline};
  drawing.units = {{.id = "a",
                    .stands = {outline},
                    .half_arc_deg = 45,
                    .bands = {{150, "short"}},
                    .charge = {{200, "charge"}},
                    .prospect = Prospect{outline, {contour}, {{"b", outline}}}}};
  drawing.threats = {{.from = "a", .to = "b"}};
  drawing.moves = {{"a", 0, {outline}, {outline}, outline, {{25, "1"}}, {contour}, tape}};
  drawing.tapes = {tape};
  drawing.layout_places = {{.unit = "a", .outline_mm = outline, .stand_mm = Vec2{1, 2}}};
  drawing.invitation = {{"# ", " #"}, "Join"};
  return drawing;
}

void try_drawing(const std::string& bytes) {
  const Drawing drawing = read_state_drawing(bytes);
  read_back(state_with(drawing), read_state_drawing);
  const Vec2 picture_px{160, 90};
  Canvas canvas = Canvas::image(160, 90);
  const Corners corners = fitted_corners(drawing.table_mm, picture_px);
  draw_picture(canvas, projection_through(corners, drawing.table_mm, picture_px), drawing,
               {.all = true, .map = true});
}

std::string published(const PatternOrder& order) {
  Json message = json_object("format", kPatternFormat);
  message.update(pattern_order_json(order));
  return json_line(message);
}

void try_pattern_order(const std::string& bytes) {
  const PatternOrder order = read_pattern_order(bytes);
  reply_endpoint(order, "tcp://127.0.0.1:5556");
  read_back(published(order), [](const std::string& text) { return JsonNode::parse(text, "written"); });
}

Seeds pattern_order_seeds() {
  const Projector projector = read_projector(
      JsonNode::parse(sample_files({"tests/calibration/projector-format-1.json"}).front(), "sample"));
  return {published({"left", "tcp://0.0.0.0:5557", {1, 0.01, {{0.25, 0.5}}}}),
          published({.done = true, .projector = projector})};
}

void try_pattern_shown(const std::string& bytes) {
  require_round_trip(bytes,
                     [](const std::string& text) { return pattern_shown_json(read_pattern_shown(text)); });
}

/// Each line is a word. No word of a command line can hold a zero.
void try_typed_command(const std::string& bytes) {
  std::vector<std::string> words(1);
  for (const char letter : bytes) {
    if (letter == '\n' || letter == '\0') {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  const std::string json = typed_command_json(words, "id");
  require(json.starts_with('{') && to_clean_utf8(json) == json, "a command is an object, in UTF-8");
}

void try_http_address(const std::string& bytes) {
  is_own_host({"127.0.0.1", 8080}, bytes);
  const HttpAddress address = read_http_address(bytes);
  require(address.port >= 0 && address.port <= 65535 && address.url().starts_with("http://"),
          "an address has a port");
}

void try_query_number(const std::string& bytes) {
  const int number = WebRequest{.query = {{"width", bytes}}}.integer("width", 1, 1, 4000);
  require(number >= 1 && number <= 4000, "a number is in its range");
}

}  // namespace

std::vector<Parser> message_parsers() {
  return {
      {"drawing", try_drawing, [] { return Seeds{state_with(full_drawing())}; }},
      {"pattern_order", try_pattern_order, pattern_order_seeds},
      {"pattern_shown", try_pattern_shown,
       [] {
         return Seeds{pattern_shown_json({"left", "12", 3, {1920, 1080}, "No room."})};
       }},
      {"typed_command", try_typed_command,
       [] {
         return Seeds{"fire\nunit=44th\nrolls=2,5,6", "set\nunit=a\nhidden=true\nfigures=9",
                      "tape\nfrom_mm=1,2.5", R"({"command": "undo"})"};
       }},
      {"http_address", try_http_address,
       [] {
         return Seeds{"localhost:8080", "[::1]:*", "*:80", "8080"};
       }},
      {"query_number", try_query_number, [] { return Seeds{"1280"}; }},
  };
}

}  // namespace vedette::test
