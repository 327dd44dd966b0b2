#include "files/json_edit.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/strict_json.h"
#include "model/words.h"

namespace vedette {
namespace {

constexpr std::size_t kLongestLine = 150;

bool holds_objects(const JsonNode& node) {
  return node.kind() == JsonNode::Kind::kList && !node.items().empty() &&
         node.items().front().kind() == JsonNode::Kind::kObject;
}

/// Each object of a list has a line of its own, and other members share one for as long as they fit.
std::string laid_out(const JsonNode& node, const std::string& indent, bool is_root) {
  std::vector<std::string> parts;
  if (node.kind() == JsonNode::Kind::kList) {
    for (const JsonNode& item : node.items()) parts.push_back(laid_out(item, indent + "  ", false));
    if (!holds_objects(node)) return fmt::format("[{}]", fmt::join(parts, ", "));
    return fmt::format("[\n{0}  {1}\n{0}]", indent, fmt::join(parts, ",\n  " + indent));
  }
  if (node.kind() != JsonNode::Kind::kObject) return node.dump();
  const std::string inner = indent + (is_root ? "  " : " ");
  std::string text = is_root ? "{\n" + inner : "{";
  for (const JsonNode& member : node.members()) {
    const std::string part = json_string(member.key()) + ": " + laid_out(member, inner, false);
    const bool fits = text.size() - (text.rfind('\n') + 1) + part.size() <= kLongestLine;
    if (&member != node.members().data())
      text += is_root || holds_objects(member) || !fits ? ",\n" + inner : ", ";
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

std::string json_string_if_any(std::string_view text) { return text.empty() ? "" : json_string(text); }

std::string object_json(const JsonMembers& members) {
  std::vector<std::string> parts;
  for (const auto& [key, json] : members) {
    if (!json.empty()) parts.push_back(json_string(key) + ":" + json);
  }
  return fmt::format("{{{}}}", fmt::join(parts, ","));
}

std::string changed_json(const JsonNode& object, const JsonMembers& changes) {
  JsonMembers members;
  for (const JsonNode& member : object.members()) members.emplace_back(member.key(), member.dump());
  for (const auto& change : changes) {
    const auto old = std::find_if(members.begin(), members.end(),
                                  [&](const auto& member) { return same_word(member.first, change.first); });
    (old != members.end() ? *old : members.emplace_back()) = change;
  }
  return object_json(members);
}

std::string laid_out_json(std::string_view json) {
  return laid_out(JsonNode::parse(json, "The new file"), "", true);
}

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

void JsonEdit::set(const JsonNode& object, std::string_view key, const std::string& json) {
  for (const JsonNode& member : object.members()) {
    if (!same_word(member.key(), key)) continue;
    splices_.push_back({start_of(member), member.end(), json});
    return;
  }
  const std::size_t at = object.members().empty() ? object.end() - 1 : object.members().front().end();
  const bool alone =
      object.members().empty() &&
      std::none_of(splices_.begin(), splices_.end(), [&](const Splice& splice) { return splice.from == at; });
  splices_.push_back({at, at, fmt::format("{}{}: {}", alone ? "" : ", ", json_string(key), json)});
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
