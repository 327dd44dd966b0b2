#include "tracker/fusion.h"

#include "tests/support/files.h"
#include "tests/tracker/heap.h"

namespace vedette {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

StandSighting at(double x_mm, double sigma_mm = 0.2, StandState state = StandState::kSeen) {
  const double variance = sigma_mm * sigma_mm;
  return {{1, {{x_mm, 500}, 90}, 0, state, sigma_mm, 0.3}, {variance, 0, 0, 0, variance, 0, 0, 0, 0.09}};
}

/// One stand, under the cameras "east" and "west".
class TwoCameras : public testing::Test {
 protected:
  const Tracked& hear(std::vector<StandSighting> east, std::vector<StandSighting> west,
                      double after_s = 0.1) {
    time_s += after_s;
    fusion.hear({.camera = "east", .captured_s = time_s, .stands = std::move(east)});
    fusion.hear({.camera = "west", .captured_s = time_s, .stands = std::move(west)});
    return fusion.fuse(time_s);
  }
  StandPose stand(std::vector<StandSighting> east, std::vector<StandSighting> west) {
    return hear(std::move(east), std::move(west)).poses.stands.at(0);
  }

  Fusion fusion{{.units = {{.stands = {{.marker = 1}}}}}};
  double time_s = 0;
};

TEST_F(TwoCameras, AreWeighedByTheirCovariance) {
  const StandPose fused = stand({at(100, 0.1)}, {at(101, 0.2)});
  EXPECT_NEAR(fused.pose.position_mm.x, 100.2, 1e-9);
  EXPECT_NEAR(fused.sigma_mm, 1 / std::sqrt(125), 1e-9);

  StandSighting sure_of_x = at(100);
  StandSighting sure_of_y = at(102);
  sure_of_x.covariance[4] = sure_of_y.covariance[0] = 400;
  sure_of_x.stand.pose.heading_deg = 359.5;
  sure_of_y.stand.pose = {{102, 503}, 0.7};
  const Pose crossed = stand({sure_of_x}, {sure_of_y}).pose;
  EXPECT_LT(distance(crossed.position_mm, {100, 503}), 0.001);
  EXPECT_NEAR(crossed.heading_deg, 0.1, 1e-9);
}

TEST_F(TwoCameras, AHandOverOneViewDoesNotShiftTheStand) {
  const StandPose both = stand({at(100)}, {at(101)});
  EXPECT_EQ(stand({at(100, 0.2, StandState::kHeld)}, {at(101)}), both);
  EXPECT_EQ(stand({at(100)}, {at(101)}), both);
  const StandPose hidden = stand({at(100, 0.2, StandState::kHeld)}, {at(101, 0.2, StandState::kHeld)});
  EXPECT_EQ(hidden.pose, both.pose);
  EXPECT_EQ(hidden.state, StandState::kHeld);
}

TEST_F(TwoCameras, AStandIsLostOnlyWhereItLastWas) {
  stand({at(100)}, {});
  EXPECT_EQ(stand({at(100, 0.2, StandState::kLost)}, {at(2000)}).pose.position_mm.x, 2000);
  EXPECT_EQ(stand({at(100, 0.2, StandState::kLost)}, {at(2000, 0.2, StandState::kHeld)}).state,
            StandState::kHeld);
  EXPECT_EQ(stand({at(100, 0.2, StandState::kHeld)}, {at(2000, 0.2, StandState::kLost)}).state,
            StandState::kLost);
}

TEST_F(TwoCameras, ASecondCopyInTheOtherViewIsNamedAndNotFollowed) {
  stand({at(100)}, {});
  EXPECT_EQ(stand({at(100)}, {at(2000, 0.01)}).pose.position_mm.x, 100);
  EXPECT_THAT(sentences_of(hear({at(100)}, {at(2000)}, 11).warnings),
              ElementsAre(HasSubstr("Marker 1 is on the table twice")));
  EXPECT_THAT(hear({at(100)}, {at(2000)}).warnings, IsEmpty());
}

TEST_F(TwoCameras, ThatGoOnDisagreeingAreNamed) {
  EXPECT_THAT(hear({at(100)}, {at(106)}).warnings, IsEmpty());
  EXPECT_THAT(sentences_of(hear({at(100)}, {at(106)}, 11).warnings),
              ElementsAre(HasSubstr("east and west disagree by 6 mm")));
}

TEST_F(TwoCameras, OneThatFallsSilentHasItsStandsHeldWhilePlayGoesOn) {
  stand({at(100)}, {});
  fusion.hear({.camera = "west", .captured_s = 5});
  const Tracked& tracked = fusion.fuse(5);
  EXPECT_EQ(tracked.poses.stands.at(0).state, StandState::kHeld);
  EXPECT_EQ(tracked.problem, "");
  EXPECT_THAT(sentences_of(tracked.warnings), ElementsAre(HasSubstr("Camera east: Nothing is coming")));
  EXPECT_THAT(sentences_of(hear({at(100)}, {}, 6).warnings), ElementsAre(HasSubstr("is back")));
}

TEST_F(TwoCameras, ThatBothFallSilentAreNotSaidNeverToHaveFoundTheTable) {
  stand({at(100)}, {});
  EXPECT_THAT(fusion.fuse(5).problem, HasSubstr("Camera east: Nothing is coming"));
}

TEST_F(TwoCameras, AMarkerOfNoStandIsPassedOver) {
  StandSighting stray = at(100);
  stray.stand.marker = 77;
  EXPECT_THAT(hear({stray}, {}).poses.stands, IsEmpty());
}

TEST_F(TwoCameras, ThatQuarrelAndFallSilentAllEveningTakeNoMoreMemory) {
  const auto quarrel = [&](int minutes) {
    for (int minute = 0; minute < minutes; ++minute) {
      for (int step = 0; step < 3; ++step) hear({at(100)}, {at(106.0 + minute % 60)}, 15);
      fusion.hear({.camera = "west", .captured_s = time_s += 15, .problem = "Dark.", .knock = "Knocked."});
      fusion.fuse(time_s);
    }
  };
  quarrel(60);
  const long before = test::bytes_in_use();
  quarrel(360);
  EXPECT_LE(test::bytes_in_use(), before + 256);
}

TEST(SightingsMessage, ReadsBackOnAnotherClock) {
  const CameraSightings sent{.camera = "north \"end\"",
                             .frame = 7,
                             .captured_s = 9000,
                             .stands = {at(100)},
                             .survey = {{.id = 92, .pose = {{-5, 6}, 7}}},
                             .warnings = {{"Dim."}, {"Too small.", {7, 8}, "Sizes"}},
                             .knock = "Knocked."};
  const CameraSightings read = read_sightings(JsonNode::parse(sightings_json(sent, 9000.25), "message"), 12);
  EXPECT_EQ(read.camera, sent.camera);
  EXPECT_EQ(read.captured_s, 11.75);
  EXPECT_EQ(read.stands, sent.stands);
  EXPECT_EQ(read.survey.at(0).pose, sent.survey[0].pose);
  EXPECT_EQ(read.warnings, sent.warnings);
  EXPECT_EQ(read.knock, sent.knock);
}

TEST(SightingsMessage, WithAMisspeltKeyIsRefusedButMayHaveOthers) {
  const std::string sound = sightings_json({.camera = "north", .stands = {at(100)}}, 0);
  const auto read_with = [&](const std::string& key, const std::string& instead) {
    std::string message = sound;
    message.replace(message.find(key), key.size(), instead);
    return read_sightings(JsonNode::parse(message, "message"), 0);
  };
  EXPECT_THAT(test::input_error_of([&] { read_with("warnings", "warning"); }),
              HasSubstr("write \"warnings\""));
  EXPECT_THAT(test::input_error_of([&] { read_with("weight", "weigt"); }), HasSubstr("write \"weight\""));
  EXPECT_EQ(read_with("knock", "battery").camera, "north");
  EXPECT_EQ(read_with("weight", "battery").stands.at(0).weight, 1);
}

TEST(SightingsMessage, WithAnImpossibleCovarianceIsRefused) {
  for (const int entry : {0, 1, 8}) {
    CameraSightings sent{.camera = "north", .stands = {at(100)}};
    sent.stands[0].covariance[entry] = -1;
    EXPECT_THAT(
        test::input_error_of([&] { read_sightings(JsonNode::parse(sightings_json(sent, 0), "message"), 0); }),
        HasSubstr("no covariance"));
  }
}

}  // namespace
}  // namespace vedette
