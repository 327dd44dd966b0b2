#include "files/json_value.h"

#include <nlohmann/json.hpp>

namespace vedette {

std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace vedette
