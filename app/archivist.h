#pragma once

#include <memory>

#include "app/aide.h"

namespace vedette {

/// The aide that records what is not a move or a command.
std::unique_ptr<Aide> make_archivist(LiveGame& game);

}  // namespace vedette
