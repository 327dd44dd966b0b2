#include "app/live/sighting_sender.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/terminal/console.h"
#include "calibration/calibration_file.h"
#include "model/error.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

namespace vedette {

MarkerMap SightingSender::carry(CameraSightings sightings, double age_s) {
  constexpr double kPatienceS = 1;
  constexpr int kMostUntold = 8;
  // Those about stands come only once each, and may be secret, so they must push no other out.
  const auto is_general = [](const Warning& warning) { return warning.markers.empty(); };
  for (Warning& warning : sightings.warnings) {
    untold_warnings_.push_back(std::move(warning));
    if (std::ranges::count_if(untold_warnings_, is_general) > kMostUntold)
      untold_warnings_.erase(std::ranges::find_if(untold_warnings_, is_general));
  }
  if (!sightings.knock.empty()) untold_knock_ = sightings.knock;
  sightings.warnings = untold_warnings_;
  sightings.knock = untold_knock_;
  const bool is_news = sightings.stands != told_.stands || sightings.lifted != told_.lifted ||
                       !sightings.knock.empty() || !sightings.warnings.empty();
  if (steady_now_s() < next_s_ && !(is_news && answering_)) return {};

  const std::optional<std::string> answer =
      requester_.ask(sightings_json(sightings, sightings.captured_s + age_s), kPatienceS);
  next_s_ = steady_now_s() + (answer ? kHeartbeatS : kPatienceS);
  if (answer && !(answering_ && ever_answered_))
    tell(fmt::format("Sending to the game on {}.", requester_.endpoint()));
  if (!answer && answering_ && !interrupted()) warn(silence());
  answering_ = answer.has_value();
  if (!answer) return {};
  ever_answered_ = true;
  untold_warnings_.clear();
  untold_knock_.clear();
  told_ = std::move(sightings);
  const JsonNode reply = JsonNode::parse(*answer, "The game's reply");
  if (!reply.at("ok").boolean()) throw InputError(reply.at("error").text());
  return read_marker_map(reply.items_of("table_markers"));
}

void SightingSender::finish() const {
  if (!ever_answered_) throw InputError(silence());
  if (!told_.problem.empty()) throw InputError(told_.problem);
}

std::string SightingSender::silence() const {
  return fmt::format("No game answers on {}; start `vedette run remote` with --commands.",
                     requester_.endpoint());
}

}  // namespace vedette
