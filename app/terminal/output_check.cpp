#include "app/terminal/output_check.h"

#include <fmt/format.h>

#include "model/error.h"
#include "model/json_node.h"
#include "model/text.h"
#include "record/storage/recording.h"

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

}  // namespace

void check_output(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code ignored;
  if (std::filesystem::equivalent(output, input, ignored) || is_recording(output)) {
    throw InputError(fmt::format(
        "Writing to {} would destroy a game file or a recording; choose another name.", output.string()));
  }
}

void check_export(const std::filesystem::path& output) {
  // It is refused as if it were the command's own input.
  check_output(output, is_game_file(output) ? output : std::filesystem::path());
}

}  // namespace vedette
