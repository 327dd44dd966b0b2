#include "app/commands.h"

namespace vedette {

void add_photograph_commands(CommandLine /*program*/) {}

}  // namespace vedette
