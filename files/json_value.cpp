#include "files/json_value.h"

#include <nlohmann/json.hpp>

namespace vedette {

std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string joined_objects(std::string first, std::string_view second) {
  if (second != "{}") first.replace(first.size() - 1, 1, ",").append(second.substr(1));
  return first;
}

}  // namespace vedette
