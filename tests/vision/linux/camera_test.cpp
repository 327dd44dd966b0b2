#include "vision/sources/camera.h"

#include <atomic>
#include <cerrno>
#include <deque>
#include <map>
#include <thread>

#include <linux/videodev2.h>

#include "platform/linux/v4l2_device.h"
#include "tests/support/files.h"
#include "tests/support/waiting.h"
#include "tests/vision/encoded_picture.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A webcam and what it sees. The atomic members may be touched while it is being read.
struct Webcam {
  std::vector<v4l2_pix_format> modes{{64, 48, V4L2_PIX_FMT_YUYV},
                                     {256, 192, V4L2_PIX_FMT_YUYV},
                                     {128, 96, V4L2_PIX_FMT_MJPEG},
                                     {64, 48, V4L2_PIX_FMT_MJPEG}};
  std::optional<v4l2_pix_format> insists_on;
  bool is_busy = false;
  bool hides_its_exposure = false;
  int frames_to_settle = 0;
  std::map<std::uint32_t, int> controls{
      {V4L2_CID_FOCUS_AUTO, 1},
      {V4L2_CID_FOCUS_ABSOLUTE, 35},
      {V4L2_CID_POWER_LINE_FREQUENCY, V4L2_CID_POWER_LINE_FREQUENCY_DISABLED},
      {V4L2_CID_EXPOSURE_AUTO, V4L2_EXPOSURE_APERTURE_PRIORITY}};
  std::atomic<int> level = 100;
  std::atomic<bool> is_plugged_in = true;
  std::atomic<bool> is_silent = false;
  std::atomic<bool> is_damaging = false;
  std::atomic<int> openings = 0;
  std::atomic<int> frames = 0;
  std::atomic<int> focus_locks = 0;
  std::atomic<int> exposure_locks = 0;
  std::atomic<int> locked_focus = 0;
};

/// Stands in for the kernel's driver.
class FakeDriver : public V4l2File {
 public:
  explicit FakeDriver(Webcam& webcam) : webcam_(webcam) { ++webcam_.openings; }

  int control(unsigned long request, void* argument) override {
    if (!webcam_.is_plugged_in) return ENODEV;
    switch (request) {
      case VIDIOC_QUERYCAP:
        static_cast<v4l2_capability*>(argument)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        return 0;
      case VIDIOC_ENUM_FMT:
        return list_format(*static_cast<v4l2_fmtdesc*>(argument));
      case VIDIOC_ENUM_FRAMESIZES:
        return list_size(*static_cast<v4l2_frmsizeenum*>(argument));
      case VIDIOC_S_FMT:
        mode_ = webcam_.insists_on.value_or(static_cast<v4l2_format*>(argument)->fmt.pix);
        static_cast<v4l2_format*>(argument)->fmt.pix = mode_;
        return webcam_.is_busy ? EBUSY : 0;
      case VIDIOC_QUERYCTRL:
        static_cast<v4l2_queryctrl*>(argument)->maximum = 250;
        static_cast<v4l2_queryctrl*>(argument)->step = 5;
        return 0;
      case VIDIOC_G_CTRL:
      case VIDIOC_S_CTRL:
        return use_control(*static_cast<v4l2_control*>(argument), request == VIDIOC_S_CTRL);
      case VIDIOC_QUERYBUF:
      case VIDIOC_QBUF:
      case VIDIOC_DQBUF:
        return use_buffer(*static_cast<v4l2_buffer*>(argument), request);
      default:
        return 0;
    }
  }

  std::span<const std::uint8_t> map(std::size_t offset, std::size_t size) override {
    return std::span(memory_).subspan(offset, size);
  }

  /// Two frames come in each wait, as they do when the reader is slow. The older is black.
  void wait(std::chrono::milliseconds /*longest*/) override {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (webcam_.is_silent) return;
    const bool is_locked = webcam_.controls[V4L2_CID_EXPOSURE_AUTO] == V4L2_EXPOSURE_MANUAL;
    const bool is_hunting = webcam_.frames < webcam_.frames_to_settle && webcam_.frames % 2 == 0;
    const int level = webcam_.level / (is_hunting || (is_locked && webcam_.hides_its_exposure) ? 2 : 1);
    const std::string bytes = picture_of(level);
    fill_buffer(picture_of(0));
    fill_buffer(webcam_.is_damaging ? bytes.substr(0, bytes.size() - 20) : bytes);
    ++webcam_.frames;
  }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 17;

  int list_format(v4l2_fmtdesc& format) const {
    if (format.index >= webcam_.modes.size()) return EINVAL;
    format.pixelformat = webcam_.modes[format.index].pixelformat;
    return 0;
  }

  int list_size(v4l2_frmsizeenum& size) const {
    std::uint32_t index = 0;
    for (const v4l2_pix_format& mode : webcam_.modes) {
      if (mode.pixelformat != size.pixel_format || index++ != size.index) continue;
      size.type = V4L2_FRMSIZE_TYPE_DISCRETE;
      size.discrete = {mode.width, mode.height};
      return 0;
    }
    return EINVAL;
  }

  int use_control(v4l2_control& control, bool is_set) {
    if (!webcam_.controls.contains(control.id)) return EINVAL;
    if (is_set) webcam_.controls[control.id] = control.value;
    if (is_set && control.id == V4L2_CID_FOCUS_AUTO && control.value == 0) ++webcam_.focus_locks;
    if (is_set && control.id == V4L2_CID_EXPOSURE_AUTO && control.value == V4L2_EXPOSURE_MANUAL)
      ++webcam_.exposure_locks;
    if (is_set && control.id == V4L2_CID_FOCUS_ABSOLUTE) webcam_.locked_focus = control.value;
    control.value = webcam_.controls[control.id];
    return 0;
  }

  int use_buffer(v4l2_buffer& buffer, unsigned long request) {
    if (request == VIDIOC_QUERYBUF) {
      buffer.length = kBufferBytes;
      buffer.m.offset = buffer.index * kBufferBytes;
    } else if (request == VIDIOC_QBUF) {
      empty_.push_back(buffer);
    } else if (filled_.empty()) {
      return EAGAIN;
    } else {
      buffer = filled_.front();
      filled_.pop_front();
    }
    return 0;
  }

  std::string picture_of(int level) const {
    if (mode_.pixelformat == V4L2_PIX_FMT_MJPEG)
      return plain_jpeg(level, cv::Size(mode_.width, mode_.height));
    std::string bytes(mode_.bytesperline * mode_.height, '\x80');
    for (std::size_t at = 0; at < bytes.size(); at += 2) bytes[at] = static_cast<char>(level);
    return bytes;
  }

  void fill_buffer(const std::string& bytes) {
    ASSERT_FALSE(empty_.empty()) << "A buffer was not given back.";
    v4l2_buffer& buffer = filled_.emplace_back(empty_.front());
    empty_.pop_front();
    buffer.bytesused = bytes.size();
    std::ranges::copy(bytes, &memory_[buffer.m.offset]);
  }

  Webcam& webcam_;
  v4l2_pix_format mode_{};
  std::vector<std::uint8_t> memory_ = std::vector<std::uint8_t>(4 * kBufferBytes);
  std::deque<v4l2_buffer> empty_;
  std::deque<v4l2_buffer> filled_;
};

class CameraSource : public testing::Test {
 protected:
  std::unique_ptr<CameraDevice> device() {
    return v4l2_device(std::make_unique<FakeDriver>(webcam), "/dev/video0", notes / "controls");
  }

  std::unique_ptr<CameraDevice> started_device() {
    std::unique_ptr<CameraDevice> started = device();
    started->start(started->modes().front());
    return started;
  }

  std::unique_ptr<Source> open(double stall_s = 60) {
    const auto open_fake = [this](const SourceOptions& options) { return read_camera(device(), options); };
    const auto on_warning = [this](const std::string& warning) {
      warnings.push_back(warning);
      if (webcam.is_plugged_in || warning.find("has stopped") == std::string::npos) return;
      webcam.controls = Webcam().controls;  // The user plugs it in again.
      webcam.is_plugged_in = true;
    };
    return read_ahead("Camera 0", open_fake, {.on_warning = on_warning, .stall_s = stall_s});
  }

  Frame first_frame() { return open()->next().value_or(Frame{}); }

  void wait_for_frames(int count) const {
    const int last = webcam.frames + count;
    EXPECT_TRUE(eventually([&] { return webcam.frames >= last; }));
  }

  ScratchFolder notes;
  Webcam webcam;
  std::vector<std::string> warnings;
};

TEST(CameraName, ThatIsNoCameraIsRefused) {
  EXPECT_THAT(input_error_of([] { open_source("9999"); }), HasSubstr("no camera at /dev/video9999"));
  EXPECT_THAT(input_error_of([] { open_source("/dev/null"); }), HasSubstr("is not a camera"));
}

TEST_F(CameraSource, GivesTheLargestMjpegOnceSettledAndLocked) {
  webcam.frames_to_settle = 40;
  const Frame frame = first_frame();
  EXPECT_EQ(frame.grey.size(), cv::Size(128, 96));
  EXPECT_EQ(level_of(frame), 100);
  EXPECT_GT(webcam.frames, 40);
  EXPECT_EQ(webcam.locked_focus, 35);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(CameraSource, LeavesTheControlsAsItFoundThem) {
  for (const int automatic_focus : {1, 0}) {
    webcam.controls[V4L2_CID_FOCUS_AUTO] = automatic_focus;
    const auto before = webcam.controls;
    first_frame();
    EXPECT_EQ(webcam.controls, before);
  }
}

TEST_F(CameraSource, MovesALockedControlAndSetsTheMains) {
  const auto started = started_device();
  CameraControls& controls = started->controls();
  ASSERT_TRUE(controls.lock(CameraControl::kFocus));
  controls.move_to(CameraControl::kFocus, controls.setting(CameraControl::kFocus).value().nearest(999));
  EXPECT_EQ(webcam.locked_focus, 250);
  EXPECT_FALSE(controls.setting(CameraControl::kExposure));
  EXPECT_TRUE(controls.filter_mains(60));
  EXPECT_EQ(webcam.controls[V4L2_CID_POWER_LINE_FREQUENCY], V4L2_CID_POWER_LINE_FREQUENCY_60HZ);
}

TEST_F(CameraSource, PutsTheControlsBackAfterACrashButNotUnderARunningGame) {
  const auto as_found = webcam.controls;
  auto running = started_device();
  running->controls().lock(CameraControl::kFocus);
  running->controls().lock(CameraControl::kExposure);
  running->controls().filter_mains(50);
  const auto in_play = webcam.controls;
  ASSERT_NE(in_play, as_found);
  webcam.is_busy = true;
  EXPECT_THAT(input_error_of([&] { started_device(); }), HasSubstr("is in use"));
  EXPECT_EQ(webcam.controls, in_play);

  // A crash leaves the camera and the disk as they are at this moment.
  std::filesystem::copy(notes / "controls", notes / "at the crash");
  running.reset();
  std::filesystem::copy(notes / "at the crash", notes / "controls");
  webcam.controls = in_play;
  webcam.is_busy = false;
  first_frame();
  EXPECT_EQ(webcam.focus_locks, 2) << "it was not taken for the user's own setting";
  EXPECT_EQ(webcam.controls, as_found);
  EXPECT_TRUE(std::filesystem::is_empty(notes / "controls"));
}

TEST_F(CameraSource, WorksWhereNoNoteCanBeKept) {
  notes.write("controls", "A file is in the folder's way.");
  const auto as_found = webcam.controls;
  EXPECT_EQ(level_of(first_frame()), 100);
  EXPECT_EQ(webcam.controls, as_found);
}

TEST_F(CameraSource, KeepsExposureAutomaticIfLockingSpoilsIt) {
  webcam.hides_its_exposure = true;
  EXPECT_EQ(level_of(first_frame()), 100);
}

TEST_F(CameraSource, LocksNothingInTheDark) {
  webcam.level = 3;
  first_frame();
  EXPECT_EQ(webcam.focus_locks, 0);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("darkness")));
}

TEST_F(CameraSource, TakesAnotherSizeAndFormatThanItAskedFor) {
  webcam.insists_on = {.width = 60, .height = 40, .pixelformat = V4L2_PIX_FMT_YUYV, .bytesperline = 128};
  const Frame frame = first_frame();
  EXPECT_EQ(frame.grey.size(), cv::Size(60, 40));
  EXPECT_EQ(level_of(frame), 100);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("60x40 pixels, not the 128x96"), HasSubstr("not the MJPEG")));
}

TEST_F(CameraSource, GivesASlowConsumerTheNewestFrame) {
  const auto source = open();
  webcam.level = 120;
  wait_for_frames(5);
  EXPECT_EQ(level_of(source->next().value_or(Frame{})), 120);
}

TEST_F(CameraSource, LeavesOutDamagedFrames) {
  const auto source = open();
  webcam.is_damaging = true;
  wait_for_frames(10);
  webcam.level = 120;
  webcam.is_damaging = false;
  EXPECT_EQ(level_of(first_frame_unlike(*source, 100)), 120);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("damaged frames")));
}

TEST_F(CameraSource, GoesOnAndLocksAgainAfterBeingUnplugged) {
  const auto source = open();
  webcam.is_plugged_in = false;
  while (warnings.size() < 2) ASSERT_TRUE(source->next());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("Camera 0 has stopped"), HasSubstr("again")));
  EXPECT_EQ(webcam.focus_locks, 2);
  EXPECT_EQ(webcam.exposure_locks, 2);
}

TEST_F(CameraSource, SaysOnlyOnceWhatEachNewTryFinds) {
  const auto source = open(1);
  webcam.is_damaging = true;
  EXPECT_TRUE(eventually([&] { return webcam.openings >= 3; }));
  wait_for_frames(10);
  webcam.level = 120;
  webcam.is_damaging = false;
  EXPECT_EQ(level_of(first_frame_unlike(*source, 100)), 120);
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("damaged frames")).Times(1));
}

TEST_F(CameraSource, IsRefusedWhenBusySilentOrOfAnUnknownKind) {
  webcam.is_silent = true;
  EXPECT_THAT(input_error_of([&] { open(0.05); }), HasSubstr("Camera 0 gives no pictures"));
  webcam.is_busy = true;
  EXPECT_THAT(input_error_of([&] { open(); }), HasSubstr("is in use"));
  webcam.modes = {{64, 48, V4L2_PIX_FMT_H264}};
  EXPECT_THAT(input_error_of([&] { open(); }), HasSubstr("neither MJPEG nor YUV"));
}

}  // namespace
}  // namespace vedette::test
