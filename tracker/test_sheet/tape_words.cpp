#include "tracker/test_sheet/tape_words.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "calibration/table/marker_map.h"

namespace vedette {
namespace {

double tape_step_mm(TapeUnit unit) { return unit == TapeUnit::kInch ? kMmPerInch / 16 : 1; }

double as_read_mm(double length_mm, TapeUnit unit) {
  return std::round(length_mm / tape_step_mm(unit)) * tape_step_mm(unit);
}

std::string pair_name(const TapedPair& pair) {
  return card_letter(pair.from) + " to " + card_letter(pair.to);
}

std::string unseen_advice(const SeenCards& cards) {
  std::vector<std::string> letters;
  for (int card = 0; card < kTestCardCount; ++card) {
    if (!cards.at(card)) letters.push_back(card_letter(card));
  }
  return fmt::format(
      "{} {} {} not seen. Each must lie flat, with both its markers in the picture and nothing over them. If "
      "the armies have changed since the sheet was printed, print it again. If all that is so, stands would "
      "be missed there too: bring the camera closer, or use larger markers.",
      letters.size() == 1 ? "Card" : "Cards", fmt::join(letters, ", "), letters.size() == 1 ? "was" : "were");
}

std::string unit_advice(const TapeCheck& check) {
  const double ratio = check.finding.amount;
  const double times = std::max(ratio, 1 / ratio);
  const char* units = times < 5    ? "inches and centimetres"
                      : times < 15 ? "centimetres and millimetres"
                                   : "inches and millimetres";
  return fmt::format(
      "{} is out by about {:g} times, as if {} had been mixed up: check the unit of each figure.",
      check.finding.pair < 0 ? "Every distance" : pair_name(check.pairs.at(check.finding.pair)), times,
      units);
}

std::string scale_advice(double ratio, const Table& table) {
  std::string cure =
      "The printer probably scaled the table markers: tape the distance between two of them, "
      "and enter it in the guide, under Print";
  if (positions_give_scale(table)) {
    cure =
        "The table markers are probably not where the game says: tape their places again, and correct "
        "them in the guide, under Table";
  } else if (table.known_length) {
    cure = fmt::format(
        "The length taped between table markers {} and {} is probably wrong, or they have been moved: tape "
        "it again, from middle to middle, and correct it in the guide, under Print",
        table.known_length->from, table.known_length->to);
  }
  return fmt::format("Vedette makes every distance about {:.1f}% too {}. {}.", 100 * std::abs(ratio - 1),
                     ratio > 1 ? "long" : "short", cure);
}

std::string hill_cure(const SeenCard& card, const Game& game) {
  if (game.ground) return "scan the table again";
  const double drawn_mm = ground_height_mm(game, in_plan(card.cross_mm));
  if (drawn_mm == 0) return "the game has no hill there, so draw it with its height, under Terrain";
  return fmt::format("the game has it as {:.0f} mm high, so measure it, and correct that under Terrain",
                     drawn_mm);
}

std::string one_pair_advice(const TapeCheck& check, const Game& game) {
  const TapeFinding& found = check.finding;
  std::string advice =
      fmt::format("Only {} is at odds with the rest, so it was probably misread or mistyped: tape it again.",
                  pair_name(check.pairs.at(found.pair)));
  if (found.card < 0) return advice + " If it was right, do not trust ranges near those two cards.";
  return fmt::format("{} If it was right, suspect the hill under card {}: {}.", advice,
                     card_letter(found.card), hill_cure(*check.cards.at(found.card), game));
}

std::string cause_advice(const TapeCheck& check, const Game& game, TapeUnit unit) {
  constexpr const char* kCameraCure =
      "see that the table markers lie flat and where the game says, and calibrate the lens or move the "
      "camera so that the table is farther from the picture's edge";
  const TapeFinding& found = check.finding;
  switch (found.cause) {
    case TapeCause::kNone:
      return "";
    case TapeCause::kUnseenCards:
      return unseen_advice(check.cards);
    case TapeCause::kFewPairs:
      return fmt::format("It takes at least {} of the six distances: tape the rest.", kFewestTapedPairs);
    case TapeCause::kBunchedCards:
      return "The cards are too close together to speak for the table: lay A, B and C in three of its "
             "corners.";
    case TapeCause::kWrongUnit:
      return unit_advice(check);
    case TapeCause::kOnePair:
      return one_pair_advice(check, game);
    case TapeCause::kTapeStart:
      return fmt::format(
          "Every distance, long or short, differs by about {}, which points to the taping: put the tape's "
          "zero on the middle of one cross, and read it at the middle of the other.",
          tape_text(found.amount, unit));
    case TapeCause::kMuddle:
      return "The differences are too large to be the camera's: check each figure against its two letters, "
             "and that no card has moved since it was taped.";
    case TapeCause::kScale:
      return scale_advice(found.amount, game.table);
    case TapeCause::kHill:
      return fmt::format("Only card {} is out, and it is on a hill, whose height is probably wrong: {}.",
                         card_letter(found.card), hill_cure(*check.cards.at(found.card), game));
    case TapeCause::kOneCard:
      return fmt::format(
          "Only card {} is out. If it has slid or curled, tape it again; if it is on a hill, draw that under "
          "Terrain. Otherwise suspect the lens, or a table marker near it: {}.",
          card_letter(found.card), kCameraCure);
    case TapeCause::kNoPattern:
      return fmt::format("No single cause shows. Tape the worst again; if it was right, {}.", kCameraCure);
  }
  return "";
}

}  // namespace

std::string tape_text(double length_mm, TapeUnit unit) {
  const int steps = static_cast<int>(std::lround(std::abs(length_mm) / tape_step_mm(unit)));
  if (unit == TapeUnit::kCm) return fmt::format("{:.1f}\u00A0cm", steps / 10.0);
  const int sixteenths = steps % 16;
  if (sixteenths == 0) return fmt::format("{}″", steps / 16);
  const int common = std::gcd(sixteenths, 16);
  return fmt::format("{}{}/{}″", steps < 16 ? "" : fmt::format("{}\u00A0", steps / 16), sixteenths / common,
                     16 / common);
}

PairWords words_of(const CheckedPair& pair, TapeUnit unit) {
  const double shown_mm = as_read_mm(pair.measured_mm, unit) - as_read_mm(pair.taped_mm, unit);
  const char* sign = shown_mm > 0 ? "+" : shown_mm < 0 ? "−" : "";
  return {pair_name(pair), tape_text(pair.taped_mm, unit), tape_text(pair.measured_mm, unit),
          sign + tape_text(shown_mm, unit)};
}

std::string tape_verdict(const TapeCheck& check, TapeUnit unit) {
  if (check.grade == TapeGrade::kUnfinished) return "No verdict yet.";
  // A tape cannot vouch for less than its own error.
  const double step_mm = tape_step_mm(unit);
  const std::string trust = tape_text(std::ceil((check.worst_mm() + kTapeErrorMm) / step_mm) * step_mm, unit);
  const CheckedPair& worst = std::ranges::max_element(check.pairs, {}, [&](const CheckedPair& pair) {
    return std::pair(!pair.is_as_stated(), std::abs(pair.error_mm()));
  })[0];
  if (check.grade == TapeGrade::kGood) {
    return fmt::format(
        "Good. Going by these {} distances, and allowing for the tape, trust ranges to about {}. Each is "
        "within the doubt that Vedette states.",
        check.pairs.size(), trust);
  }
  const std::string stated = tape_text(std::max(worst.stated_mm, step_mm), unit);
  if (check.grade == TapeGrade::kRough) {
    return fmt::format(
        "Rough. Trust ranges only to about {}. Allowing for the tape, that is within the doubt that Vedette "
        "states ({} from {}), so it will say when a range is too close to call.",
        trust, stated, pair_name(worst));
  }
  return fmt::format(
      "Out. Ranges may be wrong by {} or so. That is more than the doubt that Vedette states ({} from {}), "
      "so tape any close call until this is mended.",
      trust, stated, pair_name(worst));
}

std::vector<std::string> tape_advice(const TapeCheck& check, const Game& game, TapeUnit unit) {
  std::vector<std::string> advice;
  if (std::string cause = cause_advice(check, game, unit); !cause.empty()) advice.push_back(std::move(cause));
  if (check.grade != TapeGrade::kGood) return advice;
  if (std::ranges::none_of(check.cards,
                           [&](const std::optional<SeenCard>& card) { return is_on_a_hill(*card, game); }))
    advice.emplace_back("No card seems to be on a hill, so this says nothing of hills.");
  advice.emplace_back(
      "It holds for this view of the table, with its markers as they lie now. A marker that is glued out of "
      "place adds its own error. Take the cards off before the game.");
  return advice;
}

}  // namespace vedette
