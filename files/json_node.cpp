#include "files/json_node.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "files/json_build.h"
#include "model/error.h"
#include "model/words.h"

namespace vedette {
namespace {

std::string name_of(const JsonNode& node) {
  return node.key().empty() ? "the file" : json_line(shortened(node.key()));
}

}  // namespace

bool is_remark_key(std::string_view key) {
  return same_word(key, "comment") || same_word(key, "note") || same_word(key, "$schema");
}

void JsonNode::fail(std::string_view problem) const {
  throw FileMistake(*source_, line_, std::string(problem));
}

void JsonNode::fail_kind(std::string_view wanted) const {
  const std::string found = kind_ == Kind::kList     ? "a list"
                            : kind_ == Kind::kObject ? "an object"
                                                     : shortened(dump());
  fail(fmt::format("{} holds {}; write {}", name_of(*this), found, wanted));
}

bool JsonNode::boolean() const {
  if (kind_ == Kind::kBoolean) return number_ != 0;
  if (kind_ == Kind::kText && same_word(text_, "true")) return true;
  if (kind_ == Kind::kText && same_word(text_, "false")) return false;
  fail_kind("true or false");
}

double JsonNode::number() const {
  if (kind_ == Kind::kNumber) return number_;
  if (kind_ == Kind::kText) {
    const std::string_view digits = trimmed(text_);
    double value = 0;
    const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (result.ec == std::errc() && result.ptr == digits.data() + digits.size() && std::isfinite(value)) {
      return value;
    }
  }
  fail_kind("a plain number, such as 12 or 7.5");
}

double JsonNode::number(double least, double most) const {
  const double value = number();
  if (value < least || value > most) fail_kind(fmt::format("a number from {} to {}", least, most));
  return value;
}

int JsonNode::integer(int least, int most) const {
  const double value = number();
  if (value != std::floor(value) || value < least || value > most) {
    fail_kind(fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<int>(value);
}

std::string JsonNode::text() const {
  if (kind_ == Kind::kNumber) return fmt::format("{}", number_);
  if (kind_ != Kind::kText) fail_kind("text in double quotes");
  return text_;
}

std::size_t JsonNode::choice(std::span<const std::string> choices) const {
  const std::string word = text();
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (same_word(word, choices[i])) return i;
  }
  fail(
      fmt::format("{} cannot be {}; {}", name_of(*this), json_line(shortened(word)), suggest(word, choices)));
}

Vec2 JsonNode::point() const {
  constexpr double kFarthest = 1e6;
  if (kind_ != Kind::kList || children_.size() != 2) fail_kind("two numbers, as in [200, 350]");
  return {children_[0].number(-kFarthest, kFarthest), children_[1].number(-kFarthest, kFarthest)};
}

std::span<const JsonNode> JsonNode::items() const {
  if (kind_ != Kind::kList) fail_kind("a list in [square brackets]");
  return children_;
}

std::span<const JsonNode> JsonNode::members() const {
  if (kind_ != Kind::kObject) fail_kind("an object in {curly brackets}");
  return children_;
}

const JsonNode* JsonNode::find(std::string_view key) const {
  for (const JsonNode& member : members()) {
    if (member.kind_ != Kind::kNull && same_word(member.key_, key)) return &member;
  }
  return nullptr;
}

const JsonNode& JsonNode::at(std::string_view key) const {
  const JsonNode* member = find(key);
  if (member == nullptr) fail(fmt::format("\"{}\" is missing from {}; add it", key, name_of(*this)));
  return *member;
}

bool JsonNode::boolean_or(std::string_view key, bool fallback) const {
  const JsonNode* member = find(key);
  return member != nullptr ? member->boolean() : fallback;
}

double JsonNode::number_or(std::string_view key, double fallback, double least, double most) const {
  const JsonNode* member = find(key);
  return member != nullptr ? member->number(least, most) : fallback;
}

std::string JsonNode::text_or(std::string_view key, std::string_view fallback) const {
  const JsonNode* member = find(key);
  return member != nullptr ? member->text() : std::string(fallback);
}

std::span<const JsonNode> JsonNode::items_of(std::string_view key) const {
  const JsonNode* member = find(key);
  return member != nullptr ? member->items() : std::span<const JsonNode>();
}

void JsonNode::allow_only(const std::vector<std::string>& keys) const {
  for (const JsonNode& member : members()) {
    const auto matches = [&](std::string_view key) { return same_word(member.key_, key); };
    if (std::any_of(keys.begin(), keys.end(), matches) || is_remark_key(member.key_)) continue;
    member.fail(fmt::format("{} is not a key here; {}", json_line(shortened(member.key_)),
                            suggest(member.key_, keys)));
  }
}

Json JsonNode::json() const {
  if (kind_ == Kind::kNull) return nullptr;
  if (kind_ == Kind::kBoolean) return number_ != 0;
  if (kind_ == Kind::kText) return text_;
  if (kind_ == Kind::kNumber) {
    const bool is_whole = number_ == std::floor(number_) && std::abs(number_) < 1e16;
    return is_whole ? Json(static_cast<std::int64_t>(number_)) : Json(number_);
  }
  if (kind_ == Kind::kList) return json_array(children_, [](const JsonNode& item) { return item.json(); });
  Json::object_t members;
  members.reserve(children_.size());
  for (const JsonNode& member : children_) members.emplace_back(member.key_, member.json());
  return members;
}

std::string JsonNode::dump() const { return json_line(json()); }

}  // namespace vedette
