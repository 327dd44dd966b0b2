#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

// Defines cv::cuda::Event, whose bare declaration clang-tidy would take for a misplaced vedette::Event.
#include <opencv2/core/cuda.hpp>

#include "app/screen.h"
#include "app/watcher.h"
#include "record/herald.h"
#include "record/scribe.h"
#include "wire/command_socket.h"

namespace vedette {

struct LiveOptions {
  std::string publish{kDefaultStateEndpoint};
  std::string commands;          ///< If empty, none are listened for.
  std::filesystem::path record;  ///< If empty, nothing is recorded.
  std::string sitting = "{}";    ///< The JSON of this sitting's entry in the recording.
  bool headless = false;
  bool paced = true;
  bool json = false;  ///< Standard output gets each frame's poses, and not the events.
};

/// The live loop. One thread owns the game: each move and command is applied, recorded, then published.
class LiveGame {
 public:
  /// Opens the sockets and the recording. Throws InputError.
  LiveGame(const Scenario& scenario, LiveOptions options);

  const std::string& endpoint() const { return herald_.endpoint(); }

  /// Follows a source until it ends or Ctrl-C is pressed. Throws InputError if it ends with the table never
  /// found.
  void watch(Source& source, TrackerOptions tracking);
  /// Goes on publishing the last position, and taking commands, until `done` or Ctrl-C.
  void hold(const std::function<bool()>& done);
  /// Carries out a command given as JSON, and returns the reply.
  std::string answer(const std::string& request);

 private:
  void take(const Sighting& sighting);
  void take_frame(const Tracked& tracked);
  void take_move(Move move);
  Referee::Receipt carry_out(const Command& command);
  void record_and_announce(const std::vector<Event>& events);
  void tell_problem();
  void save();
  void serve();

  LiveOptions options_;
  Herald herald_;
  std::optional<CommandListener> listener_;
  std::optional<Scribe> scribe_;
  std::optional<GameInPlay> game_;
  std::optional<Screen> preview_;

  double start_s_ = 0;  ///< Time played before this sitting.
  Outlook outlook_;
  bool has_news_ = false;  ///< There is something to publish: a frame, or the lack of one from a camera.
  bool found_table_ = false;
  std::string told_problem_;
  double next_telling_s_ = 0;
};

}  // namespace vedette
