// made_up_table FOLDER: writes the demo's game.json, and table.jpg, a photograph of its last position.

#include <opencv2/imgcodecs.hpp>

#include "datasets/demo_battle.h"
#include "model/files.h"
#include "vision/opencv_aruco.h"

int main(int argc, char** argv) {
  using vedette::DemoBattle;
  if (argc != 2) return 2;
  const std::filesystem::path folder = argv[1];
  vedette::write_file(folder / "game.json", DemoBattle::game_file());
  DemoBattle battle(vedette::load_dictionary("4X4_100"), true);
  return cv::imwrite(folder / "table.jpg", battle.frame(DemoBattle::kFrameCount - 1)) ? 0 : 1;
}
