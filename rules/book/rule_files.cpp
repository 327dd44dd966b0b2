#include "rules/book/rule_files.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "files/json_build.h"
#include "model/error.h"
#include "model/text.h"
#include "model/words.h"
#include "rules/book/clause_reader.h"

namespace vedette {
namespace {

JsonNode parse_shipped(const std::string& id) { return JsonNode::parse(shipped_text(id), id + ".json"); }

}  // namespace

void refuse_rules(const JsonNode* named_at, const std::string& problem) {
  if (named_at != nullptr) named_at->fail(problem);
  throw InputError(fmt::format("{}{}.", static_cast<char>(std::toupper(problem.front())), problem.substr(1)));
}

std::string_view shipped_text(std::string_view name) {
  const std::span<const ShippedFile> files = shipped_files();
  const auto found = std::ranges::find(files, name, &ShippedFile::name);
  return found != files.end() ? found->text : "";
}

std::vector<std::string> shipped_rule_ids() {
  constexpr std::string_view kFolder = "sets/";
  std::vector<std::string> ids;
  for (const ShippedFile& file : shipped_files()) {
    if (file.name.starts_with(kFolder)) ids.emplace_back(file.name.substr(kFolder.size()));
  }
  std::stable_partition(ids.begin(), ids.end(), [](const std::string& id) { return id == kNoRules; });
  return ids;
}

RuleFiles::RuleFiles() : files_{parse_shipped("common")} {}

RuleFiles RuleFiles::from_saved(std::string_view saved) {
  const JsonNode root = JsonNode::parse(saved, "the saved rules");
  root.at("format").choice(std::vector<std::string>{"vedette-saved-rules/1"});
  const std::span<const JsonNode> files = root.at("files").items();
  if (files.empty() || files.size() > kMostRuleFiles)
    root.fail("the list of rule files is damaged; open another copy");
  RuleFiles restored;
  restored.files_.assign(files.begin(), files.end());
  return restored;
}

void RuleFiles::add(const std::string& name, const std::filesystem::path& folder, const JsonNode* named_at) {
  top_is_supplement_ = false;
  add(name, folder, named_at, {});
}

void RuleFiles::add(const std::string& name, const std::filesystem::path& folder, const JsonNode* named_at,
                    std::vector<std::filesystem::path> extenders) {
  if (files_.size() + extenders.size() >= kMostRuleFiles)
    refuse_rules(named_at, fmt::format("the rules are made of over {} files; merge some", kMostRuleFiles));
  const std::vector<std::string> ids = shipped_rule_ids();
  const bool shipped = std::count(ids.begin(), ids.end(), plain_word(name)) > 0;
  const std::filesystem::path path = folder / name;
  if (std::error_code error; !shipped && !std::filesystem::exists(path, error)) {
    refuse_rules(named_at, path.has_extension()
                               ? fmt::format("there is no rule file {}; check the path", path.string())
                               : fmt::format("there is no rule set \"{}\"; {}", name, suggest(name, ids)));
  }
  const auto is_same_file = [&](const std::filesystem::path& other) {
    std::error_code error;
    return std::filesystem::equivalent(path, other, error);
  };
  if (!shipped && std::any_of(extenders.begin(), extenders.end(), is_same_file))
    refuse_rules(named_at, "these rule files extend each other in a circle; let one extend a shipped set");
  extenders.push_back(path);
  add_read(shipped ? parse_shipped("sets/" + plain_word(name)) : JsonNode::load(path, "rule file"),
           path.parent_path(), std::move(extenders));
}

void RuleFiles::add_read(JsonNode file, const std::filesystem::path& folder,
                         std::vector<std::filesystem::path> extenders) {
  if (const JsonNode* format = file.find("format"))
    format->choice(std::vector<std::string>{"vedette-rules/1"});
  if (const JsonNode* base = file.find("extends")) add(base->text(), folder, base, std::move(extenders));
  const bool extends_supplement = top_is_supplement_;
  top_is_supplement_ = top_is_supplement_ || file.boolean_or("supplement", false);
  if (const JsonNode* title = file.find("name");
      title != nullptr && extends_supplement && !file.boolean_or("supplement", false)) {
    title->fail("a file that extends a supplement is one itself; add \"supplement\": true");
  }
  files_.push_back(std::move(file));
}

RuleSet RuleFiles::read() const {
  std::vector<const JsonNode*> roots;
  roots.reserve(files_.size());
  for (const JsonNode& file : files_) roots.push_back(&file);
  return read_rule_set(Layers(roots));
}

std::string RuleFiles::saved() const {
  return json_line(json_object("format", "vedette-saved-rules/1", "files",
                               json_array(files_, std::mem_fn(&JsonNode::json))));
}

}  // namespace vedette
