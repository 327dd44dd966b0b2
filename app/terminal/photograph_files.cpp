#include "app/terminal/photograph_files.h"

#include "store/wall_clock.h"
#include "vision/photograph.h"

namespace vedette {

std::vector<std::filesystem::path> photographs_named(const std::vector<std::string>& names) {
  std::vector<std::filesystem::path> paths;
  for (const std::string& name : names) {
    std::error_code ignored;
    const std::vector<std::filesystem::path> some = std::filesystem::is_directory(name, ignored)
                                                        ? photographs_in(name)
                                                        : std::vector<std::filesystem::path>{name};
    paths.insert(paths.end(), some.begin(), some.end());
  }
  return paths;
}

std::optional<double> taken_utc_s(const Frame& frame) {
  if (!frame.taken) return std::nullopt;
  const double clock_s = frame.taken->clock_s;
  // The zone is asked twice, since summer time goes by the moment in UTC.
  return clock_s - frame.taken->utc_offset_s.value_or(local_offset_s(clock_s - local_offset_s(clock_s)));
}

}  // namespace vedette
