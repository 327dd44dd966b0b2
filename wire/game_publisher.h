#pragma once

#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "battle/battle.h"
#include "wire/broadcast.h"
#include "wire/table_status.h"
#include "wire/view_writer.h"

namespace vedette {

/// Publishes what everyone may know of a battle, live or replayed: each event, and the state whenever that
/// changes and twice a second. `now_s` is a steady clock's time, not the game's.
class GamePublisher {
 public:
  /// `tell` hears of screens that disconnect or read too slowly. A `title` goes before the turn.
  explicit GamePublisher(const std::string& endpoint, Publisher::Teller tell = {}, std::string title = "")
      : socket_(endpoint, std::move(tell)), title_(std::move(title)) {}

  const std::string& endpoint() const { return socket_.endpoint(); }

  /// Publishes an event and shows its text, unless it is secret. Says whether it showed any.
  bool announce(const Event& event, double now_s);
  /// Shows a sentence on the overlay for some seconds.
  void show(const std::string& notice, double now_s);
  /// Shows a QR code, until it is called with no rows. Anyone may subscribe, so it must hold no key.
  void invite(Invitation invitation) { invitation_ = std::move(invitation); }

  /// Call it often. It fills in the status's notices. Returns whether a state was due.
  bool publish(const Battle& battle, TableStatus status, int frame, double now_s);

  // As last published.
  const Drawing& drawing() const { return drawing_; }
  const TableStatus& status() const { return status_; }
  /// Null until then.
  const MeasuredView* measured() { return writer_ ? &writer_->measured() : nullptr; }
  /// It rises whenever one of those changes, and not with the heartbeat.
  std::uint64_t revision() const { return revision_; }

 private:
  struct Notice {
    std::string text;
    double until_s = 0;
  };

  /// Says whether what everyone knows of it has changed.
  bool follow(const Battle& battle);
  std::vector<std::string> notices(const std::string& warning, double now_s);

  Publisher socket_;
  std::string title_;
  std::deque<Notice> notices_;
  Invitation invitation_;
  std::optional<ViewWriter> writer_;
  std::uint64_t battle_revision_ = 0;
  double next_state_s_ = 0;
  TableStatus status_;
  Drawing drawing_;
  std::string written_;             ///< The last state, but for its frame and time.
  bool drawing_is_behind_ = false;  ///< More prospects are known than it has.
  std::uint64_t revision_ = 0;
};

}  // namespace vedette
