#include "app/terminal/photograph_files.h"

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

}  // namespace vedette
