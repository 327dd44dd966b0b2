#include "server/guide/rule_editor.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "files/json_build.h"
#include "model/error.h"
#include "model/words.h"
#include "rules/book/sure_hits.h"
#include "rules/play/worked_example.h"
#include "wire/rules_json.h"

namespace vedette {
namespace {

constexpr const char* kUnsaved = "The file";

Json rule_set_json(const std::string& id, const JsonNode& file, bool is_own) {
  return json_object("id", id, "name", file.text_or("name", id), "supplement",
                     file.boolean_or("supplement", false), "is_own", is_own, "has_example",
                     !shipped_text("games/" + id).empty());
}

Unit example_unit(const JsonNode& node) {
  Unit unit{.type = node.text_or("type", ""),
            .weapon = node.text_or("weapon", ""),
            .formation = node.text_or("formation", ""),
            .moved = node.boolean_or("moved", false)};
  if (const JsonNode* figures = node.find("figures")) unit.figures = figures->integer(1, 1000);
  return unit;
}

ExampleSetting read_setting(const JsonNode& node) {
  return {{example_unit(node.at("unit")), example_unit(node.at("target"))},
          node.at("stands").integer(1, 20),
          node.at("range").number(0, 10'000),
          node.number_or("bearing", 0, -180, 180),
          node.boolean_or("cover", false),
          node.boolean_or("charging", false)};
}

}  // namespace

Json RuleEditor::list_json() const {
  Json sets;
  for (const std::string& id : shipped_rule_ids())
    sets.push_back(rule_set_json(id, JsonNode::parse(shipped_text("sets/" + id), id), false));
  for (const std::string& file : folder_.rule_files()) {
    try {
      sets.push_back(rule_set_json(file, JsonNode::parse(folder_.read(file), file), true));
    } catch (const InputError&) {
      // Choosing it tells of the mistake.
      sets.push_back(rule_set_json(file, JsonNode::parse("{}", file), true));
    }
  }
  // Books of one name are told apart by their files.
  std::map<Json, int> uses;
  for (const Json& set : sets) ++uses[set["name"]];
  for (Json& set : sets) {
    if (set["is_own"] == true && uses[set["name"]] > 1)
      set["name"] = fmt::format("{} ({})", set["name"].get<std::string>(), set["id"].get<std::string>());
  }
  return sets;
}

std::string RuleEditor::own_text(const std::string& id) const {
  return std::ranges::count(folder_.rule_files(), id) > 0 ? folder_.read(id) : "";
}

WebReply RuleEditor::open(const WebRequest& request) const {
  const std::string id = request.text("id");
  const std::string text = own_text(id);
  if (text.empty() && shipped_text("sets/" + id).empty())
    throw InputError(
        fmt::format("There are no rules called \"{}\"; choose some from the list.", shortened(id)));
  RuleFiles files;
  files.add(id, folder_.path(), nullptr);
  return json_reply(json_object("files", json_array(files.files(), std::mem_fn(&JsonNode::json)), "version",
                                text.empty() ? Json() : Json(version_of(text))));
}

WebReply RuleEditor::try_out(const WebRequest& request) const {
  const JsonNode asked = JsonNode::parse(request.body, "The command");
  RuleFiles files;
  try {
    files.add(JsonNode::parse(asked.at("text").text(), kUnsaved), folder_.path());
    if (const std::optional<SureHit> sure = first_sure_hit(files.read()))
      return json_reply(
          json_object("mistake", sure->problem, "path", std::vector<std::string>{sure->part, "hit_on"}));
  } catch (const FileMistake& mistake) {
    return json_reply(json_object("mistake", mistake.problem, "line",
                                  mistake.source == kUnsaved ? Json(mistake.line) : Json()));
  }
  const WorkedExample example = work_example(files, read_setting(asked.at("example")));
  return json_reply(json_object("fire", odds_json(example.fire), "melee", odds_json(example.melee), "move",
                                odds_json(example.move)));
}

WebReply RuleEditor::save(const WebRequest& request) {
  const std::string file = request.text("file");
  if (!file.empty() && version_of(own_text(file)) != request.text("version")) {
    throw InputError(
        fmt::format("{} has been changed or removed since this page opened it; save these rules as a copy.",
                    shortened(file)));
  }
  const JsonNode typed = JsonNode::parse(request.body, kUnsaved);
  if (typed.find("format") == nullptr && typed.find("extends") == nullptr)
    throw InputError("That is no rule file; choose one that was saved from Vedette's rule editor.");
  RuleFiles files;
  files.add(typed, folder_.path());
  files.read();
  const std::string saved = folder_.save_rules(file, typed.text_or("name", ""), request.body);
  return json_reply(json_object("file", saved, "version", version_of(folder_.read(saved))));
}

WebReply RuleEditor::example_game(const WebRequest& request) {
  const std::string_view text = shipped_text("games/" + request.text("id"));
  if (text.empty()) throw InputError("Those rules have no example game; choose one of the starter sets.");
  return {std::string(text)};
}

}  // namespace vedette
