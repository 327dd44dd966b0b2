#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "calibration/projector/calibrate_projector.h"
#include "files/json_node.h"
#include "overlay/screen/alignment.h"
#include "overlay/screen/lining_up.h"
#include "server/http/task_queue.h"
#include "server/site/latest_table.h"

namespace vedette {

/// A projector whose window is a browser's: how it is aimed, and what it shows. Any thread may use it.
class BrowserProjector {
 public:
  /// Its aim is remembered in `folder`.
  BrowserProjector(LatestTable& table, const std::filesystem::path& folder);

  /// Notes that the window which sent the request is open, and its size.
  void hear_from(const WebRequest& window);
  WebReply picture(const WebRequest& window);
  /// A pattern is on show.
  void take_acknowledgement(const JsonNode& message);
  /// Starts or ends the calibrating or the lining up, or takes a drag or a key. Throws InputError.
  void act(const JsonNode& request);

  bool is_calibrating() const;
  Json json() const;

 private:
  struct OpenWindow {
    Vec2 size_px;
    double heard_s = 0;
  };

  // These need the mutex.
  std::vector<Vec2> window_sizes() const;
  Vec2 only_window() const;
  std::string_view doing() const;
  void start_calibrating();
  void take_input(const JsonNode& request);
  void keep_aim();

  // These are for the calibrating thread; the first two are its ProjectorDevices.
  std::optional<Vec2> show(const DotPattern& pattern, double progress);
  std::optional<Frame> next_frame(const std::stop_token& stop, std::optional<int>& last_index) const;
  void finish_calibrating(ProjectorSummary summary);

  LatestTable& table_;

  mutable std::mutex mutex_;  ///< Guards all below but the last two.
  std::map<std::string, OpenWindow> windows_;
  ProjectorSummary summary_;  ///< Of the last calibration.
  PictureAlignment alignment_;
  double checking_until_s_ = 0;  ///< A new calibration shows outlines for a while, to check it by.
  std::optional<LiningUp> lining_up_;
  std::optional<DotPattern> pattern_;  ///< Set for as long as it is calibrating.
  bool is_shown_ = false;
  double shown_s_ = 0;  ///< When it was last known to be on show, or else was set.
  double progress_ = 0;

  TaskThread picture_thread_;  ///< Its own, so that phones never hold the table's picture up.
  std::jthread calibrating_;
};

}  // namespace vedette
