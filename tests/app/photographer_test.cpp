#include "app/live/photographer.h"

#include <stdexcept>

#include <gmock/gmock.h>

#include "files/game_file.h"
#include "report/photos/photographs.h"
#include "tests/support/files.h"

namespace vedette {
namespace {

struct LostColours : FrameOriginal {
  cv::Mat colour() const override { throw std::logic_error("faded"); }
};

class Photographing : public testing::Test {
 protected:
  Photographing() { calibration->camera.lens = {.width = 32, .height = 24}; }

  void photograph(double time_s, const std::shared_ptr<FrameOriginal>& original,
                  std::vector<StandPose> stands = {}) {
    const Frame frame{
        .grey = cv::Mat(24, 32, CV_8U, cv::Scalar(120)), .is_photograph = true, .original = original};
    Tracked tracked;
    tracked.poses.time_s = time_s;
    tracked.poses.is_photograph = true;
    tracked.poses.stands = std::move(stands);
    photographer.see({.frame = tracked, .pictures = {CameraPicture{frame, calibration}}});
  }

  test::ScratchFolder folder;
  Scenario scenario = Scenario::load(load_game(test::source_path("datasets/games/the-ford.json")));
  GameRecorder recorder{folder / "game.vedette", scenario};
  Photographer photographer{scenario.game().table, recorder};
  std::shared_ptr<TableCalibration> calibration = std::make_shared<TableCalibration>();
};

TEST_F(Photographing, GoesOnAfterAPhotographThatCannotBeMade) {
  photograph(10, std::make_shared<LostColours>());
  photographer.end_turn(1, 10, false);
  photograph(20, nullptr);
  photographer.end_turn(2, 20, false);

  EXPECT_THROW(photographer.serve(20, true), std::logic_error);
  photographer.serve(20, true);
  const std::vector<RecordedPhotograph> kept = photographs_of(recorder.entries());
  ASSERT_EQ(kept.size(), 1U);
  EXPECT_EQ(kept[0].turn.value_or(0), 2);
}

TEST_F(Photographing, KeepsTheWholeTableOverALaterPictureOfPartOfIt) {
  const auto stand = [](StandState state) { return StandPose{1, {{300, 100}, 90}, 0, state}; };
  // Developing the wrong picture throws.
  photograph(10, nullptr, {stand(StandState::kSeen)});
  photograph(100, std::make_shared<LostColours>(), {stand(StandState::kHeld)});
  photographer.end_turn(0, 100, false);
  photographer.serve(100, true);
  EXPECT_EQ(photographs_of(recorder.entries()).size(), 1U);

  photograph(200, std::make_shared<LostColours>(), {stand(StandState::kLost)});
  photographer.end_turn(1, 200, false);
  EXPECT_THROW(photographer.serve(200, true), std::logic_error) << "a casualty makes a new position";
}

}  // namespace
}  // namespace vedette
