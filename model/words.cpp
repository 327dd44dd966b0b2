#include "model/words.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace vedette {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";

bool has_no_break_space(std::string_view text) { return text.find(kNoBreakSpace) != std::string_view::npos; }

bool starts_a_letter(char byte) { return (byte & 0xC0) != 0x80; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)});
      diagonal = row[j + 1];
      row[j + 1] = best;
    }
  }
  return row.back();
}

}  // namespace

std::string plain_word(std::string_view text) {
  return has_no_break_space(text) ? lower_case(trimmed(with_replaced(text, kNoBreakSpace, " ")))
                                  : lower_case(trimmed(text));
}

bool same_word(std::string_view one, std::string_view other) {
  // Every key of every file comes through here, so nothing is copied until the words are all but the same.
  if (one == other) return true;
  if (has_no_break_space(one) || has_no_break_space(other)) return plain_word(one) == plain_word(other);
  one = trimmed(one);
  other = trimmed(other);
  const auto [a, b] =
      std::ranges::mismatch(one, other, [](char x, char y) { return (x | 0x20) == (y | 0x20); });
  // Beyond ASCII, a letter's two cases need not even be of one length.
  const bool may_match =
      a == one.end() || b == other.end() ? one.size() == other.size() : ((*a | *b) & 0x80) != 0;
  return may_match && lower_case(one) == lower_case(other);
}

const std::string* nearest_word(std::string_view word, std::span<const std::string> choices) {
  const std::string lower = lower_case(word);
  const std::string* nearest = nullptr;
  std::size_t least = std::max<std::size_t>(2, lower.size() / 3) + 1;
  for (const std::string& choice : choices) {
    if (lower.size() >= choice.size() + least) continue;
    const std::string candidate = lower_case(choice);
    // "width" for "width_mm" is as near as one wrong letter.
    const std::size_t edits = candidate.starts_with(lower + "_") ? 1 : edit_distance(lower, candidate);
    if (edits < least && edits < candidate.size()) {
      least = edits;
      nearest = &choice;
    }
  }
  return nearest;
}

std::size_t letter_count(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_a_letter);
}

std::string_view first_letters(std::string_view text, std::size_t most) {
  for (std::size_t at = 0, letters = 0; at < text.size(); ++at) {
    if (starts_a_letter(text[at]) && ++letters > most) return text.substr(0, at);
  }
  return text;
}

std::string shortened(std::string_view text) {
  constexpr std::size_t kMostQuoted = 80;
  const std::string_view start = first_letters(text, kMostQuoted);
  return std::string(start) + (start.size() < text.size() ? "..." : "");
}

std::string counted(long count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string with_replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string changed;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;
       text.remove_prefix(at + from.size()))
    changed.append(text.substr(0, at)).append(to);
  return changed.append(text);
}

}  // namespace vedette
