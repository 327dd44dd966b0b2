#include "platform/linux/v4l2_device.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <set>

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "model/error.h"
#include "platform/camera_formats.h"
#include "platform/linux/v4l2_controls.h"
#include "platform/system.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

constexpr v4l2_buf_type kCapture = V4L2_BUF_TYPE_VIDEO_CAPTURE;

InputError camera_error(const std::string& path, int error) {
  const auto sentence = [&]() -> std::string {
    if (error == ENOENT || error == ENODEV || error == ENXIO) {
      return fmt::format("There is no camera at {}: plug it in, or try another number, such as 0 or 2.",
                         path);
    }
    if (error == EACCES)
      return fmt::format("You may not use the camera {}: join the group \"video\" and log in again.", path);
    if (error == EBUSY)
      return fmt::format("The camera {} is in use: close the other program that has it.", path);
    return fmt::format("The camera {} failed ({}): plug it in again, into a USB port of its own.", path,
                       std::generic_category().message(error));
  };
  return InputError{sentence()};
}

class KernelFile : public V4l2File {
 public:
  explicit KernelFile(const std::string& path)
      : descriptor_(open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)) {
    if (descriptor_ < 0) throw camera_error(path, errno);
  }
  ~KernelFile() override {
    for (const std::span<std::uint8_t> mapping : mappings_) munmap(mapping.data(), mapping.size());
    close(descriptor_);
  }
  KernelFile(const KernelFile&) = delete;
  KernelFile& operator=(const KernelFile&) = delete;

  int control(unsigned long request, void* argument) override {
    while (ioctl(descriptor_, request, argument) < 0) {
      if (errno != EINTR) return errno;
    }
    return 0;
  }
  std::span<const std::uint8_t> map(std::size_t offset, std::size_t size) override {
    void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor_, static_cast<off_t>(offset));
    if (start == MAP_FAILED) return {};  // NOLINT(performance-no-int-to-ptr): the system's macro.
    return mappings_.emplace_back(static_cast<std::uint8_t*>(start), size);
  }
  void wait(std::chrono::milliseconds longest) override {
    pollfd request{descriptor_, POLLIN, 0};
    poll(&request, 1, static_cast<int>(longest.count()));
  }

 private:
  int descriptor_;
  std::vector<std::span<std::uint8_t>> mappings_;
};

class V4l2Device : public CameraDevice {
 public:
  V4l2Device(std::unique_ptr<V4l2File> file, std::string path, const fs::path& notes_folder)
      : file_(std::move(file)), path_(std::move(path)), note_(notes_folder / fs::path(path_).filename()) {
    v4l2_capability abilities{};
    file_->control(VIDIOC_QUERYCAP, &abilities);
    const bool per_device = (abilities.capabilities & V4L2_CAP_DEVICE_CAPS) != 0;
    constexpr std::uint32_t kNeeded = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
    if (((per_device ? abilities.device_caps : abilities.capabilities) & kNeeded) != kNeeded) {
      throw InputError(fmt::format(
          "{} is not a camera that gives pictures: try another number; cameras are usually 0, 2 and 4.",
          path_));
    }
  }

  std::vector<CameraMode> modes() override {
    std::vector<CameraMode> modes;
    for (v4l2_fmtdesc format{.type = kCapture}; file_->control(VIDIOC_ENUM_FMT, &format) == 0;
         ++format.index) {
      v4l2_frmsizeenum size{.pixel_format = format.pixelformat};
      for (; file_->control(VIDIOC_ENUM_FRAMESIZES, &size) == 0; ++size.index) {
        modes.push_back(
            size.type == V4L2_FRMSIZE_TYPE_DISCRETE
                ? camera_mode_of(format.pixelformat, size.discrete.width, size.discrete.height)
                : camera_mode_of(format.pixelformat, size.stepwise.max_width, size.stepwise.max_height));
      }
      // A driver that lists no sizes grants the nearest that it has.
      if (size.index == 0) modes.push_back(camera_mode_of(format.pixelformat, 4096, 2160));
    }
    return modes;
  }

  CameraMode start(const CameraMode& wanted) override {
    v4l2_format format{.type = kCapture};
    v4l2_pix_format& picture = format.fmt.pix;
    picture.width = wanted.width;
    picture.height = wanted.height;
    picture.pixelformat = wanted.native_format;
    require(VIDIOC_S_FMT, &format);
    CameraMode granted = camera_mode_of(picture.pixelformat, picture.width, picture.height);
    granted.row_bytes = static_cast<int>(picture.bytesperline);

    v4l2_streamparm pace{.type = kCapture};
    pace.parm.capture.timeperframe = {1, 30};
    file_->control(VIDIOC_S_PARM, &pace);  // Any rate will do if it cannot be set.
    queue_buffers();
    v4l2_buf_type type = kCapture;
    require(VIDIOC_STREAMON, &type);
    controls_.emplace(*file_, note_);
    return granted;
  }

  std::span<const std::uint8_t> newest_frame(std::chrono::milliseconds longest_wait) override {
    give_back();
    file_->wait(longest_wait);
    for (std::size_t taken = 0; taken < buffers_.size(); ++taken) {
      v4l2_buffer buffer{.type = kCapture, .memory = V4L2_MEMORY_MMAP};
      const int error = file_->control(VIDIOC_DQBUF, &buffer);
      if (error == EAGAIN) break;
      if (error != 0) throw camera_error(path_, error);
      give_back();
      held_ = buffer;
    }
    if (!held_ || (held_->flags & V4L2_BUF_FLAG_ERROR) != 0) return {};
    const std::span<const std::uint8_t> bytes = buffers_.at(held_->index);
    return bytes.first(std::min<std::size_t>(held_->bytesused, bytes.size()));
  }

  CameraControls& controls() override { return controls_.value(); }

 private:
  void require(unsigned long request, void* argument) {
    if (const int error = file_->control(request, argument); error != 0) throw camera_error(path_, error);
  }

  void queue_buffers() {
    v4l2_requestbuffers request{.count = 4, .type = kCapture, .memory = V4L2_MEMORY_MMAP};
    require(VIDIOC_REQBUFS, &request);
    for (std::uint32_t index = 0; index < request.count; ++index) {
      v4l2_buffer buffer{.index = index, .type = kCapture, .memory = V4L2_MEMORY_MMAP};
      require(VIDIOC_QUERYBUF, &buffer);
      buffers_.push_back(file_->map(buffer.m.offset, buffer.length));
      if (buffers_.back().empty()) throw camera_error(path_, ENOMEM);
      require(VIDIOC_QBUF, &buffer);
    }
  }

  void give_back() {
    if (held_) require(VIDIOC_QBUF, &*held_);
    held_.reset();
  }

  std::unique_ptr<V4l2File> file_;
  std::string path_;
  fs::path note_;
  std::vector<std::span<const std::uint8_t>> buffers_;
  std::optional<v4l2_buffer> held_;
  std::optional<V4l2Controls> controls_;
};

/// Empty if there is no such file.
std::string first_line(const fs::path& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  return line;
}

}  // namespace

std::vector<PluggedCamera> plugged_cameras() {
  std::error_code ignored;
  const std::set<fs::path> devices(fs::directory_iterator("/sys/class/video4linux", ignored), {});
  std::vector<PluggedCamera> cameras;
  for (const fs::path& device : devices) {
    // A webcam's further devices carry no pictures.
    if (first_line(device / "index") != "0") continue;
    cameras.push_back({lasting_camera_path("/dev" / device.filename()), first_line(device / "name")});
  }
  return cameras;
}

bool names_camera(const std::string& name) {
  std::error_code ignored;
  if (fs::exists(name, ignored)) return fs::is_character_file(name, ignored);
  return is_camera_index(name) || name.starts_with("/dev/video") || name.starts_with("/dev/v4l/");
}

std::string lasting_camera_path(const std::string& name) {
  std::string path = is_camera_index(name) ? "/dev/video" + name : name;
  std::error_code ignored;
  const fs::path device = fs::weakly_canonical(path, ignored);
  for (const fs::directory_entry& link : fs::directory_iterator("/dev/v4l/by-id", ignored)) {
    if (fs::weakly_canonical(link, ignored) == device) return link.path();
  }
  return path;
}

std::unique_ptr<CameraDevice> v4l2_device(std::unique_ptr<V4l2File> file, const std::string& path,
                                          const fs::path& notes_folder) {
  return std::make_unique<V4l2Device>(std::move(file), path, notes_folder);
}

std::unique_ptr<CameraDevice> open_camera_device(const std::string& path) {
  return v4l2_device(std::make_unique<KernelFile>(path), path, settings_folder() / "changed-controls");
}

}  // namespace vedette
