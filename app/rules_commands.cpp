#include "app/commands.h"

namespace vedette {

void add_rules_commands(CommandLine /*program*/) {}

}  // namespace vedette
