#pragma once

#include "app/guide/camera_choices.h"
#include "app/guide/game_editor.h"
#include "app/guide/viewfinder.h"
#include "app/live/live_game.h"
#include "server/site/site.h"

namespace vedette {

/// A game that the guide has started, and that is on the site.
struct StartedGame {
  std::unique_ptr<LiveGame> game;
  std::vector<Feed> feeds;
};

/// The server's side of the set-up guide. Make it with make_shared, since its routes keep it alive.
class Guide : public std::enable_shared_from_this<Guide> {
 public:
  /// `live` is for each game that it starts. Throws InputError.
  Guide(Site& site, const std::filesystem::path& folder, LiveOptions live);

  /// Puts the guide on the site. `problem` is why the last game stopped by itself, if it did.
  void open(const std::string& problem = "");
  /// Keeps the camera's pictures coming. Returns when a game has been started, or with nothing at Ctrl-C.
  std::optional<StartedGame> await_game();

 private:
  // These need the mutex.
  WebReply shelf();
  Json saved_game_json(const std::string& file);
  WebReply show(const OpenedGame& game);
  WebReply show_demo();
  WebReply choose_camera(const std::string& file, const CameraChoice& choice);
  WebReply take_footage(const WebRequest& request);
  WebReply sight(const WebRequest& request);
  WebReply start(const WebRequest& request);
  void look_through(const CameraChoice& choice, const std::string& file_to_keep_it_for);

  Site& site_;
  LiveOptions live_;
  TaskQueue tasks_;  ///< For the thread that is to own the game.

  std::mutex mutex_;  ///< Guards all below.
  GameEditor editor_;
  CameraChoices cameras_;
  std::string shown_file_;
  std::unique_ptr<Viewfinder> viewfinder_;
  CameraChoice looking_through_;
  std::optional<StartedGame> started_;
  bool is_open_ = false;
  std::string problem_;
};

}  // namespace vedette
