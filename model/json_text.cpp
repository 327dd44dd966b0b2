#include "model/json_text.h"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/text.h"

namespace vedette {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_list(const std::vector<std::string>& values) {
  return fmt::format("[{}]", fmt::join(values, ","));
}

JsonObject& JsonObject::number(std::string_view key, double value) {
  return json(key, std::isfinite(value) ? fmt::format("{}", std::round(value * 1000) / 1000 + 0.0) : "null");
}

JsonObject& JsonObject::json(std::string_view key, std::string_view value) {
  if (!members_.empty()) members_ += ',';
  members_.append(json_string(key)).append(":").append(value);
  return *this;
}

JsonObject& JsonObject::members_of(std::string_view object) {
  object = trimmed(object);
  const std::string_view inside = trimmed(object.substr(1, object.size() - 2));
  if (!members_.empty() && !inside.empty()) members_ += ',';
  members_ += inside;
  return *this;
}

}  // namespace vedette
