// Builds a JsonNode tree from text, with nlohmann_json as the parser, or from a value.

#include <algorithm>
#include <sstream>
#include <unordered_set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "files/json_node.h"
#include "files/strict_json.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/whole_file.h"
#include "model/words.h"

namespace vedette {
namespace {

/// The cause and the cure of a syntax error, from the parser's own message.
std::string explain(std::string_view message, std::string_view line) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (has(message, "unexpected end of input")) return "the text stops too soon; close every bracket";
  if (has(line, "“") || has(line, "”")) return "the quotation marks are curly; type straight ones (\")";
  if (has(message, "invalid literal") && has(line, "/*")) return "a comment is not closed; end it with */";
  if (has(message, "U+0009")) return "a text has a tab in it; put a space there";
  if (has(message, "backslash") || has(message, "\\u' must be") || has(message, "surrogate"))
    return "a backslash stands alone; write it twice, or use /";
  if (has(message, "invalid string")) return "a text is not closed; end it with \" on the same line";
  if (has(message, "invalid literal")) return "this is not JSON; put words in double quotes, as in \"line\"";
  if (has(message, "expected ':'")) return "a colon is missing; put one after the key";
  if (has(message, "number"))
    return "a number cannot be read here; write it as 12 or 7.5, with commas between";
  if (has(message, "expected end of input")) return "there is more after the last bracket; remove it";
  return "a comma or a bracket is missing or extra; check this line and the one before";
}

}  // namespace

class JsonTreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  JsonTreeBuilder(const std::string& text, std::string source, int line = 1)
      : text_(text), stream_(text), line_(line) {
    blank_.source_ = std::make_shared<const std::string>(std::move(source));
  }

  JsonNode build() {
    nlohmann::json::sax_parse(stream_, this);
    return std::move(root_);
  }

  /// From a value, in place of the text.
  JsonNode build(const Json& value) {
    walk(value);
    return std::move(root_);
  }

  bool null() override { return add(node(JsonNode::Kind::kNull)); }
  bool boolean(bool value) override { return add(node(JsonNode::Kind::kBoolean, value ? 1 : 0)); }
  bool number_integer(number_integer_t value) override { return add(node(JsonNode::Kind::kNumber, value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(node(JsonNode::Kind::kNumber, value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return add(node(JsonNode::Kind::kNumber, value));
  }
  bool string(string_t& value) override {
    JsonNode text = node(JsonNode::Kind::kText);
    text.text_ = value;
    return add(std::move(text));
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(JsonNode::Kind::kObject); }
  bool start_array(std::size_t /*size*/) override { return open(JsonNode::Kind::kList); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& value) override {
    key_ = value;
    if (!open_.back().keys.insert(plain_word(value)).second) {
      node(JsonNode::Kind::kNull).fail(fmt::format("\"{}\" is given twice; keep one", shortened(value)));
    }
    if (open_.back().keys.size() > kMostKeysOfAnObject) {
      node(JsonNode::Kind::kNull)
          .fail(fmt::format("an object has over {} keys; check that this is the right file",
                            kMostKeysOfAnObject));
    }
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const JsonNode here = node(JsonNode::Kind::kNull);
    const std::size_t start = text_.rfind('\n', counted_) + 1;
    here.fail(
        explain(error.what(), std::string_view(text_).substr(start, text_.find('\n', counted_) - start)));
  }

 private:
  struct Open {
    JsonNode node;
    std::unordered_set<std::string> keys;
  };

  bool walk(const Json& value) {
    if (value.is_null()) return null();
    if (value.is_boolean()) return boolean(value.get<bool>());
    if (value.is_number()) return add(node(JsonNode::Kind::kNumber, value.get<double>()));
    std::string word;
    if (value.is_string()) return string(value.get_to(word));
    open(value.is_object() ? JsonNode::Kind::kObject : JsonNode::Kind::kList);
    for (auto child = value.begin(); child != value.end(); ++child) {
      if (value.is_object()) key(word = child.key());
      walk(*child);
    }
    return close();
  }

  /// The line of the last character read. The parser looks one character past a number.
  int line() {
    const std::size_t read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    const std::size_t last = text_.find_last_not_of(" \t\n", std::max<std::size_t>(read, 1) - 1);
    for (; last != std::string::npos && counted_ < last; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  JsonNode node(JsonNode::Kind kind, double number = 0) {
    JsonNode made = blank_;
    made.kind_ = kind;
    made.number_ = number + 0.0;
    const bool in_list = !open_.empty() && open_.back().node.kind_ == JsonNode::Kind::kList;
    made.key_ = in_list ? shortened(open_.back().node.key_) : key_;
    made.line_ = line();
    if (++values_ > kMostJsonValues)
      made.fail(fmt::format("there are over {} values; check that this is the right file", kMostJsonValues));
    return made;
  }

  bool add(JsonNode done) {
    line();
    const bool read_past = done.kind_ == JsonNode::Kind::kNumber && std::isdigit(text_[counted_] & 0xff) == 0;
    done.end_ = counted_ + (read_past ? 0 : 1);
    if (open_.empty()) {
      root_ = std::move(done);
    } else {
      open_.back().node.children_.push_back(std::move(done));
    }
    return true;
  }

  bool open(JsonNode::Kind kind) {
    open_.push_back({node(kind), {}});
    if (open_.size() > kDeepestNesting) {
      open_.back().node.fail(fmt::format("brackets nest over {} deep; flatten them", kDeepestNesting));
    }
    return true;
  }

  bool close() {
    JsonNode done = std::move(open_.back().node);
    open_.pop_back();
    return add(std::move(done));
  }

  const std::string& text_;
  std::istringstream stream_;
  JsonNode blank_;  ///< Each node starts as a copy of it, and so shares its source.
  std::size_t values_ = 0;
  std::size_t counted_ = 0;
  int line_;
  std::string key_;
  std::vector<Open> open_;
  JsonNode root_;
};

JsonNode JsonNode::parse(std::string_view bytes, std::string source) {
  const std::string text = strict_json(to_clean_utf8(bytes));
  if (trimmed(text).empty()) throw InputError(fmt::format("{} is empty: check that it was saved.", source));
  return JsonTreeBuilder(text, std::move(source)).build();
}

JsonNode JsonNode::from(const Json& value, std::string source, int line) {
  return JsonTreeBuilder("", std::move(source), line).build(value);
}

JsonNode JsonNode::load(const std::filesystem::path& path, std::string_view what) {
  return parse(read_file(path, what), path.string());
}

}  // namespace vedette
