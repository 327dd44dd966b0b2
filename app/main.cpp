#include "app/commands.h"

int main(int argc, char** argv) {
  return vedette::CommandLine::run(argc, argv, VEDETTE_VERSION, [](vedette::CommandLine program) {
    vedette::add_play_commands(program);
    vedette::add_photograph_commands(program);
    vedette::add_tracking_commands(program);
    vedette::add_rules_commands(program);
  });
}
