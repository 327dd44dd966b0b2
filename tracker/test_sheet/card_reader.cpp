#include "tracker/test_sheet/card_reader.h"

#include <algorithm>

#include "model/error.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "tracker/looks/hand_held_camera.h"
#include "tracker/rig.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

bool lie_as_printed(const StandPose& left, const StandPose& right, const TestCards& cards) {
  constexpr double kWithinShare = 0.3;  // A page may have been shrunk, and a table's scale mistyped.
  const Vec2 step_mm = right.pose.position_mm - left.pose.position_mm;
  const double printed_mm = 2 * cards.reach_mm();
  return std::ranges::all_of(std::array{&left, &right}, [&](const StandPose* each) {
    const Vec2 expected_mm = right_of(direction(each->pose.heading_deg)) * printed_mm;
    return each->state == StandState::kSeen && distance(step_mm, expected_mm) < kWithinShare * printed_mm;
  });
}

}  // namespace

SeenCards cards_among(std::span<const StandPose> stands, const TestCards& cards) {
  SeenCards seen;
  for (std::size_t card = 0; card < seen.size(); ++card) {
    const StandPose* left = find_stand(stands, cards.markers.at(card)[0]);
    const StandPose* right = find_stand(stands, cards.markers.at(card)[1]);
    if (left == nullptr || right == nullptr || !lie_as_printed(*left, *right, cards)) continue;
    seen.at(card) = {
        (at_height(left->pose.position_mm, left->z_mm) + at_height(right->pose.position_mm, right->z_mm)) *
            0.5,
        std::max(own_sigma_mm(*left), own_sigma_mm(*right)), std::max(left->sigma_scale, right->sigma_scale)};
  }
  return seen;
}

CardReader::CardReader(const Game& game, std::vector<TrackerOptions> cameras)
    : cards_(test_cards_of(game, load_dictionary)),
      game_(with_test_cards(game, cards_)),
      cameras_(std::move(cameras)) {}

CardReader::~CardReader() = default;

void CardReader::see(std::span<const Frame> frames) {
  if (moments_++ == 0) {
    const TrackerOptions& first = cameras_.at(0);
    if (cameras_.size() == 1 && frames[0].is_photograph && !first.calibration && !first.camera_height_mm) {
      hand_held_ = std::make_unique<HandHeldCamera>(game_, first.lens);
    } else {
      rig_ = std::make_unique<Rig>(game_, cameras_);
    }
  }
  if (hand_held_) {
    tracked_ = hand_held_->take(frames[0]).frame.value();
  } else {
    rig_->look(frames, frames[0].time_s);
    tracked_ = rig_->fuse(frames[0].time_s);
  }
}

bool CardReader::has_seen_enough() const {
  constexpr int kToAverage = 15;
  constexpr int kToGiveUp = 60;
  const bool has_all =
      std::ranges::all_of(cards_among(tracked_.poses.stands, cards_),
                          [](const std::optional<SeenCard>& card) { return card.has_value(); });
  return moments_ >= (has_all ? kToAverage : kToGiveUp);
}

SeenCards CardReader::cards() const {
  if (!tracked_.problem.empty()) throw InputError(tracked_.problem);
  return cards_among(tracked_.poses.stands, cards_);
}

}  // namespace vedette
