#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/json_node.h"
#include "rules/book/rule_set.h"

namespace vedette {

/// A file of datasets/rules, or a starter set's game under "games/", which the build puts into the program.
struct ShippedFile {
  std::string_view name;  ///< Without ".json".
  std::string_view text;
};

std::span<const ShippedFile> shipped_files();
/// The text of one of them; empty if there is none.
std::string_view shipped_text(std::string_view name);
/// The set that only measures, which a game has unless it names another.
inline constexpr std::string_view kNoRules = "none";
/// The ids of the shipped rule sets and supplements, that one first.
std::vector<std::string> shipped_rule_ids();

/// Throws InputError about the name of a rule set, with the file and the line unless `named_at` is null.
[[noreturn]] void refuse_rules(const JsonNode* named_at, const std::string& problem);

/// The files that make up a game's rules, lowest first: the common rulings, the rule set, any house rules
/// that extend it, and the supplements.
class RuleFiles {
 public:
  RuleFiles();
  /// Takes back what `saved` gave.
  static RuleFiles from_saved(std::string_view saved);

  /// Adds a shipped id, or a file whose path is taken from `folder`, over whatever it extends. `named_at`, if
  /// not null, is where the name was typed.
  void add(const std::string& name, const std::filesystem::path& folder, const JsonNode* named_at);
  /// Adds a file that has been read already.
  void add(JsonNode file, const std::filesystem::path& folder) { add_read(std::move(file), folder, {}); }
  /// Whether the last file added is a supplement, or extends one.
  bool top_is_supplement() const { return top_is_supplement_; }

  /// Throws InputError, with the file and the line, at the first mistake.
  RuleSet read() const;
  std::string saved() const;
  const std::vector<JsonNode>& files() const { return files_; }

 private:
  /// `extenders` are the files that led to this one.
  void add(const std::string& name, const std::filesystem::path& folder, const JsonNode* named_at,
           std::vector<std::filesystem::path> extenders);
  void add_read(JsonNode file, const std::filesystem::path& folder,
                std::vector<std::filesystem::path> extenders);

  std::vector<JsonNode> files_;
  bool top_is_supplement_ = false;
};

}  // namespace vedette
