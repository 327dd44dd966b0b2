#include "vision/source.h"

#include <utility>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include "model/error.h"

namespace vedette {
namespace {

class PhotographSource : public Source {
 public:
  explicit PhotographSource(const std::string& name) : frame_(Frame{load_grey(name), 0, 0, true}) {}
  std::optional<Frame> next() override { return std::exchange(frame_, std::nullopt); }
  bool is_live() const override { return false; }

 private:
  std::optional<Frame> frame_;
};

class VideoSource : public Source {
 public:
  explicit VideoSource(const std::string& name) : capture_(name, cv::CAP_FFMPEG) {
    if (!capture_.isOpened()) throw InputError(fmt::format("Cannot open {}: check its name.", name));
  }
  std::optional<Frame> next() override {
    if (!capture_.read(colour_)) return std::nullopt;
    Frame frame{{}, index_, index_ / capture_.get(cv::CAP_PROP_FPS), false};
    cv::cvtColor(colour_, frame.grey, cv::COLOR_BGR2GRAY);
    ++index_;
    return frame;
  }
  bool is_live() const override { return false; }

 private:
  cv::VideoCapture capture_;
  cv::Mat colour_;
  int index_ = 0;
};

}  // namespace

cv::Mat load_grey(const std::filesystem::path& path) {
  cv::Mat grey = cv::imread(path.string(), cv::IMREAD_GRAYSCALE);
  if (grey.empty()) throw InputError(fmt::format("{} is not a picture: give a JPEG or PNG.", path.string()));
  return grey;
}

std::unique_ptr<Source> open_source(const std::string& name, const SourceOptions& /*options*/) {
  if (cv::haveImageReader(name)) return std::make_unique<PhotographSource>(name);
  return std::make_unique<VideoSource>(name);
}

}  // namespace vedette
