#include "app/live/open_feed.h"

#include <utility>

#include "app/terminal/console.h"
#include "app/terminal/stopping.h"
#include "model/error.h"
#include "platform/clock.h"
#include "vision/sources/stream_url.h"

namespace vedette {

Feed open_feed(const std::string& name, TrackerOptions options, double patience_s) {
  constexpr std::size_t kMostWarnings = 8;
  if (is_live_phone(name))
    throw InputError("A phone can stream only to `vedette run` with --http, or to `vedette setup`.");
  Feed feed{.options = std::move(options), .label = {.source = name}};
  const auto should_stop = [stopped = feed.stopped] { return *stopped || interrupted(); };
  const auto on_warning = [warnings = feed.warnings](const std::string& sentence) {
    warn(sentence);
    if (warnings->size() == kMostWarnings) warnings->erase(warnings->begin());
    warnings->push_back({sentence, steady_now_s()});
  };
  try {
    feed.source = open_source(name, {.should_stop = should_stop,
                                     .on_warning = on_warning,
                                     .patience_s = patience_s,
                                     .on_mode = log_quietly});
    log_quietly("Opened " +
                (stream_urls_for(name).empty() ? name : url_to_show(stream_urls_for(name).back())));
  } catch (const InputError&) {
    if (!interrupted()) throw;  // Else it was only given no time to answer.
  }
  throw_if_interrupted();
  return feed;
}

Feed open_lasting_feed(const std::string& name, TrackerOptions options) {
  return open_feed(name, std::move(options));
}

}  // namespace vedette
