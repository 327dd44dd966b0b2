#include "app/commands/accuracy_report.h"

#include <fmt/format.h>

#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "calibration/planning/expected_error.h"
#include "model/error.h"
#include "overlay/paint/error_picture.h"

namespace vedette {

void report_accuracy(const Game& game, std::span<const TableCalibration> cameras,
                     const std::filesystem::path& calibration_file) {
  const ErrorMap map = expected_error(game, cameras);
  print_line(map.verdict);
  for (const std::string& advice : map.advice) print_line(advice);
  std::filesystem::path picture = calibration_file;
  picture.replace_filename(calibration_file.stem().string() + "-error.png");
  try {
    write_output(picture, error_picture_png(map), "error-map");
    print_line(fmt::format("{} shows the error all over the table.", picture.string()));
  } catch (const InputError& error) {
    warn(error.what());  // The calibration itself is safe.
  }
}

}  // namespace vedette
