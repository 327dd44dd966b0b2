#pragma once

#include <deque>
#include <string>
#include <utility>

#include "store/play/game_in_play.h"
#include "wire/broadcast.h"

namespace vedette {

/// How the watching of the table stands.
struct Outlook {
  double time_s = 0;
  int frame = 0;
  std::string problem;  ///< Why the stands may not be where they are shown.
  std::string warning;  ///< Shown for as long as it is set, while play goes on.
};

/// Publishes a game, live or replayed: each event, and the state on every change and twice a second.
/// `now_s` is a steady clock's time, not the game's.
class GamePublisher {
 public:
  /// `tell` hears of screens that disconnect or read too slowly.
  explicit GamePublisher(const std::string& endpoint, Publisher::Teller tell = {})
      : socket_(endpoint, std::move(tell)) {}

  const std::string& endpoint() const { return socket_.endpoint(); }

  /// Publishes an event and shows its text, unless it is secret. Returns the text that it showed.
  std::string announce(const std::string& event_line, double now_s);
  /// Shows a sentence on the overlay for some seconds.
  void show(const std::string& notice, double now_s);
  /// The stands or the game's state are no longer as last published.
  void game_changed() { game_changed_ = true; }
  /// Puts a word such as "Deploying" before the turn. It is empty while the game is being played.
  void set_stage(const std::string& stage);
  const std::string& stage() const { return stage_; }
  /// The JSON of a state's "unread".
  void set_unread(const std::string& json);
  const std::string& unread() const { return unread_; }
  /// Shows a QR code, until it is called with no rows.
  void invite(std::vector<std::string> rows, std::string caption);

  /// It rises whenever the game or the notices change, for any viewpoint, and not with the heartbeat.
  std::uint64_t revision() const { return revision_; }
  /// As last published.
  const Drawing& drawing() const { return drawing_; }
  /// GameInPlay::drawing, with the stage, and the notices and the problem as last published.
  Drawing drawing_for(GameInPlay& game, const Viewpoint& viewpoint, const std::string& focus = "") const;

  /// Call it often. Returns what it told screens to draw, if a state was due.
  std::optional<Drawing> publish(GameInPlay& game, const Outlook& outlook, double now_s);

 private:
  struct Notice {
    std::string text;
    double until_s = 0;
  };

  Publisher socket_;
  std::deque<Notice> notices_;
  bool game_changed_ = true;
  double next_state_s_ = 0;
  std::string game_json_;
  Drawing drawing_;
  bool drawing_is_behind_ = false;  ///< More prospects are known than it has.
  std::string stage_;
  std::string unread_ = "null";
  Invitation invitation_;
  std::uint64_t revision_ = 0;
};

}  // namespace vedette
