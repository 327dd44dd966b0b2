#include "server/game/frame_route.h"

#include <utility>

#include "model/error.h"
#include "platform/clock.h"
#include "store/wall_clock.h"
#include "vision/photograph.h"

namespace vedette {

WebReply FrameRoute::take(const std::string& file, RecentMoments& moments,
                          const std::function<WebReply(const CameraReport&)>& hand_on) {
  if (!rate_.allows("", steady_now_s()))
    return refusal(429, "Pictures are coming faster than two a second; wait a moment, and send it again.");
  return thread_.ask([&] {
    Frame frame{.index = photographs_++, .time_s = clock_s_()};
    read_photograph_into(file, "That file", frame);
    return hand_on(look_at(frame, moments));
  });
}

CameraReport FrameRoute::look_at(const Frame& frame, RecentMoments& moments) {
  TableMoment moment{.utc_s = utc_now_s(), .pictures = {{"1", frame, lens_}}};
  CameraReport report;
  try {
    report = camera_.take(frame);
  } catch (const InputError& error) {
    moment.problem = error.what();
    moments.add(Watching::kHandHeld, std::move(moment));
    throw;
  }
  if (const std::shared_ptr<const TableCalibration> placed = camera_.calibration_of(frame.index)) {
    const auto calibration = std::make_shared<TableCalibration>(*placed);
    calibration->table_markers = report.table_markers;
    moment.pictures[0].calibration = calibration;
    moment.pictures[0].sees_table = true;
  }
  moment.stands = report.frame->poses.stands;
  moment.problem = report.frame->problem;
  moments.add(Watching::kHandHeld, std::move(moment));
  return report;
}

}  // namespace vedette
