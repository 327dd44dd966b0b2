#include "app/output.h"

#include <fmt/format.h>

#include "model/error.h"
#include "record/recording.h"

namespace vedette {

void check_output(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code ignored;
  if (std::filesystem::equivalent(output, input, ignored) || is_recording(output)) {
    throw InputError(fmt::format(
        "Writing to {} would destroy a game file or a recording; choose another name.", output.string()));
  }
}

}  // namespace vedette
