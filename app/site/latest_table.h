#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "calibration/straighten.h"
#include "model/game.h"
#include "server/http/route.h"
#include "wire/drawing.h"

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

/// Where the guide or the game leaves things for the pages. Any thread may use it.
class LatestTable {
 public:
  LatestTable();

  /// Something that pages show has changed.
  void post_news();
  /// Waits a little for the news to be other than the request's `after`, and returns its number. Numbers
  /// differ from one run to the next, so a page that has come back is answered at once.
  int await_news(const WebRequest& request);
  /// Ends all waiting.
  void close();

  void pin(const Game& game);
  /// This is news.
  void pin(Drawing drawing);
  void pin(std::vector<CameraPicture> pictures);
  TableInView view() const;

 private:
  mutable std::mutex mutex_;
  std::condition_variable posted_;
  int news_;
  bool closed_ = false;
  TableInView view_;
};

}  // namespace vedette
