#pragma once

#include <memory>

#include "app/live/aide.h"

namespace vedette {

/// The aide that follows the stage of the game, its fallen stands and the computer's clock, and records its
/// photographs and the players' corrections. docs/recording.md lists the commands that it takes.
std::unique_ptr<Aide> make_recording_aide(LiveGame& game);

/// The request that adds a picture file to the recording, upright and shrunk. It is slow, and any thread may
/// call it. Throws InputError.
std::string photograph_request(const std::string& id, std::string file_bytes, const std::string& caption);

}  // namespace vedette
