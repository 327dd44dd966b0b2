#include "wire/pattern_message.h"

#include "files/json_build.h"
#include "files/projector_file.h"
#include "model/rounding.h"
#include "wire/broadcast.h"
#include "wire/drawing_json.h"

namespace vedette {
namespace {

constexpr std::string_view kShownFormat = "vedette-shown/1";
constexpr int kLastSerial = 1000000;
constexpr double kMostDots = 10000;

JsonNode parse_message(std::string_view message, std::string_view format) {
  JsonNode root = JsonNode::parse(message, "A calibration message");
  root.at("format").choice(std::vector{std::string(format)});
  return root;
}

}  // namespace

Json pattern_order_json(const PatternOrder& order) {
  const auto share = [](double value) { return rounded_to(value, 1e6); };
  const auto dot_json = [&](Vec2 dot) { return Json{share(dot.x), share(dot.y)}; };
  Json json = json_object("overlay", order.overlay, "reply_to", order.reply_to, "serial",
                          order.pattern.serial, "radius", share(order.pattern.radius), "dots",
                          json_array(order.pattern.dots, dot_json), "done", order.done);
  if (order.projector) {
    add_members(json, "projector", projector_json(*order.projector), "state",
                json_object("format", kStateFormat, "draw", drawing_json(order.table)));
  }
  return json;
}

PatternOrder read_pattern_order(std::string_view message) {
  const JsonNode root = parse_message(message, kPatternFormat);
  PatternOrder order{
      .overlay = root.text_or("overlay", ""),
      .reply_to = root.text_or("reply_to", ""),
      .pattern = {root.at("serial").integer(0, kLastSerial), root.number_or("radius", 0, 0, 1)},
      .done = root.boolean_or("done", false)};
  for (const JsonNode& dot : root.items_of("dots")) order.pattern.dots.push_back(dot.point());
  const auto dots = static_cast<double>(order.pattern.dots.size());
  if (dots > kMostDots || dots * order.pattern.radius * order.pattern.radius > 1) {
    root.fail("it has more dots than a picture has room for; calibrate with `vedette calibrate projector`");
  }
  if (const JsonNode* projector = root.find("projector")) order.projector = read_projector(*projector);
  if (const JsonNode* state = root.find("state")) order.table = read_state_drawing(state->dump());
  return order;
}

std::string pattern_shown_json(const PatternShown& shown) {
  return json_line(json_object("format", kShownFormat, "overlay", shown.overlay, "process", shown.process,
                               "serial", shown.serial, "width", std::lround(shown.picture_px.x), "height",
                               std::lround(shown.picture_px.y), "problem", shown.problem));
}

PatternShown read_pattern_shown(std::string_view message) {
  const JsonNode root = parse_message(message, kShownFormat);
  return {root.at("overlay").text(),
          root.text_or("process", ""),
          root.at("serial").integer(0, kLastSerial),
          {root.at("width").number(16, 32768), root.at("height").number(16, 32768)},
          root.text_or("problem", "")};
}

std::string reply_endpoint(const PatternOrder& order, const std::string& following) {
  if (order.reply_to.starts_with("ipc://") && following.starts_with("ipc://")) return order.reply_to;
  if (!order.reply_to.starts_with("tcp://") || !following.starts_with("tcp://")) return "";
  return following.substr(0, following.rfind(':')) + order.reply_to.substr(order.reply_to.rfind(':'));
}

}  // namespace vedette
