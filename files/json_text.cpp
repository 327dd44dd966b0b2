#include "files/json_text.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/rounding.h"
#include "model/text.h"

namespace vedette {

std::string json_string(std::string_view text) {
  const auto is_plain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  };
  if (std::all_of(text.begin(), text.end(), is_plain)) return std::string(1, '"').append(text) + '"';
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_list(const std::vector<std::string>& values) {
  return fmt::format("[{}]", fmt::join(values, ","));
}

JsonObject& JsonObject::number(std::string_view key, double value) {
  return json(key, std::isfinite(value) ? fmt::format("{}", to_thousandths(value)) : "null");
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
