#include <memory>
#include <utility>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "app/terminal/output_check.h"
#include "app/terminal/stopping.h"
#include "files/game_file.h"
#include "files/ground_file.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/lens_file.h"
#include "model/outlines.h"
#include "model/whole_file.h"
#include "tracker/looks/table_scanner.h"

namespace vedette {
namespace {

struct ScanArguments {
  std::string source;
  std::vector<std::string> more_sources;
  std::filesystem::path game;
  std::filesystem::path output;
  std::filesystem::path lens;
  bool json = false;
};

std::string piece_line(const Terrain& piece) {
  const Vec2 middle_mm = centre_of(piece.points_mm);
  return fmt::format("{}: {:.0f} mm high, at {:.0f}, {:.0f}", piece.name, piece.height_mm, middle_mm.x,
                     middle_mm.y);
}

/// The ground that it names may be the very file that is to be made.
Game game_without_ground(const std::filesystem::path& path) {
  const JsonNode root = JsonNode::load(path, "game file");
  if (root.kind() != JsonNode::Kind::kObject || root.find("ground") == nullptr)
    return read_game(root, path.parent_path());
  return read_game(JsonNode::from(changed_json(root.json(), json_object("ground", nullptr)), root.source()),
                   path.parent_path());
}

void scan_ground(const ScanArguments& arguments) {
  std::vector<std::string> sources = arguments.more_sources;
  sources.insert(sources.begin(), arguments.source);
  for (const std::filesystem::path& input : {arguments.game, arguments.lens})
    check_export(arguments.output, input);
  for (const std::string& input : sources) check_export(arguments.output, input);
  TableScanner scanner(game_without_ground(arguments.game),
                       arguments.lens.empty() ? std::nullopt : std::optional(load_lens(arguments.lens)));
  for (const std::string& source : sources) add_source(source, scanner, tell);
  int tenths_told = 0;
  const TableScan scan = scanner.measure([&](double share) {
    throw_if_interrupted();
    const int tenths = static_cast<int>(10 * share);
    if (std::exchange(tenths_told, tenths) != tenths) tell(fmt::format("Measuring the ground: {}0%", tenths));
  });
  const std::string text = json_line(ground_json(scan.ground, scan.terrain));
  write_file(arguments.output, text + "\n");
  for (const std::string& warning : scan.warnings) warn(warning);
  if (const std::string advice = scanner.coverage().advice; !advice.empty()) tell(advice);
  tell(fmt::format("Wrote {}, of which {:.0f}% is unsure; give it to `run` or `track` as --ground.",
                   arguments.output.string(), 100 * unsure_share(scan.ground)));
  if (arguments.json) return print_line(text);
  for (const Terrain& piece : scan.terrain) print_line(piece_line(piece));
}

}  // namespace

void add_scan_command(CommandLine program) {
  const auto arguments = std::make_shared<ScanArguments>();
  program.command("scan", "Measure the ground, and find the terrain, from pictures taken round the table")
      .required("SOURCE", &arguments->source, "A folder of photographs, or a short film")
      .optional("MORE", &arguments->more_sources, "More photographs or films")
      .required("--game", &arguments->game, "The game file")
      .required("-o,--output", &arguments->output, "The ground file to write")
      .optional("--lens", &arguments->lens, "A file from `calibrate lens`; without one the lens is estimated")
      .flag("--json", &arguments->json, "Print the heights and the terrain as JSON")
      .on_run([arguments] { scan_ground(*arguments); });
}

}  // namespace vedette
