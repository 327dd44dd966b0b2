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

TEST(Photographer, GoesOnAfterAPhotographThatCannotBeMade) {
  const test::ScratchFolder folder;
  const Scenario scenario = Scenario::load(load_game(test::source_path("datasets/games/the-ford.json")));
  GameRecorder recorder(folder / "game.vedette", scenario);
  Photographer photographer(scenario.game().table, recorder);

  const auto calibration = std::make_shared<TableCalibration>();
  calibration->camera.lens = {.width = 32, .height = 24};
  const auto photograph_turn = [&](int turn, const std::shared_ptr<FrameOriginal>& original) {
    const double time_s = 10.0 * turn;
    const Frame frame{
        .grey = cv::Mat(24, 32, CV_8U, cv::Scalar(120)), .is_photograph = true, .original = original};
    Tracked tracked;
    tracked.poses.time_s = time_s;
    tracked.poses.is_photograph = true;
    photographer.see({.frame = tracked, .pictures = {CameraPicture{frame, calibration}}});
    photographer.end_turn(turn, time_s, false);
  };
  photograph_turn(1, std::make_shared<LostColours>());
  photograph_turn(2, nullptr);

  EXPECT_THROW(photographer.serve(20, true), std::logic_error);
  photographer.serve(20, true);
  const std::vector<RecordedPhotograph> kept = photographs_of(recorder.entries());
  ASSERT_EQ(kept.size(), 1U);
  EXPECT_EQ(kept[0].turn.value_or(0), 2);
}

TEST(Photographer, KeepsTheWholeTableOverALaterPictureOfPartOfIt) {
  const test::ScratchFolder folder;
  const Scenario scenario = Scenario::load(load_game(test::source_path("datasets/games/the-ford.json")));
  GameRecorder recorder(folder / "game.vedette", scenario);
  Photographer photographer(scenario.game().table, recorder);

  const auto calibration = std::make_shared<TableCalibration>();
  calibration->camera.lens = {.width = 32, .height = 24};
  // Developing the wrong picture throws.
  const auto photograph = [&](double time_s, StandState state,
                              const std::shared_ptr<FrameOriginal>& original) {
    const Frame frame{
        .grey = cv::Mat(24, 32, CV_8U, cv::Scalar(120)), .is_photograph = true, .original = original};
    Tracked tracked;
    tracked.poses.time_s = time_s;
    tracked.poses.is_photograph = true;
    tracked.poses.stands = {{1, {{300, 100}, 90}, 0, state}};
    photographer.see({.frame = tracked, .pictures = {CameraPicture{frame, calibration}}});
  };
  photograph(10, StandState::kSeen, nullptr);
  photograph(100, StandState::kHeld, std::make_shared<LostColours>());
  photographer.end_turn(0, 100, false);
  photographer.serve(100, true);
  EXPECT_EQ(photographs_of(recorder.entries()).size(), 1U);

  photograph(200, StandState::kLost, std::make_shared<LostColours>());
  photographer.end_turn(1, 200, false);
  EXPECT_THROW(photographer.serve(200, true), std::logic_error) << "a casualty makes a new position";
}

}  // namespace
}  // namespace vedette
