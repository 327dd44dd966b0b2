// From a list's words for types, weapons and the like to the rule set's.

#include <algorithm>

#include <fmt/format.h>

#include "files/roster/reading.h"

namespace vedette {
namespace {

/// Returns the cell's word as the rules spell it. If they do not know it, or did not until the user said what
/// it means, it is asked about.
std::string settle_word(const RosterCell& cell, const std::string& column,
                        const std::vector<std::string>& known, const RosterOptions& options,
                        RosterReading& reading) {
  const std::optional<std::string> word = meant_word(cell, column, known, options.choices);
  try {
    cell.word(known);
  } catch (const InputError& refusal) {
    reading.questions.push_back(
        {.about = "word",
         .key = cell.text,
         .text = fmt::format(R"(The rules have no {} "{}".)", column, shortened(cell.text)),
         .remark = word ? "" : refusal.what(),
         .blocks = !word,
         .answered = word.has_value(),
         .answer = word.value_or(""),
         .column = column,
         .options = known});
  }
  return word.value_or(cell.word({}));
}

}  // namespace

std::optional<std::string> meant_word(const RosterCell& cell, const std::string& column,
                                      const std::vector<std::string>& known, const RosterChoices& choices) {
  const std::map<std::string, std::string>* said = choice_for(choices.words, column);
  const auto said_of = [&](const std::string& key) {
    return said != nullptr ? choice_for(*said, key) : nullptr;
  };
  // An answer that was given for other rules may mean nothing to these.
  for (const std::string* text : {said_of(cell.text), &cell.text, said_of("*")}) {
    std::string word;
    if (text != nullptr &&
        RosterCell{*text}.reads_as([&](const RosterCell& each) { word = each.word(known); }))
      return word;
  }
  return std::nullopt;
}

RosterWords settle_words(const RosterOptions& options, RosterReading& reading) {
  RosterWords words = options.words;
  for (const auto& [column, list] : {std::pair(RosterColumn::kType, &RosterWords::types),
                                     {RosterColumn::kWeapon, &RosterWords::weapons},
                                     {RosterColumn::kFormation, &RosterWords::formations},
                                     {RosterColumn::kQuality, &RosterWords::qualities},
                                     {RosterColumn::kTroops, &RosterWords::troops}}) {
    const std::vector<std::string>& known = options.words.*list;
    std::map<std::string, std::string> settled;
    for (RosterRow& row : reading.kept) {
      RosterCell& cell = row[column];
      if (cell.empty()) continue;
      const auto [word, is_new] = settled.try_emplace(lower_case(cell.text));
      if (is_new) word->second = settle_word(cell, column_name(column), known, options, reading);
      if (is_new && !known.empty()) (words.*list).push_back(word->second);
      cell.text = word->second;
    }
  }
  return words;
}

}  // namespace vedette
