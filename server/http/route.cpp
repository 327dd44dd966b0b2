#include "server/http/route.h"

#include <charconv>

#include <fmt/format.h>

#include "files/json_build.h"
#include "model/error.h"

namespace vedette {

std::string WebRequest::text(const std::string& name) const {
  const auto found = query.find(name);
  return found != query.end() ? found->second : "";
}

int WebRequest::integer(const std::string& name, int fallback, int least, int most) const {
  const std::string digits = text(name);
  if (digits.empty()) return fallback;
  int value = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (read.ec != std::errc() || read.ptr != digits.data() + digits.size() || value < least || value > most) {
    throw InputError(
        fmt::format(R"("{}" cannot be "{}"; give a whole number from {} to {}.)", name, digits, least, most));
  }
  return value;
}

WebReply json_reply(const Json& json, int status) { return {.body = json_line(json), .status = status}; }

WebReply refusal(int status, const std::string& sentence) {
  return json_reply(json_object("ok", false, "error", sentence), status);
}

}  // namespace vedette
