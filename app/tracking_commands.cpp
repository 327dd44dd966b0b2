#include "app/commands.h"

namespace vedette {

void add_tracking_commands(CommandLine /*program*/) {}

}  // namespace vedette
