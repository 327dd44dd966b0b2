#include "files/json_edit.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/json_build.h"
#include "files/strict_json.h"
#include "model/words.h"

namespace vedette {
namespace {

constexpr std::size_t kLongestLine = 150;

bool holds_objects(const Json& value) { return value.is_array() && !value.empty() && value[0].is_object(); }

/// Each object of a list has a line of its own, and other members share one for as long as they fit.
std::string laid_out(const Json& value, const std::string& indent, bool is_root) {
  if (value.is_array()) {
    std::vector<std::string> parts;
    for (const Json& item : value) parts.push_back(laid_out(item, indent + "  ", false));
    if (!holds_objects(value)) return fmt::format("[{}]", fmt::join(parts, ", "));
    return fmt::format("[\n{0}  {1}\n{0}]", indent, fmt::join(parts, ",\n  " + indent));
  }
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());  // 60, not 60.0.
  if (!value.is_object()) return json_line(value);
  const std::string inner = indent + (is_root ? "  " : " ");
  std::string text = is_root ? "{\n" + inner : "{";
  for (auto member = value.begin(); member != value.end(); ++member) {
    const std::string part = json_line(member.key()) + ": " + laid_out(*member, inner, false);
    const bool fits = text.size() - (text.rfind('\n') + 1) + part.size() <= kLongestLine;
    if (member != value.begin()) text += is_root || holds_objects(*member) || !fits ? ",\n" + inner : ", ";
    text += part;
  }
  return text + (is_root ? "\n}\n" : "}");
}

/// Of the string that closes at `at`. Any quotation mark inside it follows a backslash.
std::size_t opening_quote(const std::string& json, std::size_t at) {
  do {
    at = json.rfind('"', at - 1);
  } while (json[at - 1] == '\\');
  return at;
}

}  // namespace

Json without_blanks(Json object) {
  Json kept = Json::object();
  for (auto& [key, value] : object.get_ref<Json::object_t&>()) {
    const bool is_empty = value.is_string() ? value.get_ref<const std::string&>().empty() : value.empty();
    if (!is_empty && value != false) add_members(kept, key.c_str(), std::move(value));
  }
  return kept;
}

Json changed_json(const Json& object, const Json& changes) {
  Json::object_t members;
  const auto& wanted = changes.get_ref<const Json::object_t&>();
  members.reserve(object.size() + wanted.size());
  for (const auto& old : object.get_ref<const Json::object_t&>()) {
    const auto change = std::find_if(wanted.begin(), wanted.end(),
                                     [&](const auto& each) { return same_word(each.first, old.first); });
    if (change == wanted.end() || !change->second.is_null())
      members.push_back(change == wanted.end() ? old : *change);
  }
  for (const auto& [key, value] : wanted) {
    if (!value.is_null()) members.emplace(key, Json(value));
  }
  return members;
}

std::string laid_out_json(const Json& object) { return laid_out(object, "", true); }

JsonEdit::JsonEdit(std::string_view bytes, std::string source)
    : text_(to_clean_utf8(bytes)),
      strict_text_(strict_json(text_)),
      root_(JsonNode::parse(text_, std::move(source))) {}

std::size_t JsonEdit::start_of(const JsonNode& value) const {
  std::size_t at = value.end();
  if (value.kind() < JsonNode::Kind::kText) return strict_text_.find_last_of(": \t\n", at - 1) + 1;
  for (int depth = 0; at == value.end() || depth > 0;) {
    const char letter = strict_text_[--at];
    if (letter == '"') at = opening_quote(strict_text_, at);
    if (letter == ']' || letter == '}') ++depth;
    if (letter == '[' || letter == '{') --depth;
  }
  return at;
}

void JsonEdit::set(const JsonNode& object, std::string_view key, const Json& value) {
  const std::string json = laid_out(value, "", false);
  for (const JsonNode& member : object.members()) {
    if (!same_word(member.key(), key)) continue;
    splices_.push_back({start_of(member), member.end(), json});
    return;
  }
  const std::size_t at = object.members().empty() ? object.end() - 1 : object.members().front().end();
  const bool alone =
      object.members().empty() &&
      std::none_of(splices_.begin(), splices_.end(), [&](const Splice& splice) { return splice.from == at; });
  splices_.push_back({at, at, fmt::format("{}{}: {}", alone ? "" : ", ", json_line(key), json)});
}

std::string JsonEdit::text() const {
  std::vector<Splice> splices = splices_;
  std::stable_sort(splices.begin(), splices.end(),
                   [](const Splice& a, const Splice& b) { return a.from < b.from; });
  std::string text;
  std::size_t copied = 0;
  for (const Splice& splice : splices) {
    text.append(text_, copied, splice.from - copied).append(splice.text);
    copied = splice.to;
  }
  return text.append(text_, copied);
}

}  // namespace vedette
