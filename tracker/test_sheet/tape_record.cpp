#include "tracker/test_sheet/tape_record.h"

#include <fmt/format.h>

#include "files/json_build.h"
#include "model/error.h"
#include "model/rounding.h"
#include "model/whole_file.h"

namespace vedette {
namespace {

Json seen_cards_json(const SeenCards& cards) {
  Json list = Json::array();
  for (int card = 0; card < kTestCardCount; ++card) {
    const std::optional<SeenCard>& seen = cards.at(card);
    Json& json = list.emplace_back(json_object("card", card_letter(card), "seen", seen.has_value()));
    if (!seen) continue;
    add_members(json, "x_mm", rounded_to(seen->cross_mm.x, 10), "y_mm", rounded_to(seen->cross_mm.y, 10),
                "z_mm", rounded_to(seen->cross_mm.z, 10));
  }
  return list;
}

}  // namespace

Json tape_record(const TapeCheck& check, const Game& game, TapeUnit unit, bool is_hand_held, double utc_s) {
  constexpr std::array kGrades{"unfinished", "good", "rough", "out"};
  constexpr std::array kCauses{"none",       "unseen_cards", "few_pairs",  "bunched_cards",
                               "wrong_unit", "one_pair",     "tape_start", "muddle",
                               "scale",      "hill",         "one_card",   "no_pattern"};
  const auto pair_json = [&](const CheckedPair& pair) {
    const PairWords words = words_of(pair, unit);
    return json_object("from", card_letter(pair.from), "to", card_letter(pair.to), "taped_mm",
                       rounded_to(pair.taped_mm, 10), "measured_mm", rounded_to(pair.measured_mm, 10),
                       "stated_mm", rounded_to(pair.stated_mm, 10), "is_as_stated", pair.is_as_stated(),
                       "words", Json::array({words.name, words.taped, words.measured, words.difference}));
  };
  return json_object("format", kTapeRecordFormat, "game", game.name, "utc_s",
                     static_cast<std::int64_t>(utc_s), "hand_held", is_hand_held, "grade",
                     kGrades.at(static_cast<std::size_t>(check.grade)), "cause",
                     kCauses.at(static_cast<std::size_t>(check.finding.cause)), "verdict",
                     tape_verdict(check, unit), "advice", tape_advice(check, game, unit), "cards",
                     seen_cards_json(check.cards), "pairs", json_array(check.pairs, pair_json));
}

std::string keep_tape_record(const Json& record, const Game& game) {
  if (record.at("pairs").empty()) return "";
  const std::filesystem::path path = game.folder / kTapeRecordFile;
  try {
    std::error_code ignored;
    // A game that is called "Test sheet" has this name too.
    if (std::filesystem::exists(path, ignored) &&
        read_file(path, "file").find(kTapeRecordFormat) == std::string::npos)
      throw InputError(fmt::format("{} is some other file; rename it.", path.string()));
    write_file(path, json_line(record) + "\n");
    return "";
  } catch (const InputError& error) {
    return fmt::format("This result has not been kept. {}", error.what());
  }
}

}  // namespace vedette
