#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vedette {

/// `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

/// A JSON list of values that are JSON text already.
std::string json_list(const std::vector<std::string>& values);

/// Builds a JSON object on one line, from parts that may be JSON text already. Messages and recordings pass
/// other stages' JSON along, and this spares parsing it again.
class JsonObject {
 public:
  JsonObject& text(std::string_view key, std::string_view value) { return json(key, json_string(value)); }
  /// Rounds to a thousandth.
  JsonObject& number(std::string_view key, double value);
  JsonObject& boolean(std::string_view key, bool value) { return json(key, value ? "true" : "false"); }
  JsonObject& json(std::string_view key, std::string_view value);
  /// Adds every member of another object.
  JsonObject& members_of(std::string_view object);

  std::string dump() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

}  // namespace vedette
