#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/commands/doctor_computer.h"
#include "app/terminal/console.h"
#include "app/terminal/stopping.h"
#include "files/game_file.h"
#include "files/json_build.h"
#include "files/lens_file.h"
#include "model/error.h"
#include "model/rounding.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "vision/source.h"
#include "wire/broadcast.h"
#include "wire/command_socket.h"

namespace vedette {
namespace {

struct DoctorArguments {
  std::string source;
  std::filesystem::path game;
  std::filesystem::path lens;
  GamePorts ports{std::string(kDefaultStateEndpoint), std::string(kDefaultCommandEndpoint), "127.0.0.1:8080"};
  bool json = false;
};

std::string_view severity_name(Severity severity) {
  constexpr std::array kNames{"good", "note", "warning", "problem"};
  return kNames.at(static_cast<std::size_t>(severity));
}

/// Throws InputError if the source gives no picture. After Ctrl-C it may add nothing.
void examine_source(const std::string& source, const std::optional<Game>& game,
                    const std::optional<Lens>& lens, DoctorReport& report) {
  const auto note = [&](const std::string& text) {
    report.diagnoses.push_back({"source", Severity::kWarning, text});
  };
  const std::optional<Frame> frame =
      open_source(source, {.should_stop = interrupted, .on_warning = note, .patience_s = 5})->next();
  if (!frame) return;
  const cv::Mat& grey = frame->grey;
  report.diagnoses.push_back(
      {"source", Severity::kGood, fmt::format("The picture is {}x{} pixels.", grey.cols, grey.rows)});
  const Checkup checkup = game ? check_picture(grey, *game, lens) : check_picture(grey);
  report.diagnoses.insert(report.diagnoses.end(), checkup.diagnoses.begin(), checkup.diagnoses.end());
  Json& picture = report.facts["picture"] = json_object("width", grey.cols, "height", grey.rows);
  if (const std::optional<PictureQuality>& quality = checkup.quality) {
    add_members(picture, "markers", quality->markers, "marker_px", to_thousandths(quality->marker_px),
                "blur_px", to_thousandths(quality->blur_px), "paper", to_thousandths(quality->paper), "ink",
                to_thousandths(quality->ink), "burnt", to_thousandths(quality->burnt), "noise",
                to_thousandths(quality->noise));
  }
}

void print_diagnoses(const std::vector<Diagnosis>& diagnoses, bool has_game) {
  for (const Diagnosis& diagnosis : diagnoses)
    print_line(
        fmt::format("{:8} {:14} {}", severity_name(diagnosis.severity), diagnosis.topic, diagnosis.text));
  const Severity worst = std::ranges::max(diagnoses, {}, &Diagnosis::severity).severity;
  print_line(worst == Severity::kProblem   ? "\nPut the problems right, and run this again."
             : worst == Severity::kWarning ? "\nYou can play, but see to the warnings if you can."
             : has_game                    ? "\nAll is well."
                        : "\nNothing is amiss so far. Add --game to check that every stand is read.");
}

std::string doctor_json(DoctorReport report) {
  report.facts["findings"] = json_array(report.diagnoses, [](const Diagnosis& diagnosis) {
    return json_object("topic", diagnosis.topic, "level", severity_name(diagnosis.severity), "text",
                       diagnosis.text);
  });
  return json_line(report.facts);
}

void run_doctor(const DoctorArguments& arguments) {
  if (arguments.game.empty() && !arguments.lens.empty())
    throw InputError("A lens file helps only to find the table; give --game as well.");
  const auto game = arguments.game.empty() ? std::nullopt : std::optional(load_game(arguments.game));
  const auto lens = arguments.lens.empty() ? std::nullopt : std::optional(load_lens(arguments.lens));
  catch_interrupts();  // So that a camera gets its automatic focus and exposure back.
  DoctorReport report;
  const bool is_named = !arguments.source.empty();
  const std::string source =
      is_named ? arguments.source : examine_computer(arguments.ports, report).value_or("");
  if (!source.empty()) {
    if (!is_named)
      tell(fmt::format("Looking through {}. For another camera, name it after `vedette doctor`.", source));
    try {
      examine_source(source, game, lens, report);
    } catch (const InputError& error) {
      if (is_named && !interrupted()) throw;
      report.diagnoses.push_back({"source", Severity::kProblem, error.what()});
    }
  }
  throw_if_interrupted();
  arguments.json ? print_line(doctor_json(report)) : print_diagnoses(report.diagnoses, game.has_value());
}

}  // namespace

void add_doctor_command(CommandLine program) {
  const auto arguments = std::make_shared<DoctorArguments>();
  GamePorts& ports = arguments->ports;
  program
      .command("doctor",
               "Check this computer, or a camera's focus, light and markers, and say what to change")
      .optional(
          "SOURCE", &arguments->source,
          "A camera, a stream URL, a video or a photograph; without one, this computer and its first camera")
      .optional("--game", &arguments->game, "The game file, to check its table and its smallest marker")
      .optional("--lens", &arguments->lens, "A file from `calibrate lens`")
      .optional("--publish", &ports.publish, "The overlay's port to try (" + ports.publish + ")")
      .optional("--commands", &ports.commands, "The commands' port to try (" + ports.commands + ")")
      .optional("--http", &ports.http, "The pages' port to try (" + ports.http + ")")
      .flag("--json", &arguments->json, "Print one JSON object")
      .on_run([arguments] { run_doctor(*arguments); });
}

}  // namespace vedette
