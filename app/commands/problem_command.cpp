#include <algorithm>
#include <memory>
#include <set>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "files/poses_json.h"
#include "model/error.h"
#include "model/stand_list.h"
#include "model/whole_file.h"
#include "model/words.h"
#include "server/problem/private_text.h"
#include "server/problem/problem_replay.h"
#include "store/wall_clock.h"

namespace vedette {
namespace {

struct ProblemArguments {
  std::filesystem::path file;
  std::filesystem::path folder;
};

/// The file's words are a stranger's.
void print_safely(const std::string& line) { print_line(printable(line)); }

void print_contents(const OpenedProblem& problem) {
  const ProblemAccount& account = problem.account;
  print_safely(fmt::format("Saved at {} by Vedette {} on {}.", utc_text(account.utc_s), account.version,
                           account.system));
  if (problem.game) print_safely("The game: " + problem.game->name);
  print_safely("What went wrong: " +
               (account.words.empty() ? "(not said)" : with_replaced(account.words, "\n", "\n  ")));
  print_line("");
  for (const auto& [name, bytes] : problem.parts)
    print_line(fmt::format("{:24}{:7} kB  {}", name, (bytes.size() + 999) / 1000, part_description(name)));
  if (problem.other_files > 0)
    print_line(fmt::format("Not read, being no part of a report: {}.", counted(problem.other_files, "file")));
  if (account.is_game_edited) print_line("The game was edited after these pictures were searched.");
}

std::string pose_column(const StandPose* stand) {
  if (stand == nullptr) return "-";
  return fmt::format("{} {:7.1f} {:7.1f} {:6.1f}", state_name(stand->state), stand->pose.position_mm.x,
                     stand->pose.position_mm.y, stand->pose.heading_deg);
}

void print_stands(const std::vector<StandPose>& then, const std::vector<StandPose>& now) {
  std::set<int> markers;
  for (const std::vector<StandPose>* list : {&then, &now}) {
    for (const StandPose& stand : *list) markers.insert(stand.marker);
  }
  if (!markers.empty())
    print_line("  marker  then    x mm    y mm facing   now     x mm    y mm facing   apart");
  for (const int marker : markers) {
    const StandPose* before = find_stand(then, marker);
    const StandPose* after = find_stand(now, marker);
    std::string line = fmt::format("  {:6}  {:27}   {}", marker, pose_column(before), pose_column(after));
    if (before != nullptr && after != nullptr) {
      line += fmt::format("   {:.2f} mm {:.2f}°", distance(before->pose.position_mm, after->pose.position_mm),
                          std::abs(turn_deg(before->pose.heading_deg, after->pose.heading_deg)));
    }
    print_line(line);
  }
}

std::string finding_text(const std::vector<StandPose>& stands, const std::string& problem) {
  if (!problem.empty()) return problem;
  return counted(std::ranges::count(stands, StandState::kSeen, &StandPose::state), "stand") + " seen.";
}

void print_moments(const ProblemAccount& account, const Game& game) {
  const std::vector<std::optional<Tracked>> found = replay_moments(account, game);
  for (std::size_t i = 0; i < found.size(); ++i) {
    const TableMoment& then = account.moments[i];
    const Tracked now = found[i].value_or(Tracked{.problem = "Its pictures were left out."});
    const bool is_partial = found[i] && std::ranges::any_of(then.pictures, [](const MomentPicture& each) {
                              return each.frame.grey.empty();
                            });
    print_line(fmt::format("\nMoment {}, {:.1f} s before the report{}", i + 1, account.utc_s - then.utc_s,
                           is_partial ? ", with some cameras' pictures left out" : ""));
    print_safely("  Then: " + finding_text(then.stands, then.problem));
    print_safely("  Now:  " + finding_text(now.poses.stands, now.problem));
    for (const std::string& warning : sentences_of(now.warnings)) print_safely("  Warning: " + warning);
    print_stands(then.stands, now.poses.stands);
  }
}

void make_empty_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error || !std::filesystem::is_empty(folder, error))
    throw InputError(
        fmt::format("Cannot unpack into {}; name a new folder, or an empty one.", folder.string()));
}

void unpack_problem(const OpenedProblem& problem, const std::filesystem::path& folder) {
  make_empty_folder(folder);
  for (const auto& [name, bytes] : problem.parts) write_file(folder / name, bytes);
  for (std::size_t i = 0; problem.game && i < problem.account.moments.size(); ++i) {
    const std::vector<MomentPicture>& pictures = problem.account.moments[i].pictures;
    for (std::size_t camera = 0; camera < pictures.size(); ++camera) {
      const std::filesystem::path name = picture_part(i, camera);
      try {
        draw_stages(pictures[camera], *problem.game, folder / "stages" / name.stem());
      } catch (const InputError& error) {
        warn(printable(fmt::format("{} has no stages. {}", name.string(), error.what())));
      }
    }
  }
  tell("Unpacked into " + folder.string());
}

void replay_problem(const ProblemArguments& arguments) {
  try {
    const OpenedProblem problem =
        open_problem(read_file(arguments.file, "report", kMostProblemMb << 20), arguments.file.string());
    if (!arguments.folder.empty()) unpack_problem(problem, arguments.folder);
    print_contents(problem);
    if (problem.game) print_moments(problem.account, *problem.game);
  } catch (const InputError& error) {
    throw InputError(printable(error.what()));
  }
}

}  // namespace

void add_problem_command(CommandLine program) {
  const auto arguments = std::make_shared<ProblemArguments>();
  program.command("problem", "Replay a file from \"Report a problem\", beside what was found then")
      .required("FILE", &arguments->file, "The zip that the page saved")
      .optional("--unpack", &arguments->folder,
                "A new folder for its parts, and for a picture of each stage of each search")
      .on_run([arguments] { replay_problem(*arguments); });
}

}  // namespace vedette
