#include "app/commands.h"

namespace vedette {

void add_play_commands(CommandLine /*program*/) {}

}  // namespace vedette
