// libFuzzer for any one parser. scripts/fuzz runs it for each.
//
//   fuzz --list                              names the parsers
//   FUZZ_PARSER=NAME fuzz --seeds FOLDER     writes one's seeds
//   FUZZ_PARSER=NAME fuzz FLAGS FOLDER       fuzzes it, with libFuzzer's flags

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>

#include <fmt/format.h>

#include "files/json_build.h"
#include "files/json_edit.h"
#include "model/whole_file.h"
#include "tests/fuzz/parsers/parsers.h"

namespace vedette::test {
namespace {

const Parser& chosen_parser() {
  static const Parser& chosen = []() -> const Parser& {
    const char* name = std::getenv("FUZZ_PARSER");
    const auto found = std::ranges::find(all_parsers(), name != nullptr ? name : "", &Parser::name);
    if (found != all_parsers().end()) return *found;
    fmt::print(stderr, "Set FUZZ_PARSER to one of the names that `fuzz --list` gives.\n");
    std::exit(2);
  }();
  return chosen;
}

struct Member {
  const JsonNode* object = nullptr;
  const JsonNode* value = nullptr;
};

void gather_members(const JsonNode& node, std::vector<Member>& members) {
  if (node.kind() == JsonNode::Kind::kList) {
    for (const JsonNode& item : node.items()) gather_members(item, members);
  } else if (node.kind() == JsonNode::Kind::kObject) {
    for (const JsonNode& value : node.members()) {
      members.push_back({&node, &value});
      gather_members(value, members);
    }
  }
}

/// Changing bytes seldom leaves JSON sound, and so seldom gets past its parser to the reader behind. This
/// gives one member an awkward value, or another member's. It returns nothing if the bytes are not JSON.
std::string with_a_value_changed(std::string_view bytes, unsigned seed) try {
  static const Json awkward =
      Json::parse(R"([null, true, 0, -1, 1, 0.5, 1000, 999999, 2147483647, 1e-300, 1e300,
      -1e300, "", " ", "é\n{}", [], {}, [[]], [{}], [0, 0], [[0, 0], [9, 9], [9, 0], [0, 9]]])");
  JsonEdit edit(bytes, "input");
  std::vector<Member> members;
  gather_members(edit.root(), members);
  if (members.empty()) return "";
  std::minstd_rand random(seed);
  const Member changed = members[random() % members.size()];
  const JsonNode& other = *members[random() % members.size()].value;
  edit.set(*changed.object, random() % 4 == 0 ? other.key() : changed.value->key(),
           random() % 3 == 0 ? other.json() : awkward[random() % awkward.size()]);
  return edit.text();
} catch (const InputError&) {
  return "";
}

}  // namespace
}  // namespace vedette::test

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  using namespace vedette::test;
  const std::vector<std::string> words(*argv + 1, *argv + *argc);
  if (words == std::vector<std::string>{"--list"}) {
    for (const Parser& parser : all_parsers()) fmt::print("{}\n", parser.name);
    std::exit(0);
  }
  if (words.size() == 2 && words[0] == "--seeds") {
    int number = 0;
    for (const std::string& seed : chosen_parser().seeds())
      vedette::write_file(fmt::format("{}/seed-{}", words[1], ++number), seed);
    std::exit(0);
  }
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  const std::string changed =
      seed % 2 == 0 ? vedette::test::with_a_value_changed({reinterpret_cast<const char*>(data), size}, seed)
                    : "";
  if (changed.empty() || changed.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(changed, data);
  return changed.size();
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  vedette::test::feed(vedette::test::chosen_parser(), {data, data + size});
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
