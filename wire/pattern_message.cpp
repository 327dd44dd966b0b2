#include "wire/pattern_message.h"

#include <fmt/format.h>

#include "files/json_text.h"
#include "files/projector_file.h"
#include "wire/broadcast.h"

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

std::string pattern_order_json(const PatternOrder& order) {
  std::vector<std::string> dots;
  dots.reserve(order.pattern.dots.size());
  for (const Vec2 dot : order.pattern.dots) dots.push_back(fmt::format("[{:.6f},{:.6f}]", dot.x, dot.y));
  JsonObject object;
  object.text("overlay", order.overlay)
      .text("reply_to", order.reply_to)
      .json("serial", std::to_string(order.pattern.serial))
      .json("radius", fmt::format("{:.6f}", order.pattern.radius))
      .json("dots", json_list(dots))
      .boolean("done", order.done);
  if (order.projector) {
    object.json("projector", projector_text(*order.projector))
        .json("state",
              JsonObject().text("format", kStateFormat).json("draw", drawing_json(order.table)).dump());
  }
  return object.dump();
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
  return JsonObject()
      .text("format", kShownFormat)
      .text("overlay", shown.overlay)
      .text("process", shown.process)
      .json("serial", std::to_string(shown.serial))
      .number("width", shown.picture_px.x)
      .number("height", shown.picture_px.y)
      .text("problem", shown.problem)
      .dump();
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
