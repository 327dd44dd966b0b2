#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "rules/scenario.h"
#include "server/problem/moment.h"
#include "server/problem/run_log.h"

namespace vedette {

/// All that a report of a problem is made from.
struct Evidence {
  std::optional<Scenario> scenario;
  std::filesystem::path recording;  ///< It need not exist.
  Watching watching = Watching::kGuide;
  std::vector<TableMoment> moments;  ///< The oldest first.
  std::optional<Scenario> searched;  ///< As it was at those moments.
};

/// Keeps the game that was last opened, and the last few moments of its table, a second or more apart but for
/// the newest. They outlast the game, which may have stopped at a fault. Any thread may use it.
class RecentMoments {
 public:
  static constexpr std::size_t kMostMoments = 3;

  /// The log is told of each camera's size, and whenever one finds or loses the table.
  explicit RecentMoments(RunLog& log) : log_(log) {}

  void follow(const Scenario& scenario, const std::filesystem::path& recording);
  void add(Watching watching, TableMoment moment);
  /// Call it often while a projector may be showing a QR code that holds a key.
  void note_code_on_table(double utc_s);

  Evidence evidence() const;

 private:
  struct CameraNews {
    cv::Size size;
    bool sees_table = false;
    double utc_s = 0;
  };

  /// It needs the mutex.
  void log_news(const TableMoment& moment);

  RunLog& log_;
  mutable std::mutex mutex_;  ///< Guards all below.
  Evidence evidence_;
  double code_utc_s_ = 0;
  std::map<std::string, CameraNews> logged_;  ///< By camera.
};

}  // namespace vedette
