#include "app/commands/report_command.h"

#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "model/error.h"
#include "model/files.h"
#include "model/text.h"
#include "record/atlas/atlas.h"
#include "record/exports/exports.h"
#include "record/exports/html_report.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

void write_output(const fs::path& path, std::string_view bytes) {
  check_export(path);
  write_file(path, bytes);
}

std::string write_post(const Story& story, const fs::path& output, PostMarkup markup, std::string address) {
  const fs::path folder = output.parent_path() / (output.stem().string() + "-pictures");
  const bool has_address = !address.empty();
  if (!has_address) address = folder.filename().string();
  const BlogPost post = blog_post(story, markup, address.ends_with('/') ? address : address + '/',
                                  progress_of("Drawing the maps"));
  write_output(output, post.text);
  std::error_code ignored;  // Writing the first picture says what is wrong.
  fs::create_directory(folder, ignored);
  for (const NamedFile& picture : post.pictures) write_output(folder / picture.name, picture.bytes);
  return fmt::format("{}, and its pictures in {}{}", output.string(), folder.string(),
                     markup == PostMarkup::kBbCode && !has_address
                         ? "; upload those, and give their address with --pictures-at"
                         : "");
}

std::string write_maps(const Story& story, const fs::path& output, bool as_svg,
                       std::optional<int> only_turn) {
  if (only_turn && (*only_turn < 0 || *only_turn > story.turns.back().number)) {
    throw InputError(fmt::format("The game has no turn {}; give 0 for the deployment, or up to {}.",
                                 *only_turn, story.turns.back().number));
  }
  const Account account = write_account(story);
  const Atlas atlas(story, account);
  const Progress progress = progress_of("Drawing the maps");
  fs::path path = output;
  for (const Turn& turn : story.turns) {
    if (turn.number != only_turn.value_or(turn.number)) continue;
    if (!only_turn)
      path.replace_filename(
          fmt::format("{}-{:02}{}", output.stem().string(), turn.number, output.extension().string()));
    const Artwork map = atlas.whole_map(turn.number);
    write_output(path, as_svg ? svg_of(atlas.sheet().size, "Map: " + account.chapters[turn.number].label,
                                       map.svg_elements()) +
                                    "\n"
                              : png_of(map, atlas.sheet().size));
    progress(turn.number + 1, static_cast<int>(story.turns.size()));
  }
  return only_turn ? path.string() : "a map of the deployment and of each turn, up to " + path.string();
}

/// Returns what it wrote, in words.
std::string write_story(const Story& story, const fs::path& output, const ReportOptions& options) {
  const std::string kind = lower_case(output.extension().string());
  const bool is_map = kind == ".svg" || kind == ".png";
  const bool is_film = kind == ".mp4" || kind == ".gif";
  if (options.turn && !is_map)
    throw InputError("--turn chooses one map; end the output's name in .svg or .png.");
  if (options.photographs && !is_film)
    throw InputError("--photographs is for a time-lapse; end the output's name in .mp4 or .gif.");
  if (kind == ".pdf" || kind == ".docx" || kind == ".jpg" || kind == ".xlsx" || kind == ".vedette") {
    throw InputError(
        fmt::format("Vedette does not write a report as {}; end the name in .html (which prints), .md, "
                    ".bbcode, .svg, .png, .mp4, .gif, .csv or .json.",
                    kind));
  }
  if (is_map) return write_maps(story, output, kind == ".svg", options.turn);
  if (kind == ".md" || kind == ".markdown")
    return write_post(story, output, PostMarkup::kMarkdown, options.picture_address);
  if (kind == ".bbcode" || kind == ".txt")
    return write_post(story, output, PostMarkup::kBbCode, options.picture_address);
  if (is_film) {
    write_output(output,
                 time_lapse(story, {kind == ".gif", options.photographs}, progress_of("Filming the turns")));
  } else if (kind == ".csv" || kind == ".json") {
    write_output(output, export_text(story, kind.substr(1)));
  } else {
    write_output(output, report_html(story));
    return output.string() + "; open it in a browser";
  }
  return output.string();
}

}  // namespace

void write_report(const fs::path& recording, const fs::path& output, const ReportOptions& options) {
  const Story story =
      tell_story(load_recording(recording), options.for_players ? Audience::kPlayers : Audience::kUmpire);
  check_export(output);
  tell("Wrote " + write_story(story, output, options) + ".");
}

void add_report_command(CommandLine program) {
  struct Arguments {
    fs::path recording;
    fs::path output;
    ReportOptions options;
  };
  const auto arguments = std::make_shared<Arguments>();
  program
      .command("report", "Write a recording's after-action report, or export it for a blog or a spreadsheet")
      .required("FILE", &arguments->recording, "The recording")
      .required("-o,--output", &arguments->output,
                "The file to write: .html; .md or .bbcode for a post; .svg or .png for maps; .mp4 or .gif "
                "for a time-lapse; .csv or .json for the events")
      .optional("--turn", &arguments->options.turn, "Write only this turn's map; 0 is the deployment")
      .optional("--pictures-at", &arguments->options.picture_address,
                "The web address to which a post's pictures will be uploaded")
      .flag("--photographs", &arguments->options.photographs,
            "Make the time-lapse of the photographs, and not of the map")
      .flag("--keep-secrets", &arguments->options.for_players,
            "Leave out hidden units, for a game that is not over")
      .on_run([arguments] { write_report(arguments->recording, arguments->output, arguments->options); });
}

}  // namespace vedette
