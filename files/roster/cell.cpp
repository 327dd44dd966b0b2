// Counts, sizes and words as people type them in a spreadsheet.

#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/format.h>

#include "files/roster/sheet.h"
#include "model/error.h"
#include "model/words.h"

namespace vedette {
namespace {

/// Takes words and numbers off the front of a cell, passing over spaces.
class CellScanner {
 public:
  explicit CellScanner(const std::string& cell) : text_(lower_case(cell)) {
    std::replace(text_.begin(), text_.end(), ',', '.');
    // Chinese and Japanese keyboards type wide digits.
    constexpr std::string_view kWideDigits = "０１２３４５６７８９";
    for (std::size_t digit = 0; digit < 10 && text_.find(kWideDigits.front()) != std::string::npos; ++digit)
      text_ = with_replaced(text_, kWideDigits.substr(3 * digit, 3), std::to_string(digit));
    // A leading apostrophe is how a spreadsheet is told to leave a cell alone.
    take({"'"});
  }

  bool at_end() { return rest().empty(); }

  bool take(std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
      if (!rest().starts_with(word)) continue;
      at_ += word.size();
      return true;
    }
    return false;
  }

  bool take_times() { return take({"x", "×", "*", "by"}); }
  bool take_round() {
    return take({"round", "rnd", "circular", "circle", "diameter", "diam", "dia", "oval", "pill", "ø", "⌀"});
  }

  /// "7", "7.5", "3/4", "1 1/2" or "1½".
  std::optional<double> number() {
    const std::optional<double> whole = decimal();
    const std::size_t after_whole = at_;
    if (take({"½"})) return whole.value_or(0) + 0.5;
    if (take({"¼"})) return whole.value_or(0) + 0.25;
    if (take({"¾"})) return whole.value_or(0) + 0.75;
    if (!whole) return std::nullopt;
    take({"-"});
    const std::optional<double> top = decimal();
    if (take({"/"})) {
      const std::optional<double> bottom = decimal();
      if (bottom > 0) return top ? *whole + *top / *bottom : *whole / *bottom;
    }
    at_ = after_whole;
    return whole;
  }

  /// The unit of length that comes next, in millimetres; 0 if none does.
  double unit_mm() {
    if (take({"mm"})) return 1;
    if (take({"cm"})) return 10;
    return take({"\"", "”", "“", "″", "''", "’’", "inches", "inch", "ins", "in"}) ? kMmPerInch : 0;
  }

  std::optional<double> decimal() {
    const std::string_view digits = rest();
    if (digits.find_first_of("0123456789.") != 0) return std::nullopt;
    double value = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (read.ec != std::errc()) return std::nullopt;
    at_ += read.ptr - digits.data();
    return value;
  }

 private:
  std::string_view rest() {
    at_ = std::min(text_.find_first_not_of(" ()", at_), text_.size());
    return std::string_view(text_).substr(at_);
  }

  std::string text_;
  std::size_t at_ = 0;
};

std::optional<int> whole_within(std::optional<double> value, int least, int most) {
  if (!value || *value != std::floor(*value) || *value < least || *value > most) return std::nullopt;
  return static_cast<int>(*value);
}

/// "1,000" as "1000", where any of `marks` parts the thousands. No count or stat has three decimal places.
std::string without_thousands_mark(std::string text, std::string_view marks) {
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t mark = text.find_first_not_of(kDigits);
  if (mark == 0 || mark > 3 || text.front() == '0' || marks.find(text[mark]) == std::string_view::npos)
    return text;
  if (std::min(text.find_first_not_of(kDigits, mark + 1), text.size()) == mark + 4) text.erase(mark, 1);
  return text;
}

}  // namespace

void RosterRow::fail(std::string_view problem) const {
  throw InputError(fmt::format("{}: {}.", place, problem));
}

void RosterCell::refuse(std::string_view cure) const {
  throw InputError(fmt::format(R"({}: "{}" cannot be "{}"; {}.)", place, heading, text, cure));
}

int RosterCell::count(int least, int most) const {
  CellScanner scanner(without_thousands_mark(text, ",. '"));
  const std::optional<int> value = whole_within(scanner.decimal(), least, most);
  scanner.take({"figures", "figure", "figs", "stands", "stand", "bases", "base", "men", "models", "model"});
  if (!value || !scanner.at_end()) refuse(fmt::format("write a whole number from {} to {}", least, most));
  return *value;
}

WrittenSize RosterCell::size(double least_mm, double most_mm) const {
  CellScanner scanner(text);
  const bool starts_round = scanner.take_round();
  const std::optional<double> first = scanner.number();
  const double first_unit = scanner.unit_mm();
  const bool has_second = scanner.take_times();
  const std::optional<double> second = has_second ? scanner.number() : std::nullopt;
  const double second_unit = scanner.unit_mm();
  const bool round = scanner.take_round() || starts_round;
  scanner.take({"square", "sq", "rectangle", "rect"});
  scanner.take({"."});
  if (!first || has_second != second.has_value() || !scanner.at_end())
    refuse(R"(write a size such as 60x40, 40 mm, 2" or 25 round)");
  const auto in_mm = [&](double number, double own_unit, double other_unit) {
    const double length_mm = number * (own_unit > 0     ? own_unit
                                       : other_unit > 0 ? other_unit
                                       : unit_mm > 0    ? unit_mm
                                                        : 1);
    if (length_mm < least_mm || length_mm > most_mm)
      refuse(
          fmt::format(R"(write from {:g} to {:g} mm, or put " or cm after the number)", least_mm, most_mm));
    return length_mm;
  };
  return {in_mm(*first, first_unit, second_unit),
          second ? std::optional(in_mm(*second, second_unit, first_unit)) : std::nullopt, round};
}

double RosterCell::length_mm(double least_mm, double most_mm) const {
  const WrittenSize written = size(least_mm, most_mm);
  if (written.second_mm.value_or(written.first_mm) != written.first_mm)
    refuse(R"(write one length, such as 20 or 3/4")");
  return written.first_mm;
}

double RosterCell::number() const {
  CellScanner scanner(without_thousands_mark(text, ", '"));
  const double sign = scanner.take({"-", "−"}) ? -1 : 1;
  scanner.take({"+"});
  const std::optional<double> value = scanner.number();
  scanner.take({"+", "%", "°", "º", "degrees", "deg"});
  if (!value || *value > 1e6 || !scanner.at_end()) refuse("write a number");
  return sign * *value;
}

std::array<int, 2> RosterCell::abreast_and_deep(int most) const {
  CellScanner scanner(text);
  const std::optional<int> abreast = whole_within(scanner.decimal(), 1, most);
  const std::optional<int> deep = scanner.take_times() ? whole_within(scanner.decimal(), 1, most) : 1;
  scanner.take({"stands", "bases"});
  if (!abreast || !deep || !scanner.at_end())
    refuse("write how many stands it holds abreast, such as 4, or abreast and deep, such as 3x2");
  return {*abreast, *deep};
}

std::vector<int> RosterCell::ids() const {
  constexpr int kHighest = 10000;
  std::vector<int> ids;
  if (empty() || std::isdigit(static_cast<unsigned char>(text.front())) == 0) return ids;
  std::string spaced = text;
  std::replace_if(
      spaced.begin(), spaced.end(), [](char letter) { return letter == ',' || letter == ';'; }, ' ');
  for (CellScanner scanner(spaced); !scanner.at_end();) {
    const std::optional<int> first = whole_within(scanner.decimal(), 0, kHighest);
    const std::optional<int> last =
        scanner.take({"-", "–", "to"}) ? whole_within(scanner.decimal(), 0, kHighest) : first;
    if (!first || !last || *last < *first || ids.size() > kHighest)
      refuse("write the markers' ids with spaces between them, or leave it blank for Vedette to choose");
    for (int id = *first; id <= *last; ++id) ids.push_back(id);
  }
  return ids;
}

std::optional<bool> RosterCell::yes_or_no() const {
  const std::string word = lower_case(text);
  for (const std::string_view yes : {"yes", "y", "true", "x", "1", "✓"}) {
    if (word == yes) return true;
  }
  for (const std::string_view no : {"", "no", "n", "false", "0"}) {
    if (word == no) return false;
  }
  return std::nullopt;
}

std::string RosterCell::word(const std::vector<std::string>& known) const {
  std::string spelt = lower_case(text);
  std::replace_if(
      spelt.begin(), spelt.end(), [](char letter) { return letter == ' ' || letter == '_'; }, '-');
  if (spelt.empty() || known.empty() || std::count(known.begin(), known.end(), spelt) > 0) return spelt;
  for (const std::string& word : known) {
    if (word == spelt + 's' || word + 's' == spelt || word == lower_case(text)) return word;
  }
  refuse(suggest(spelt, known));
}

}  // namespace vedette
