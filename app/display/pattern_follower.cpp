#include "app/display/pattern_follower.h"

#include <random>
#include <utility>

#include "app/terminal/console.h"
#include "files/projector_file.h"
#include "model/error.h"

namespace vedette {

PatternFollower::PatternFollower(std::string name, std::string following)
    : following_(std::move(following)),
      shown_{.overlay = std::move(name), .process = std::to_string(std::random_device()())} {}

void PatternFollower::take(const std::string& message, Viewer& viewer, double now_s) {
  try {
    const PatternOrder order = read_pattern_order(message);
    const bool is_mine = order.overlay.empty() || order.overlay == shown_.overlay;
    if (order.done) {
      viewer.end_patterns();
    } else {
      viewer.show_pattern(is_mine ? order.pattern : DotPattern(), now_s);
    }
    const std::string endpoint = reply_endpoint(order, following_);
    if (!is_mine || endpoint.empty()) return;
    if (!sender_ || sender_->endpoint() != endpoint) sender_.emplace(endpoint);
    shown_.serial = order.pattern.serial;
    owes_answer_ = true;
    if (order.projector &&
        std::exchange(kept_, projector_text(*order.projector)) != projector_text(*order.projector)) {
      shown_.problem.clear();
      viewer.use_projector(*order.projector, order.table);
    }
  } catch (const InputError& error) {
    if (std::exchange(shown_.problem, error.what()) != error.what()) warn(error.what());
  }
}

void PatternFollower::answer(const Viewer& viewer, double now_s) {
  if (!owes_answer_ || !sender_ || viewer.needs_drawing(now_s)) return;
  owes_answer_ = false;
  shown_.picture_px = viewer.picture_px();
  sender_->send(pattern_shown_json(shown_));
}

}  // namespace vedette
