#include "server/game/players_photograph.h"

#include "report/photos/photographs.h"
#include "store/wall_clock.h"
#include "vision/photograph.h"

namespace vedette {

std::optional<double> taken_utc_s(const Frame& frame) {
  if (!frame.taken) return std::nullopt;
  const double clock_s = frame.taken->clock_s;
  // The zone is asked twice, since summer time goes by the moment in UTC.
  return clock_s - frame.taken->utc_offset_s.value_or(local_offset_s(clock_s - local_offset_s(clock_s)));
}

AddPhotograph photograph_request(std::string file_bytes, const std::string& caption) {
  Frame frame;
  read_photograph_into(std::move(file_bytes), "The photograph", frame);
  const std::optional<double> taken_s = taken_utc_s(frame);
  return {to_base64(jpeg_of(colour_of(frame))), caption, taken_s ? utc_text(*taken_s) : ""};
}

}  // namespace vedette
