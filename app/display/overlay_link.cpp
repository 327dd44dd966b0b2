#include "app/display/overlay_link.h"

#include <thread>

#include <fmt/format.h>

#include "app/terminal/console.h"
#include "app/terminal/stopping.h"
#include "files/json_build.h"
#include "model/error.h"
#include "model/text.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

namespace vedette {
namespace {

std::string beside(const std::string& endpoint) {
  return endpoint.starts_with("tcp://") ? endpoint.substr(0, endpoint.rfind(':')) + ":*"
                                        : endpoint + "-replies";
}

}  // namespace

OverlayLink::OverlayLink(const std::string& publish, const std::string& commands, double patience_s)
    : publisher_(publish),
      listener_(commands.empty() ? beside(publish) : commands),
      patience_s_(patience_s),
      order_{.reply_to = listener_.endpoint()} {}

OverlayLink::~OverlayLink() {
  order_.done = true;
  publisher_.publish_pattern(pattern_order_json(order_));
}

void OverlayLink::choose(const std::string& name) {
  constexpr double kRollCallS = 1;
  const auto has_answered = [&] { return name.empty() ? !processes_.empty() : processes_.contains(name); };
  exchange_until(kRollCallS, [] { return false; });
  if (!has_answered()) {
    tell(fmt::format("Waiting for `vedette overlay{}` to follow {}.", name.empty() ? "" : " --name " + name,
                     publisher_.endpoint()));
    if (exchange_until(patience_s_, has_answered)) exchange_until(kRollCallS, [] { return false; });
  }
  throw_if_interrupted();
  if (processes_.empty()) {
    throw InputError(
        "No overlay answered: start `vedette overlay --display N` on the projector, leave it running, and "
        "try again.");
  }
  std::vector<std::string> names;
  names.reserve(processes_.size());
  for (const auto& [known, processes] : processes_) names.push_back(known);
  if (name.empty() && names.size() > 1) {
    throw InputError(
        fmt::format("There are {} overlays: give --name one of {}.", names.size(), fmt::join(names, ", ")));
  }
  if (!has_answered())
    throw InputError(fmt::format("No overlay is called \"{}\"; {}.", name, suggest(name, names)));
  order_.overlay = name.empty() ? names.front() : name;
  if (processes_[order_.overlay].size() > 1) {
    throw InputError(
        fmt::format("Two overlays are called \"{}\": start each with its own --name.", order_.overlay));
  }
  change_order();
}

std::optional<Vec2> OverlayLink::show(const DotPattern& pattern) {
  if (pattern.serial != order_.pattern.serial) {
    order_.pattern = pattern;
    change_order();
  }
  exchange();
  if (answer_) return answer_->picture_px;
  if (steady_now_s() - ordered_s_ > patience_s_) {
    throw InputError(
        fmt::format("The overlay \"{}\" has stopped answering: start it, and try again.", order_.overlay));
  }
  return std::nullopt;
}

std::string OverlayLink::hand_over(const Projector& projector, const Drawing& table) {
  order_.pattern = {.serial = order_.pattern.serial + 1};
  order_.done = true;
  order_.projector = projector;
  order_.table = table;
  change_order();
  return exchange_until(patience_s_, [&] { return answer_.has_value(); }) ? answer_->problem
                                                                          : "It did not answer.";
}

void OverlayLink::change_order() {
  answer_.reset();
  ordered_s_ = repeat_s_ = steady_now_s();
}

void OverlayLink::exchange() {
  constexpr double kRepeatS = 0.2;  // For an overlay that starts late, and lest the others light up again.
  if (steady_now_s() >= repeat_s_) {
    publisher_.publish_pattern(pattern_order_json(order_));
    repeat_s_ = steady_now_s() + kRepeatS;
  }
  listener_.serve([&](const std::string& request) {
    Json reply = json_object("format", "vedette-reply/1", "ok", true);
    try {
      const PatternShown shown = read_pattern_shown(request);
      processes_[shown.overlay].insert(shown.process);
      if (shown.overlay == order_.overlay && shown.serial == order_.pattern.serial) answer_ = shown;
    } catch (const InputError&) {
      reply["ok"] = false;
      reply["error"] = "A projector is being calibrated; send commands once the game is running.";
    }
    return json_line(reply);
  });
}

bool OverlayLink::exchange_until(double wait_s, const std::function<bool()>& condition) {
  const double until_s = steady_now_s() + wait_s;
  for (exchange(); !condition() && !interrupted() && steady_now_s() < until_s; exchange()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return condition();
}

}  // namespace vedette
