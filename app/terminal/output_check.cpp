#include "app/terminal/output_check.h"

#include <fstream>
#include <optional>

#include <fmt/format.h>

#include "app/terminal/console.h"
#include "files/json_node.h"
#include "model/error.h"
#include "model/text.h"
#include "model/whole_file.h"
#include "platform/system.h"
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

/// What a write would destroy: nothing of a pipe or a device. Empty if it cannot be read.
std::optional<std::string> bytes_at_stake(const std::filesystem::path& output) {
  std::error_code ignored;
  try {
    return std::filesystem::is_regular_file(output, ignored)
               ? read_file(output, "file", std::size_t{256} << 20)
               : "";
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// An empty file whose being there says that Vedette wrote these bytes as this kind of output. A file's own
/// contents could not say so: a map and a photograph are both PNG, and a report may have been edited.
std::filesystem::path receipt_for(std::string_view bytes, std::string_view kind) {
  return settings_folder() / "written" / fmt::format("{}-{:x}", kind, std::hash<std::string_view>()(bytes));
}

}  // namespace

void check_output(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code ignored;
  if (std::filesystem::equivalent(output, input, ignored))
    refuse_to_destroy(output, "a file that this command reads");
  if (is_recording(output)) refuse_to_destroy(output, "a recording");
  if (output.extension() == ".keys" && is_recording(output.parent_path() / output.stem()))
    refuse_to_destroy(output, "the phones' keys");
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

void write_keeping_old(const std::filesystem::path& output, std::string_view bytes) {
  if (const std::optional<std::string> old = bytes_at_stake(output); old != "" && old != bytes) {
    std::error_code error;
    std::string copy = output.string() + ".before";
    for (int number = 2; std::filesystem::exists(copy, error); ++number)
      copy = fmt::format("{}.before-{}", output.string(), number);
    if (!std::filesystem::copy_file(output, copy, error)) {
      throw InputError(
          fmt::format("Cannot keep a copy of {} ({}), so it is left as it is; choose another name.",
                      output.string(), error.message()));
    }
    tell(fmt::format("Kept {} as it was, in {}.", output.string(), copy));
  }
  write_file(output, bytes);
}

void write_output(const std::filesystem::path& output, std::string_view bytes, std::string_view kind) {
  std::error_code ignored;  // Without a receipt, the worst is a needless copy.
  const std::optional<std::string> old = bytes_at_stake(output);
  const bool is_own = old && std::filesystem::exists(receipt_for(*old, kind), ignored);
  (is_own ? write_file : write_keeping_old)(output, bytes);
  const std::filesystem::path receipt = receipt_for(bytes, kind);
  std::filesystem::create_directories(receipt.parent_path(), ignored);
  std::ofstream(receipt).close();
}

}  // namespace vedette
