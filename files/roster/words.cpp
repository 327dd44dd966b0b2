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
  std::string word;
  std::string refusal;
  try {
    word = cell.word(known);
  } catch (const InputError& error) {
    refusal = error.what();
  }
  const std::map<std::string, std::string>* choices = choice_for(options.choices.words, column);
  const std::string* said = choices != nullptr ? choice_for(*choices, cell.text) : nullptr;
  if (said == nullptr && choices != nullptr && !refusal.empty()) said = choice_for(*choices, "*");
  // An answer that was given for other rules may mean nothing to these.
  const bool answered =
      said != nullptr && RosterCell{*said}.reads_as([&](const RosterCell& each) { word = each.word(known); });
  if (refusal.empty()) return word;
  reading.questions.push_back(
      {.about = "word",
       .key = cell.text,
       .text = fmt::format(R"(The rules have no {} "{}".)", column, shortened(cell.text)),
       .remark = answered ? "" : refusal,
       .blocks = !answered,
       .answered = answered,
       .answer = word,
       .column = column,
       .options = known});
  return answered ? word : cell.word({});
}

}  // namespace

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
