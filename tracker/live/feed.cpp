#include "tracker/live/feed.h"

#include <utility>

#include "platform/clock.h"

namespace vedette {

std::vector<std::string> Feed::take_warnings() const {
  std::vector<std::string> fresh;
  for (SourceWarning& warning : std::exchange(*warnings, {})) {
    if (steady_now_s() < warning.steady_s + kSilentCameraS) fresh.push_back(std::move(warning.sentence));
  }
  return fresh;
}

}  // namespace vedette
