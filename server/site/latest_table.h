#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "calibration/straighten.h"
#include "model/drawing.h"
#include "model/game.h"
#include "server/http/route.h"

namespace vedette {

/// The game that the cameras are looking for, what they last saw, and what a projector should show.
struct TableInView {
  std::shared_ptr<const Game> game = std::make_shared<const Game>();
  std::shared_ptr<const Drawing> drawing = std::make_shared<const Drawing>();
  std::vector<CameraPicture> pictures;
  int pictures_so_far = 0;

  /// Of the cameras that have found the table.
  std::vector<TableCalibration> calibrations() const;
};

/// The latest that the guide or the game has handed on for the pages. Any thread may use it.
class LatestTable {
 public:
  LatestTable();

  /// Something that pages show has changed.
  void note_news();
  /// Waits a little for the news to be other than the request's `after`, and returns its number. Numbers
  /// differ from one run to the next, so a page that has come back is answered at once.
  int await_news(const WebRequest& request);
  /// Wakes those who wait for any change, without any news for everyone: it may be one side's secret.
  void note_change();
  /// Waits up to `wait_s` for a change or for news since `changes()` was `after`. Says whether there was any.
  bool await_change(std::uint64_t after, double wait_s);
  std::uint64_t changes() const;
  /// Ends all waiting.
  void close();

  void set(const Game& game);
  /// This is news.
  void set(Drawing drawing);
  void set(std::vector<CameraPicture> pictures);
  TableInView view() const;

 private:
  mutable std::mutex mutex_;
  std::condition_variable posted_;
  int news_;
  std::uint64_t changes_ = 0;
  bool closed_ = false;
  TableInView view_;
};

}  // namespace vedette
