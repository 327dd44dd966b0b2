#include <algorithm>
#include <ctime>
#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/commands/tracking_arguments.h"
#include "app/terminal/console.h"
#include "app/terminal/stopping.h"
#include "files/json_build.h"
#include "files/typed_sizes.h"
#include "model/error.h"
#include "model/words.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "tracker/test_sheet/tape_record.h"

namespace vedette {
namespace {

struct TestSheetArguments {
  TrackingArguments tracking;
  std::vector<std::string> taped;
  bool json = false;
};

TapedPair typed_pair(const std::string& typed) {
  const std::string word = plain_word(typed);
  if (word.size() < 4 || word[2] != '=') {
    throw InputError(fmt::format(
        "--taped cannot be \"{}\"; give two cards and their distance, like AB=60.5in or AB=153.7cm.", typed));
  }
  return {
      word[0] - 'a', word[1] - 'a',
      typed_length_mm(word.substr(3), "--taped " + typed.substr(0, 2), kShortestTapedMm, kLongestTapedMm)};
}

TapeUnit unit_of_tape(const std::string& typed) {
  const std::string word = plain_word(typed);
  const bool is_metric =
      word.find('m') != std::string::npos || word.find_first_not_of("0123456789., ", 3) == std::string::npos;
  return is_metric ? TapeUnit::kCm : TapeUnit::kInch;
}

void show_feeds_to(CardReader& reader, const std::vector<Feed>& feeds) {
  while (!reader.has_seen_enough()) {
    std::vector<Frame> frames;
    for (const Feed& feed : feeds) {
      std::optional<Frame> frame = feed.source->next();
      if (!frame) return;
      frames.push_back(std::move(*frame));
    }
    reader.see(frames);
  }
}

void print_tape_check(const TapeCheck& check, const Game& game, TapeUnit unit) {
  const auto print_row = [](const PairWords& row) {
    print_line(fmt::format("{:6} {:>11} {:>11} {:>11}", row.name, row.taped, row.measured, row.difference));
  };
  if (!check.pairs.empty()) print_row({"", "Tape", "Vedette", "Difference"});
  for (const CheckedPair& pair : check.pairs) print_row(words_of(pair, unit));
  print_line(tape_verdict(check, unit));
  for (const std::string& advice : tape_advice(check, game, unit)) print_line(advice);
}

void run_test_sheet(const TestSheetArguments& arguments) {
  std::vector<TapedPair> taped(arguments.taped.size());
  std::ranges::transform(arguments.taped, taped.begin(), typed_pair);
  const TapeUnit unit = unit_of_tape(arguments.taped.at(0));
  const Game game = arguments.tracking.read_game();
  catch_interrupts();  // So that a camera gets its automatic focus and exposure back.
  const std::vector<Feed> feeds = arguments.tracking.open_own_feeds();
  std::vector<TrackerOptions> cameras(feeds.size());
  std::ranges::transform(feeds, cameras.begin(), &Feed::options);
  CardReader reader(game, std::move(cameras));
  show_feeds_to(reader, feeds);
  throw_if_interrupted();
  const TapeCheck check = check_against_tape(game, reader.cards(), taped);
  const Json record =
      tape_record(check, game, unit, reader.is_hand_held(), static_cast<double>(std::time(nullptr)));
  arguments.json ? print_line(json_line(record)) : print_tape_check(check, game, unit);
  if (const std::string problem = keep_tape_record(record, game); !problem.empty()) warn(problem);
}

}  // namespace

void add_test_sheet_command(CommandLine program) {
  const auto arguments = std::make_shared<TestSheetArguments>();
  CommandLine testing =
      program.command("test-sheet", "Check ranges against a tape, by the cards of `markers --test-sheet`");
  arguments->tracking.add_to(testing);
  testing.required("--taped", &arguments->taped, "The six distances, like AB=60.5in AC=71in, or AB=153.7cm")
      .flag("--json", &arguments->json, "Print one JSON object")
      .on_run([arguments] { run_test_sheet(*arguments); });
}

}  // namespace vedette
