#include "rules/book/expression.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/format.h>

#include "model/text.h"
#include "model/words.h"

namespace vedette {
namespace {

/// Lengths are converted between units, so sums that should be equal differ by rounding errors.
constexpr double kSame = 1e-8;

double quotient(double above, double below) { return below == 0 ? 0 : above / below; }

bool is_word_letter(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || letter == '_' || letter == '.' || byte >= 0x80;
}

/// Splits text into words, numbers and signs. A hyphen is a letter after a colon, as in "weapon:light-gun".
std::vector<std::string> split(std::string_view text) {
  std::vector<std::string> tokens;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + 1;
    if (std::isdigit(static_cast<unsigned char>(text[at])) != 0) {
      end = std::min(text.find_first_not_of("0123456789.", at), text.size());
    } else if (is_word_letter(text[at])) {
      bool after_colon = false;
      for (; end < text.size(); ++end) {
        after_colon = after_colon || text[end] == ':';
        const bool joins = text[end] == ':' || (after_colon && (text[end] == '-' || text[end] == '|'));
        if (!joins && !is_word_letter(text[end])) break;
      }
    } else if ((text[at] == '<' || text[at] == '>') && text.substr(end).starts_with('=')) {
      ++end;
    }
    if (!trimmed(text.substr(at, end - at)).empty()) tokens.push_back(lower_case(text.substr(at, end - at)));
    at = end;
  }
  return tokens;
}

}  // namespace

/// Recursive descent, loosest first: or, and, not, comparisons, + and -, * and /.
class ExpressionParser {
  using Op = Expression::Op;

 public:
  ExpressionParser(Expression& into, const JsonNode& node, const Vocabulary& vocabulary, Known known,
                   double unit_mm)
      : into_(into),
        node_(node),
        vocabulary_(vocabulary),
        known_(known),
        unit_mm_(unit_mm),
        tokens_(split(into.text_)) {}

  std::size_t parse() {
    const std::size_t root = either();
    if (next_ < tokens_.size())
      fail(fmt::format("\"{}\" is out of place", tokens_[next_]), "join the parts with and, or, + or *");
    return root;
  }

 private:
  [[noreturn]] void fail(const std::string& cause, const std::string& cure) const {
    const std::string place = tokens_.size() > 1 ? fmt::format("in \"{}\", ", shortened(into_.text_)) : "";
    node_.fail(fmt::format("{}{}; {}", place, cause, cure));
  }

  bool take(std::string_view token) {
    const bool found = next_ < tokens_.size() && tokens_[next_] == token;
    next_ += found ? 1 : 0;
    return found;
  }

  void expect(std::string_view token) {
    if (!take(token)) fail(fmt::format("\"{}\" is missing", token), "add it");
  }

  std::size_t add(Op op, std::size_t left, std::size_t right = 0, double value = 0) {
    into_.nodes_.push_back({op, left, right, value});
    return into_.nodes_.size() - 1;
  }

  std::size_t number(double value) { return add(Op::kNumber, 0, 0, value); }

  /// Reads a part that lies inside brackets or after a sign.
  std::size_t inner(std::size_t (ExpressionParser::*read)()) {
    if (++depth_ > kDeepestExpression)
      fail(fmt::format("the parts nest over {} deep", kDeepestExpression), "name some under \"traits\"");
    const std::size_t part = (this->*read)();
    --depth_;
    return part;
  }

  std::size_t either() {
    std::size_t left = both();
    while (take("or")) left = add(Op::kOr, left, both());
    return left;
  }

  std::size_t both() {
    std::size_t left = negation();
    while (take("and")) left = add(Op::kAnd, left, negation());
    return left;
  }

  std::size_t negation() {
    return take("not") ? add(Op::kNot, inner(&ExpressionParser::negation)) : comparison();
  }

  std::size_t comparison() {
    const std::size_t left = sum();
    if (take("<")) return add(Op::kLess, left, sum());
    if (take("<=")) return add(Op::kAtMost, left, sum());
    if (take(">")) return add(Op::kLess, sum(), left);
    if (take(">=")) return add(Op::kAtMost, sum(), left);
    return take("=") ? add(Op::kEqual, left, sum()) : left;
  }

  std::size_t sum() {
    for (std::size_t left = product();;) {
      if (take("+")) {
        left = add(Op::kAdd, left, product());
      } else if (take("-")) {
        left = add(Op::kSubtract, left, product());
      } else {
        return left;
      }
    }
  }

  std::size_t product() {
    for (std::size_t left = factor();;) {
      if (take("*")) {
        left = add(Op::kTimes, left, factor());
      } else if (take("/")) {
        left = add(Op::kOver, left, factor());
      } else {
        return left;
      }
    }
  }

  std::size_t factor() {
    if (take("-")) return add(Op::kSubtract, number(0), inner(&ExpressionParser::factor));
    if (take("+")) return inner(&ExpressionParser::factor);
    if (take("true")) return number(1);
    if (take("false")) return number(0);
    if (take("?")) fail("a blank is left", "fill it in from your rule book");
    if (take("up")) return call(Op::kUp, false);
    if (take("down")) return call(Op::kDown, false);
    if (take("min")) return call(Op::kMin, true);
    if (take("max")) return call(Op::kMax, true);
    // Without a bracket these are the rule file's own words.
    const bool is_call = next_ + 1 < tokens_.size() && tokens_[next_ + 1] == "(";
    if (is_call && take("abs")) return call(Op::kAbs, false);
    if (is_call && take("angle")) return call(Op::kAngle, true);
    if (take("(")) {
      const std::size_t bracketed = inner(&ExpressionParser::either);
      expect(")");
      return bracketed;
    }
    if (tokens_.empty()) fail("this is empty", "write a number");
    if (next_ == tokens_.size()) fail("the end comes too soon", "finish it with a word or a number");
    const std::string& token = tokens_[next_++];
    return std::isdigit(static_cast<unsigned char>(token[0])) != 0 ? measure(token) : fact(token);
  }

  std::size_t call(Op op, bool takes_two) {
    expect("(");
    const std::size_t first = inner(&ExpressionParser::either);
    if (takes_two) expect(",");
    const std::size_t second = takes_two ? inner(&ExpressionParser::either) : 0;
    expect(")");
    return add(op, first, second);
  }

  std::size_t measure(const std::string& digits) {
    double value = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (read.ec != std::errc() || read.ptr != digits.data() + digits.size()) {
      fail(fmt::format("\"{}\" is no number", digits), "write it as 12 or 7.5");
    }
    if (value > kLargestRuleNumber)
      fail(fmt::format("{} is too large", digits), fmt::format("write at most {}", kLargestRuleNumber));
    if (take("mm")) return number(value / unit_mm_);
    if (take("cm")) return number(value * 10 / unit_mm_);
    if (take("in") || take("\"")) return number(value * kMmPerInch / unit_mm_);
    return take("bw") ? add(Op::kTimes, number(value), fact("base_width")) : number(value);
  }

  std::size_t fact(std::string_view token) {
    constexpr std::string_view kOfTarget = "target.";
    const bool of_target = token.starts_with(kOfTarget);
    if (of_target) token.remove_prefix(kOfTarget.size());
    const std::string_view name = token.substr(0, token.find(':'));
    const Word* word = vocabulary_.find(name);
    if (word == nullptr) fail(fmt::format("\"{}\" means nothing", name), cure_for_unknown(name));
    if (of_target && word->of_action) word = vocabulary_.find(std::string(kOfTarget).append(name));
    if (word == nullptr) fail(fmt::format("\"{}\" is no fact of a unit", name), "leave out \"target.\"");
    if ((of_target && !known_.target) || (word->of_action && !known_.action) ||
        (word->needs_survey && !known_.survey)) {
      fail(fmt::format("\"{}{}\" is not known at this point", of_target ? kOfTarget : "", name),
           "see where it may be used on the manual's page on house rules");
    }
    const std::size_t value = add(word->of_action ? Op::kAction
                                  : of_target     ? Op::kTarget
                                                  : Op::kUnit,
                                  word->slot);
    if (word->is_kind) return one_of(*word, value, token.substr(std::min(name.size() + 1, token.size())));
    if (name != token) fail(fmt::format("\"{}\" has no kinds", name), "leave out the colon");
    return value;
  }

  std::string cure_for_unknown(std::string_view name) const {
    const std::vector<std::string> names = vocabulary_.names();
    for (const std::string& each : names) {
      if (vocabulary_.find(each)->place_of(name) >= 0) return fmt::format("write \"{}:{}\"", each, name);
    }
    return nearest_word(name, names) != nullptr
               ? suggest(name, names)
               : "write a number, or a word from the manual's page on house rules";
  }

  /// Whether the fact at node `value` is one of `kinds`, written "line|column".
  std::size_t one_of(const Word& word, std::size_t value, std::string_view kinds) {
    std::vector<bool> named(word.kinds.size());
    for (std::size_t start = 0; start <= kinds.size();) {
      const std::string_view kind = kinds.substr(start, kinds.find('|', start) - start);
      start += kind.size() + 1;
      const int place = word.place_of(kind);
      const auto& optional = vocabulary_.optional_words;
      if (place < 0 &&
          std::count(optional.begin(), optional.end(), fmt::format("{}:{}", word.name, kind)) == 0) {
        fail(fmt::format("there is no {} \"{}\"", word.name, kind), suggest(kind, word.kinds));
      }
      if (place >= 0) named[place] = true;
    }
    std::optional<std::size_t> any;
    for (std::size_t each = 0; each < named.size(); ++each) {
      if (!named[each] && (word.like[each] < 0 || !named[word.like[each]])) continue;
      const std::size_t equal = add(Op::kEqual, value, number(each));
      any = any ? add(Op::kOr, *any, equal) : equal;
    }
    return any ? *any : number(0);
  }

  Expression& into_;
  const JsonNode& node_;
  const Vocabulary& vocabulary_;
  Known known_;
  double unit_mm_;
  std::vector<std::string> tokens_;
  std::size_t next_ = 0;
  int depth_ = 0;
};

Expression::Expression(const JsonNode& node, const Vocabulary& vocabulary, Known known, double unit_mm)
    : text_(node.kind() == JsonNode::Kind::kBoolean ? node.dump() : node.text()) {
  if (node.kind() == JsonNode::Kind::kNumber) {
    nodes_.front().number = node.number(-kLargestRuleNumber, kLargestRuleNumber);
    return;
  }
  if (letter_count(text_) > kLongestRuleText) {
    node.fail(
        fmt::format("this is over {} letters long; name parts of it under \"traits\"", kLongestRuleText));
  }
  root_ = ExpressionParser(*this, node, vocabulary, known, unit_mm).parse();
}

double Expression::value_at(std::size_t index, const Scope& scope) const {
  const Node& node = nodes_[index];
  const auto left = [&] { return value_at(node.left, scope); };
  const auto right = [&] { return value_at(node.right, scope); };
  switch (node.op) {
    case Op::kNumber:
      return node.number;
    case Op::kUnit:
      return scope.unit->values[node.left];
    case Op::kTarget:
      return scope.target->values[node.left];
    case Op::kAction:
      return scope.action->values[node.left];
    case Op::kNot:
      return left() == 0 ? 1 : 0;
    case Op::kAnd:
      return left() != 0 && right() != 0 ? 1 : 0;
    case Op::kOr:
      return left() != 0 || right() != 0 ? 1 : 0;
    case Op::kAdd:
      return left() + right();
    case Op::kSubtract:
      return left() - right();
    case Op::kTimes:
      return left() * right();
    case Op::kOver:
      return quotient(left(), right());
    case Op::kLess:
      return left() < right() - kSame ? 1 : 0;
    case Op::kAtMost:
      return left() <= right() + kSame ? 1 : 0;
    case Op::kEqual:
      return std::abs(left() - right()) <= kSame ? 1 : 0;
    case Op::kUp:
      return std::ceil(left() - kSame);
    case Op::kDown:
      return std::floor(left() + kSame);
    case Op::kMin:
      return std::min(left(), right());
    case Op::kMax:
      return std::max(left(), right());
    case Op::kAbs:
      return std::abs(left());
    case Op::kAngle:
      return std::abs(std::remainder(left() - right(), 360));
  }
  return 0;
}

std::optional<double> Expression::constant() const {
  if (looks_beyond_unit() || !slots().empty()) return std::nullopt;
  return value({});
}

bool Expression::looks_beyond_unit() const {
  return std::any_of(nodes_.begin(), nodes_.end(),
                     [](const Node& node) { return node.op == Op::kTarget || node.op == Op::kAction; });
}

bool Expression::reads(ActionFact fact) const {
  return std::any_of(nodes_.begin(), nodes_.end(), [&](const Node& node) {
    return node.op == Op::kAction && node.left == static_cast<std::size_t>(fact);
  });
}

std::vector<std::size_t> Expression::slots() const {
  std::vector<std::size_t> read;
  for (const Node& node : nodes_) {
    if (node.op == Op::kUnit || node.op == Op::kTarget) read.push_back(node.left);
  }
  return read;
}

}  // namespace vedette
