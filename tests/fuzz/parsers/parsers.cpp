#include "tests/fuzz/parsers/parsers.h"

#include "files/json_node.h"
#include "model/whole_file.h"
#include "tests/support/files.h"

namespace vedette::test {

const std::vector<Parser>& all_parsers() {
  static const std::vector<Parser> all = [] {
    std::vector<Parser> parsers;
    for (const auto& part :
         {model_parsers(), rules_parsers(), camera_parsers(), message_parsers(), record_parsers()})
      parsers.insert(parsers.end(), part.begin(), part.end());
    return parsers;
  }();
  return all;
}

void feed(const Parser& parser, const std::string& bytes) {
  try {
    parser.read(bytes);
  } catch (const InputError& error) {
    require(std::string_view(error.what()).size() > 1, "a refusal says why");
  }
}

void require(bool is_true, const std::string& claim) {
  if (!is_true) throw std::logic_error("It is not so that " + claim);
}

void require_round_trip(const std::string& bytes,
                        const std::function<std::string(const std::string&)>& rewrite) {
  const std::string once = rewrite(bytes);
  const std::string twice = read_back(once, rewrite);
  require(once == twice, "this reads back the same:\n" + once + "\n" + twice);
}

Seeds sample_files(const std::vector<std::string>& paths) {
  Seeds files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back(read_file(source_path(path), "sample"));
  return files;
}

bool may_leave_its_folder(const std::string& json) {
  const JsonNode root = JsonNode::parse(json, "input");
  for (const char* key : {"armies", "rules", "supplements", "extends", "file"}) {
    const JsonNode* paths = root.find(key);
    if (paths != nullptr && paths->dump().find_first_of("/\\") != std::string::npos) return true;
  }
  return false;
}

}  // namespace vedette::test
