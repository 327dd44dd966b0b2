#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <opencv2/imgcodecs.hpp>

#include "files/json_node.h"
#include "sim/demo_battle.h"
#include "tests/support/waiting.h"
#include "vision/opencv_aruco.h"

namespace vedette::test {

inline constexpr const char* kPatienceS = "300";

/// The events of one kind in a recording.
inline std::vector<JsonNode> recorded(const std::filesystem::path& recording, const std::string& kind) {
  const Finished replay = run_vedette({"replay", recording, "--json"});
  EXPECT_EQ(replay.status, 0) << replay.err;
  std::vector<JsonNode> events;
  std::istringstream lines(replay.out);
  for (std::string line; std::getline(lines, line);) {
    JsonNode event = JsonNode::parse(line, "replay");
    if (event.at("event").text() == kind) events.push_back(std::move(event));
  }
  return events;
}

/// A photograph of the demo battle, and endpoints that no other test can take.
class StillGame : public testing::Test {
 protected:
  std::vector<std::string> run_words(const std::vector<std::string>& more = {}) {
    if (!std::filesystem::exists(frame)) {
      cv::imwrite(frame, DemoBattle(load_dictionary("4X4_100")).frame(DemoBattle::kFrameCount - 1));
    }
    std::vector<std::string> words{"run", frame, "--game", game, "--headless", "--publish", states};
    words.insert(words.end(), more.begin(), more.end());
    return vedette_with(words);
  }

  Finished send(std::vector<std::string> words) const {
    words.insert(words.begin(), {"send", "--to", commands, "--wait", kPatienceS});
    return run_vedette(words);
  }

  std::vector<std::string> snapshot_words() const {
    return vedette_with({"overlay", "--connect", states, "--output", picture, "--wait", kPatienceS});
  }

  ScratchFolder folder;
  std::filesystem::path game = folder.write("game.json", DemoBattle::game_file());
  std::filesystem::path frame = folder / "frame.png";
  std::filesystem::path recording = folder / "game.vedette";
  std::filesystem::path picture = folder / "overlay.png";
  std::string states = "ipc://" + (folder / "states").string();
  std::string commands = "ipc://" + (folder / "commands").string();
};

}  // namespace vedette::test
