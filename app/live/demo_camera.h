#pragma once

#include "sim/demo_battle.h"
#include "vision/source.h"

namespace vedette {

/// The demo battle as a camera gives it: pictures, and nothing else.
class DemoCamera : public Source {
 public:
  /// Filming in colour takes longer.
  explicit DemoCamera(const Dictionary& dictionary, bool colour = false) : battle_(dictionary, colour) {}

  std::optional<Frame> next() override {
    if (index_ == DemoBattle::kFrameCount) return std::nullopt;
    const cv::Mat picture = battle_.frame(index_);
    Frame frame = picture.channels() == 1 ? Frame{picture} : frame_of(picture);
    frame.index = index_++;
    frame.time_s = frame.index / DemoBattle::kFramesPerSecond;
    return frame;
  }
  bool is_live() const override { return false; }

 private:
  DemoBattle battle_;
  int index_ = 0;
};

}  // namespace vedette
