#include "app/tracking_arguments.h"

#include "calibration/calibration_file.h"
#include "model/error.h"
#include "model/lens_file.h"

namespace vedette {

void TrackingArguments::add_camera_to(CommandLine& command) {
  command
      .required("SOURCE", &source,
                "A camera (0, /dev/video0), a stream URL, a video, a photograph or a folder of photographs")
      .required("--game", &game, "The game file")
      .optional("--lens", &lens, "A file from `calibrate lens`; without one the lens is estimated")
      .optional("--camera-height", &camera_height_mm,
                "Millimetres from the cloth up to the lens; helps on hills when there is no lens file");
}

void TrackingArguments::add_to(CommandLine& command) {
  add_camera_to(command);
  command
      .optional("--calibration", &calibration,
                "A file from `calibrate table`; without one the table markers are used")
      .optional("--stages", &stages,
                "A folder for a picture of each stage of each frame, to trace a missed marker");
}

TrackerOptions TrackingArguments::tracker_options() const {
  if (camera_height_mm && !(*camera_height_mm >= 200 && *camera_height_mm <= 20000)) {
    throw InputError("--camera-height is in millimetres: give a number from 200 to 20000, such as 1500.");
  }
  TrackerOptions options{.camera_height_mm = camera_height_mm, .stages_folder = stages};
  if (!lens.empty()) options.lens = load_lens(lens);
  if (!calibration.empty()) options.calibration = load_calibration(calibration);
  return options;
}

std::vector<Feed> TrackingArguments::open_feeds(const SourceOptions& options) const {
  std::vector<Feed> feeds(1);
  feeds[0].options = tracker_options();
  feeds[0].source = open_source(source, options);
  return feeds;
}

}  // namespace vedette
