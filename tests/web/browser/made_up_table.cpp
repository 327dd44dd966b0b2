// made_up_table FOLDER: writes the demo's game.json, and three photographs of its last position: table.jpg,
// dark.jpg with the lights out, and casualty.jpg with the stand of marker 1 taken off.

#include <opencv2/imgcodecs.hpp>

#include "model/whole_file.h"
#include "sim/demo_battle.h"
#include "vision/detect.h"
#include "vision/opencv_aruco.h"

int main(int argc, char** argv) {
  using vedette::DemoBattle;
  if (argc != 2) return 2;
  const std::filesystem::path folder = argv[1];
  vedette::write_file(folder / "game.json", DemoBattle::game_file());
  const vedette::Dictionary dictionary = vedette::load_dictionary("4X4_100");
  DemoBattle battle(dictionary, true);
  const cv::Mat first = battle.frame(0).clone();
  cv::Mat last = battle.frame(DemoBattle::kFrameCount - 1);
  if (!cv::imwrite(folder / "table.jpg", last) || !cv::imwrite(folder / "dark.jpg", last / 100)) return 1;

  // Its unit has marched there, so in the first frame that ground is bare.
  cv::Mat grey;
  cv::extractChannel(last, grey, 1);
  const vedette::Vec2 corner_px = vedette::detect_markers(grey, dictionary).at(0).corners_px[0];
  const cv::Rect stand(cvRound(corner_px.x) - 22, cvRound(corner_px.y) - 36, 55, 64);
  first(stand).copyTo(last(stand));
  return cv::imwrite(folder / "casualty.jpg", last) ? 0 : 1;
}
