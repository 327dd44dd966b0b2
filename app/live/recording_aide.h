#pragma once

#include <memory>

#include "app/live/aide.h"
#include "record/play/game_stage.h"

namespace vedette {

/// The aide that keeps the stage of the game and its fallen stands, and records its photographs and the
/// players' corrections. docs/recording.md lists the commands that it takes.
class RecordingAide : public Aide {
 public:
  virtual GameStage stage() const = 0;
};

std::unique_ptr<RecordingAide> make_recording_aide(LiveGame& game);

/// The request that adds a picture file to the recording, upright and shrunk. It is slow, and any thread may
/// call it. Throws InputError.
std::string photograph_request(const std::string& id, std::string file_bytes, const std::string& caption);

}  // namespace vedette
