#include "model/request.h"

namespace vedette {

const std::vector<std::string>& edge_names() {
  static const std::vector<std::string> names{"left", "near", "right", "far"};
  return names;
}

}  // namespace vedette
