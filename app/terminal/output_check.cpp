#include "app/terminal/output_check.h"

#include <fmt/format.h>

#include "files/json_node.h"
#include "model/error.h"
#include "model/text.h"
#include "store/recording.h"

namespace vedette {
namespace {

bool is_game_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (lower_case(path.extension().string()) != ".json" || !std::filesystem::is_regular_file(path, ignored))
    return false;
  try {
    return JsonNode::load(path, "file").find("units") != nullptr;
  } catch (const InputError&) {
    return false;
  }
}

[[noreturn]] void refuse_to_destroy(const std::filesystem::path& output, std::string_view what) {
  throw InputError(
      fmt::format("Writing to {} would destroy {}; choose another name.", output.string(), what));
}

}  // namespace

void check_output(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code ignored;
  if (std::filesystem::equivalent(output, input, ignored))
    refuse_to_destroy(output, "a file that this command reads");
  if (is_recording(output)) refuse_to_destroy(output, "a recording");
  if (std::filesystem::is_directory(output, ignored)) {
    throw InputError(
        fmt::format("Cannot write {} (it is a folder); add a name for the file.", output.string()));
  }
  if (output.has_parent_path() && !std::filesystem::is_directory(output.parent_path(), ignored)) {
    throw InputError(
        fmt::format("Cannot write {} (there is no folder {}); make it, or choose a folder that exists.",
                    output.string(), output.parent_path().string()));
  }
}

void check_export(const std::filesystem::path& output, const std::filesystem::path& input) {
  if (is_game_file(output)) refuse_to_destroy(output, "a game file or an army file");
  check_output(output, input);
}

}  // namespace vedette
