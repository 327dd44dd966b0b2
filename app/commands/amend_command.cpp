#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/commands/report_command.h"
#include "app/terminal/console.h"
#include "app/terminal/photograph_files.h"
#include "model/error.h"
#include "model/json_text.h"
#include "record/exports/exports.h"
#include "record/prose/account.h"
#include "record/storage/wall_clock.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

struct AmendArguments {
  fs::path recording;
  std::optional<int> event, photograph, turn, to_turn, hits;
  std::string part, text, heading, note;
  bool strike = false;
  bool restore = false;
  std::vector<std::string> add;
  std::optional<double> clock_ahead_min;
  fs::path from;
  fs::path output;

  /// The members of an "amend" request.
  std::string request() const {
    JsonObject json;
    for (const auto& [key, number] : {std::pair("event", event),
                                      {"photograph", photograph},
                                      {"turn", turn},
                                      {"to_turn", to_turn},
                                      {"hits", hits}}) {
      if (number) json.json(key, std::to_string(*number));
    }
    for (const auto& [key, words] :
         {std::pair("part", part), {"text", text}, {"heading", heading}, {"add_note", note}}) {
      if (!words.empty() ||
          (restore && (key == std::string("text") || (turn && key == std::string("heading")))))
        json.text(key, words);
    }
    if (strike || (restore && (event || photograph))) json.boolean("strike", strike);
    return json.dump();
  }
};

void list_contents(std::span<const Entry> entries) {
  const Story story = tell_story(entries);
  const Account account = write_account(story);
  for (const Turn& turn : story.turns) {
    print_line(
        fmt::format("{}: {}", account.chapters[turn.number].label, account.chapters[turn.number].heading));
    for (const ToldEvent& event : turn.events) {
      if (event.number > 0)
        print_line(
            fmt::format("  event {:<5} {:>7}  {}", event.number, clock_text(event.time_s), event.text));
    }
    for (const RecordedPhotograph& each : turn.photographs)
      print_line(fmt::format("  photograph {:<8}  {}", each.number, caption_of(each, turn)));
  }
  for (const auto& [number, amendment] : story.amendments.events) {
    if (amendment.strike) print_line(fmt::format("Left out: event {}", number));
  }
  for (const auto& [number, amendment] : story.amendments.photographs) {
    if (amendment.strike) print_line(fmt::format("Left out: photograph {}", number));
  }
}

std::vector<Entry> saved_corrections(const fs::path& path, std::span<const Entry> entries) {
  const JsonNode file = JsonNode::load(path, "file of corrections");
  if (file.find("corrections") == nullptr)
    file.fail("these are no corrections; give the file that \"Save corrections\" in the report saved");
  if (file.text_or("recording", recording_stamp(entries)) != recording_stamp(entries)) {
    throw InputError(fmt::format("{} was saved from the report of another game; give that game's recording.",
                                 path.string()));
  }
  std::vector<Entry> corrections;
  for (const JsonNode& each : file.items_of("corrections"))
    corrections.push_back(amendment_entry(each, entries));
  return corrections;
}

void set_clock_right(std::span<RecordedPhotograph> photographs, std::span<const Entry> entries,
                     std::optional<double> ahead_min) {
  std::vector<double> taken_s;
  for (const RecordedPhotograph& each : photographs) {
    if (!each.turn) taken_s.push_back(each.taken_utc_s);
  }
  std::vector<double> played_s;
  for (const Entry& entry : entries) {
    if (entry.kind == EntryKind::kPoses || entry.kind == EntryKind::kCommand)
      played_s.push_back(read_utc_s(entry.written_at));
  }
  if (played_s.empty()) return;
  const double error_s =
      ahead_min ? *ahead_min * 60 : clock_error_s(taken_s, played_s.front(), played_s.back());
  if (!ahead_min && error_s != 0) {
    warn(
        fmt::format("By the camera's clock the photographs were not taken during the game, so it is taken to "
                    "be {:.0f} minutes {}. If that is wrong, add "
                    "them again with --clock-ahead MINUTES.",
                    std::abs(error_s) / 60, error_s > 0 ? "ahead" : "behind"));
  }
  for (RecordedPhotograph& each : photographs) each.taken_utc_s -= each.taken_utc_s != 0 ? error_s : 0;
}

std::vector<RecordedPhotograph> read_photographs(const AmendArguments& arguments, int last_turn) {
  const std::vector<fs::path> files = photographs_named(arguments.add);
  const Progress progress = progress_of("Reading the photographs");
  std::vector<RecordedPhotograph> photographs;
  int done = 0;
  for (const fs::path& file : files) {
    progress(done++, static_cast<int>(files.size()));
    Frame frame;
    try {
      load_photograph_into(file, frame);
    } catch (const InputError& error) {
      if (photographs.empty() && &file == &files.back()) throw;
      warn(fmt::format("Left out: {}", error.what()));
      continue;
    }
    const std::optional<double> taken_s = taken_utc_s(frame);
    if (!taken_s && !arguments.turn)
      warn(fmt::format(
          "{} does not say when it was taken, so it goes in the last turn; --turn chooses another.",
          file.string()));
    photographs.push_back({.turn = taken_s || arguments.turn ? arguments.turn : last_turn,
                           .taken_utc_s = taken_s.value_or(0),
                           .caption = arguments.text,
                           .jpeg = jpeg_of(colour_of(frame))});
  }
  return photographs;
}

std::vector<Entry> added_photographs(const AmendArguments& arguments, std::span<const Entry> entries) {
  if (arguments.turn && (*arguments.turn < 0 || *arguments.turn > last_turn_of(entries))) {
    throw InputError(fmt::format("The game has no turn {}; give 0 for the deployment, or up to {}.",
                                 *arguments.turn, last_turn_of(entries)));
  }
  if (!(std::abs(arguments.clock_ahead_min.value_or(0)) < 1e8))
    throw InputError("--clock-ahead is in minutes; give a number such as 7 or -60.");
  std::vector<RecordedPhotograph> photographs = read_photographs(arguments, last_turn_of(entries));
  set_clock_right(photographs, entries, arguments.clock_ahead_min);
  const std::vector<RecordedPhotograph> earlier = photographs_of(entries);
  std::vector<Entry> added;
  for (RecordedPhotograph& photograph : photographs) {
    // One that is added again takes the place of the first.
    const auto same = std::find_if(earlier.rbegin(), earlier.rend(), [&](const RecordedPhotograph& each) {
      return each.jpeg == photograph.jpeg;
    });
    if (same != earlier.rend()) {
      added.push_back(amendment_entry(
          JsonNode::parse(fmt::format(R"({{"photograph":{},"strike":true}})", same->number), "A request"),
          entries));
    }
    added.push_back(photograph_entry(std::move(photograph), entries.back().time_s));
  }
  return added;
}

void amend(const AmendArguments& arguments) {
  const std::vector<Entry> entries = load_recording(arguments.recording);
  recorded_scenario(entries);  // It refuses a recording with no game.
  std::vector<Entry> added;
  if (!arguments.add.empty()) {
    added = added_photographs(arguments, entries);
  } else if (arguments.request() != "{}") {
    added.push_back(amendment_entry(JsonNode::parse(arguments.request(), "The correction"), entries));
  } else if (arguments.from.empty()) {
    return list_contents(entries);
  }
  if (!arguments.from.empty())
    std::ranges::move(saved_corrections(arguments.from, entries), std::back_inserter(added));

  RecordingWriter writer(arguments.recording, RecordingWriter::Purpose::kAmend);
  for (Entry& entry : added) writer.add(std::move(entry));
  writer.flush();
  if (!writer.problem().empty()) {
    throw InputError(
        fmt::format("Cannot add to {}; check that it is not read-only, and that the disk has room.",
                    arguments.recording.string()));
  }
  tell(fmt::format("Amended {}.{}", arguments.recording.string(),
                   arguments.output.empty() ? " Write the report again to see it." : ""));
  if (!arguments.output.empty()) write_report(arguments.recording, arguments.output);
}

}  // namespace

void add_amend_command(CommandLine program) {
  const auto arguments = std::make_shared<AmendArguments>();
  program
      .command("amend",
               "Correct a recording's report, or add your photographs; with no flag, list what it holds")
      .required("FILE", &arguments->recording, "The recording")
      .optional("--event", &arguments->event, "The event to correct, by its number in the list")
      .optional("--turn", &arguments->turn,
                "The turn to correct, or to add photographs to; 0 is the deployment")
      .optional("--photograph", &arguments->photograph,
                "The photograph to correct, by its number in the list")
      .optional("--part", &arguments->part, "The title, introduction or conclusion")
      .optional("--text", &arguments->text, "Your own words for it, or a photograph's caption")
      .optional("--heading", &arguments->heading, "Your own heading for a turn")
      .optional("--note", &arguments->note, "A note to add to a turn")
      .optional("--hits", &arguments->hits, "The hits that a volley, a melee or a casualty really was")
      .optional("--to-turn", &arguments->to_turn, "The turn in which an event or a photograph belongs")
      .flag("--strike", &arguments->strike, "Leave an event or a photograph out")
      .flag("--restore", &arguments->restore, "Bring back Vedette's words, or what was left out")
      .optional("--add", &arguments->add,
                "Photographs, or folders of them, to put in their turns by their times")
      .optional("--clock-ahead", &arguments->clock_ahead_min,
                "Minutes by which the camera's clock was ahead of the computer's")
      .optional("--from", &arguments->from, "Corrections that were saved from the report's own page")
      .optional("-o,--output", &arguments->output, "Write the report here afterwards")
      .on_run([arguments] { amend(*arguments); });
}

}  // namespace vedette
