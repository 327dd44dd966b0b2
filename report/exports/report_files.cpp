#include "report/exports/report_files.h"

#include <fmt/format.h>

#include "model/error.h"
#include "model/words.h"
#include "report/atlas/atlas.h"
#include "report/exports/html_report.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

ReportFiles one_file(const fs::path& output, std::string bytes, const std::string& advice = "") {
  ReportFiles report{.description = output.string() + advice};
  report.files.push_back({output.string(), std::move(bytes)});
  return report;
}

/// A post leaves these marks alone in an address, but in a folder's name they mean nothing.
std::string address_of_folder(const std::string& name) {
  return with_replaced(with_replaced(with_replaced(name, "%", "%25"), "?", "%3F"), ":", "%3A");
}

ReportFiles post_files(const Story& story, const fs::path& output, PostMarkup markup,
                       const ReportOptions& options, const Progress& progress) {
  ReportFiles report{.folder = output.parent_path() / (output.stem().string() + "-pictures")};
  report.description = fmt::format("{}, and its pictures in {}", output.string(), report.folder.string());
  std::string address = options.picture_address;
  if (address.empty() && markup == PostMarkup::kBbCode)
    report.description += "; upload those, and give their address with --pictures-at";
  if (address.empty()) address = address_of_folder(report.folder.filename().string());
  BlogPost post =
      blog_post(story, markup, address.ends_with('/') ? address : address + '/', progress, options.telling);
  for (NamedFile& picture : post.pictures)
    report.files.push_back({(report.folder / picture.name).generic_string(), std::move(picture.bytes)});
  report.files.push_back({output.string(), std::move(post.text)});
  return report;
}

ReportFiles tall_files(const Story& story, const fs::path& output, Telling telling,
                       const Progress& progress) {
  ReportFiles report;
  for (std::string& jpeg : tall_pictures(story, telling, progress)) {
    const std::string name =
        fmt::format("{}-{}{}", output.stem().string(), report.files.size() + 1, output.extension().string());
    report.files.push_back({(output.parent_path() / name).generic_string(), std::move(jpeg)});
  }
  report.description = report.files.front().name;
  if (report.files.size() > 1) report.description += " to " + report.files.back().name;
  return report;
}

ReportFiles map_files(const Story& story, const fs::path& output, bool as_svg, std::optional<int> only_turn,
                      const Progress& progress) {
  const Account account = write_account(story);
  const Atlas atlas(story, account);
  const auto map_of = [&](int turn) {
    return as_svg ? svg_of(atlas.map(turn)) + "\n" : png_of(atlas.map(turn));
  };
  if (only_turn) {
    check_turn(*only_turn, story.turns.back().number);
    return one_file(output, map_of(*only_turn));
  }
  ReportFiles report;
  for (const Turn& turn : story.turns) {
    const std::string name =
        fmt::format("{}-{:02}{}", output.stem().string(), turn.number, output.extension().string());
    report.files.push_back({(output.parent_path() / name).generic_string(), map_of(turn.number)});
    progress(turn.number + 1, static_cast<int>(story.turns.size()));
  }
  report.description = "a map of the deployment and of each turn, up to " + report.files.back().name;
  return report;
}

}  // namespace

ReportFiles report_files(const Story& story, const fs::path& output, const ReportOptions& options,
                         const Progress& progress) {
  const std::string kind = lower_case(output.extension().string());
  const bool is_map = kind == ".svg" || kind == ".png";
  const bool is_film = kind == ".mp4" || kind == ".gif";
  if (options.turn && !is_map)
    throw InputError("--turn chooses one map; end the output's name in .svg or .png.");
  if (options.photographs && !is_film)
    throw InputError("--photographs is for a time-lapse; end the output's name in .mp4 or .gif.");
  const bool is_list = kind == ".csv" || kind == ".json";
  const bool is_short = options.telling == Telling::kShort;
  if (is_short && (is_map || is_film || is_list))
    throw InputError(
        "--short is for the written report; end the output's name in .html, .md, .bbcode or .jpg.");
  if (kind == ".pdf" || kind == ".docx" || kind == ".xlsx" || kind == ".vedette") {
    throw InputError(
        fmt::format("Vedette does not write a report as {}; end the name in .html (which prints), .md, "
                    ".bbcode, .jpg, .svg, .png, .mp4, .gif, .csv or .json.",
                    kind));
  }
  if (is_map) return map_files(story, output, kind == ".svg", options.turn, progress);
  if (is_film) return one_file(output, time_lapse(story, {kind == ".gif", options.photographs}, progress));
  if (kind == ".md" || kind == ".markdown")
    return post_files(story, output, PostMarkup::kMarkdown, options, progress);
  if (kind == ".bbcode" || kind == ".txt")
    return post_files(story, output, PostMarkup::kBbCode, options, progress);
  if (kind == ".jpg" || kind == ".jpeg") return tall_files(story, output, options.telling, progress);
  if (is_list) return one_file(output, export_text(story, kind.substr(1)));
  return one_file(output, is_short ? short_page(story) : report_html(story), "; open it in a browser");
}

}  // namespace vedette
