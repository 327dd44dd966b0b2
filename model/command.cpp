#include "model/command.h"

namespace vedette {

const std::vector<std::string>& move_kind_names() {
  static const std::vector<std::string> names{"move", "charge", "reface", "compulsory", "tidy"};
  return names;
}

Command move_command(const Move& move, std::string id) {
  return {
      .id = std::move(id), .kind = CommandKind::kMove, .time_s = move.end_s, .unit = move.unit, .move = move};
}

}  // namespace vedette
