#pragma once

#include <csignal>
#include <sstream>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "model/whole_file.h"
#include "tests/support/waiting.h"

namespace vedette::test {

/// One display under Xvfb, with a settings folder of its own.
class VirtualDesktop {
 public:
  explicit VirtualDesktop(cv::Size size) : size_(size) {
    EXPECT_TRUE(eventually([&] {
      std::istringstream lines(server_.err());
      while (std::getline(lines, number_)) {
        if (!number_.empty() && number_.find_first_not_of("0123456789") == std::string::npos) return true;
      }
      return false;
    }));
  }
  ~VirtualDesktop() {
    server_.signal(SIGTERM);
    server_.wait();
  }
  VirtualDesktop(const VirtualDesktop&) = delete;
  VirtualDesktop& operator=(const VirtualDesktop&) = delete;

  /// The words that run `vedette` here.
  std::vector<std::string> vedette_with(std::vector<std::string> arguments) const {
    std::vector<std::string> words = test::vedette_with(std::move(arguments));
    words.insert(words.begin(), {"env", "DISPLAY=:" + number_, "SDL_VIDEODRIVER=x11",
                                 "XDG_CONFIG_HOME=" + folder_.path().string()});
    return words;
  }

  /// In blue, green and red.
  cv::Mat screenshot() const {
    std::string bytes = read_file(folder_ / "Xvfb_screen0", "screen");
    cv::Mat shown(size_, CV_8UC3);
    cv::mixChannels(cv::Mat(size_, CV_8UC4, &bytes[bytes.size() - std::size_t{4} * size_.area()]), shown,
                    {0, 0, 1, 1, 2, 2});
    return shown;
  }

  std::filesystem::path settings() const { return folder_ / "vedette"; }

 private:
  cv::Size size_;
  ScratchFolder folder_;
  Process server_{{"Xvfb", "-displayfd", "2", "-screen", "0",
                   fmt::format("{}x{}x24", size_.width, size_.height), "-fbdir", folder_.path(), "-noreset"}};
  std::string number_;
};

}  // namespace vedette::test
