#pragma once

#include <memory>

#include "server/game/running_game.h"
#include "server/site/site.h"

namespace vedette {

class FrameRoute;
class GameRoutes;

/// Puts a running game on the site. It is only for the game's thread, and the site must outlast it.
class GamePages {
 public:
  /// With `can_end`, the host's page may end the game, since the guide comes after it. With `frames`, the
  /// pages photograph the table.
  GamePages(Site& site, RunningGame& game, bool can_end, std::shared_ptr<FrameRoute> frames = {});
  ~GamePages();
  GamePages(const GamePages&) = delete;
  GamePages& operator=(const GamePages&) = delete;

  void show(std::vector<CameraPicture> pictures) { site_.table().set(std::move(pictures)); }
  void show(std::vector<CameraStatus> cameras) { site_.cameras().note(std::move(cameras)); }
  /// Keeps what fixed cameras have shown, in case a problem is reported.
  void keep_moment(const CameraReport& report);
  /// The host may add and drop this loop's cameras, until what is returned is destroyed.
  [[nodiscard]] std::shared_ptr<void> offer(CameraLoop& cameras) { return site_.cameras().run_in(cameras); }
  /// What the projector shows has changed.
  void show(Drawing drawing) { site_.table().set(with_key(std::move(drawing))); }
  /// Does what the pages are waiting for, or as much as takes a few milliseconds. Call it often.
  void serve();

  /// A QR code to watch by, from when phones may join until the next move or command.
  Invitation invitation();
  /// For the screens in the room: a drawing's code is changed for the one to play by.
  Drawing with_key(Drawing drawing);

 private:
  Site& site_;
  RunningGame& game_;
  std::shared_ptr<GameRoutes> routes_;
  std::uint64_t revision_ = 0;
  int voidings_ = 0;
  Invitation invitation_;
  std::optional<std::size_t> invited_at_;  ///< The length of the log then, or when it was last looked at.
};

}  // namespace vedette
