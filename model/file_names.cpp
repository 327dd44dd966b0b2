#include "model/file_names.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace vedette {

std::string portable_stem(const std::string& stem) {
  constexpr std::array kDevices{"con", "prn", "aux", "nul"};
  constexpr std::array kPorts{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
  const bool is_port =
      (stem.starts_with("com") || stem.starts_with("lpt")) && std::ranges::count(kPorts, stem.substr(3)) > 0;
  return is_port || std::ranges::count(kDevices, stem) > 0 ? stem + "-1" : stem;
}

bool is_name_in_use(const std::filesystem::path& folder, const std::string& name) {
  const std::string wanted = lower_case(name);
  std::error_code ignored;
  return std::ranges::any_of(std::filesystem::directory_iterator(folder, ignored),
                             [&](const std::filesystem::directory_entry& entry) {
                               return lower_case(entry.path().filename().string()) == wanted;
                             });
}

}  // namespace vedette
