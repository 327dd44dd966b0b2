#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "app/display/screen.h"
#include "app/live/aide.h"
#include "app/live/live_options.h"
#include "app/live/unread_watch.h"
#include "app/terminal/saying_once.h"
#include "store/play/game_publisher.h"
#include "store/play/game_recorder.h"
#include "wire/command_socket.h"

namespace vedette {

class GestureReader;
class TuioSender;

/// The live loop. One thread owns the game: each move and command is applied, recorded, then published.
/// Whatever fails meanwhile is told of once, and the game goes on.
class LiveGame {
 public:
  /// Opens the sockets and the recording. Throws InputError.
  LiveGame(const Scenario& scenario, LiveOptions options);
  ~LiveGame();
  LiveGame(const LiveGame&) = delete;
  LiveGame& operator=(const LiveGame&) = delete;

  const std::string& endpoint() const { return publisher_.endpoint(); }
  GameInPlay& in_play() { return *game_; }
  const Outlook& outlook() const { return outlook_; }
  GamePublisher& publisher() { return publisher_; }
  /// The time that `publisher` wants.
  double now_s() const { return options_.clock_s(); }
  /// Null if nothing is recorded.
  GameRecorder* recorder() { return recorder_ ? &*recorder_ : nullptr; }
  /// While a position is being laid out, no move is made and no pose recorded.
  bool laying_out() const { return game_->attention().layout.has_value(); }

  void enlist(std::shared_ptr<Aide> aide) { aides_.push_back(std::move(aide)); }
  void record_and_announce(const std::vector<Event>& events);

  /// Follows a source until it ends or Ctrl-C is pressed. Throws InputError if it ends with the table never
  /// found.
  void watch(std::vector<Feed> feeds);
  /// Goes on publishing the last position, and taking commands, until `done` or Ctrl-C.
  void hold(const std::function<bool()>& done);
  /// Ends `watch` or `hold` at the end of this turn of the loop, and any later call at once.
  void stop() { stopped_ = true; }
  /// Why the end of the game is not in the recording; empty if it is.
  std::string loss() const;

  /// A turn of the loop is `take` for each report that has come, then `serve`, which answers the commands
  /// that are waiting, saves, and publishes.
  void take(CameraReport& report);
  void serve();
  /// Carries out a command given as JSON, and returns the reply, which tells `sender` only what it may know.
  std::string answer(const std::string& request, const Viewpoint& sender = {.umpire = true});

 private:
  /// Returns a JSON object of members for the reply.
  std::string obey(const JsonNode& request, const Viewpoint& sender);
  std::string obey_at_table(const JsonNode& request, const Viewpoint& sender);
  void declare_first(const Command& command);
  /// Gives a command of the program's own an id and carries it out. Returns why it was refused, if it was.
  std::string order(JsonObject command, std::string_view sender);
  std::string heard_by(const Viewpoint& viewpoint, const std::vector<Event>& events) const;

  void note_silence();
  void hold_stands();
  void place(std::vector<StandPose> stands);
  void show_to_aides(CameraReport& report);
  void close_moves_before(const Command& command);
  void take_frame(const Tracked& tracked);
  void take_poses(const PoseFrame& poses);
  void lay_out_if_packed_away(const PoseFrame& poses);
  void read_the_table(const CameraReport& report);
  void take_move(Move move);
  void carry_out_as_tracker(Command command);
  Referee::Receipt carry_out(const Command& command);
  void share_strays(const std::string& unit_id);
  void review_unread();
  void show_warning(const std::string& warning);
  void save();
  void update_preview(std::optional<Drawing> drawing);
  /// Does `work`, and tells of whatever it throws. `doing` is for the message.
  void attempt(const char* doing, const std::function<void()>& work);

  LiveOptions options_;
  GamePublisher publisher_;
  std::optional<CommandListener> listener_;
  std::optional<GameRecorder> recorder_;
  std::optional<GameInPlay> game_;
  std::optional<Screen> preview_;
  std::vector<std::shared_ptr<Aide>> aides_;
  std::unique_ptr<GestureReader> gestures_;
  UnreadWatch unread_;
  std::unique_ptr<TuioSender> tuio_;
  std::set<std::string> table_requests_;  ///< The ids of those that were carried out.
  int orders_ = 0;
  CameraLoop* cameras_ = nullptr;  ///< While `watch` runs.
  CameraReport last_sight_;        ///< Its frame and pictures only.
  bool stopped_ = false;

  double start_s_ = 0;  ///< Time played before this sitting.
  Outlook outlook_;
  bool may_publish_ = false;  ///< A frame has come, or a camera has been waited for long enough.
  bool found_table_ = false;
  bool told_of_scale_ = false;
  ProblemNarrator narrator_;
  KnockFilter knocks_;
  RepeatFilter failures_;
};

}  // namespace vedette
