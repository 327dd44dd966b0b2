#include "server/guide/army_import.h"

#include <optional>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "model/error.h"
#include "model/words.h"
#include "rules/roster_words.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

constexpr const char* kNewArmy = "new";

/// What the request leaves out is as it was when a file of this name was last imported.
Json said_of_list(const WebRequest& request, const Json& kit) {
  Json said = json_object("source", request.text("name"), "choices", Json::object(), "marking", "ends");
  for (const Json& earlier : member_of(kit, "imports")) {
    if (earlier.is_object() && text_in(earlier, "source") == request.text("name")) said.update(earlier);
  }
  if (!request.text("choices").empty())
    said["choices"] = JsonNode::parse(request.text("choices"), "The command").json();
  if (!request.text("marking").empty()) said["marking"] = request.text("marking");
  return said;
}

}  // namespace

ArmyImport::ArmyImport(const WebRequest& request, const Scenario& scenario, Collection& collection)
    : request_(request), collection_(collection), said_(said_of_list(request, collection.kit)) {
  static const std::vector<std::string> markings{"every", "ends", "one"};
  const JsonNode said = JsonNode::from(said_, "The command");
  options_.source = request.text("name");
  options_.side = request.text("side");
  options_.words = roster_words(scenario.game());
  options_.others = {scenario.game().file->dump()};
  options_.choices = read_roster_choices(said.at("choices"));
  options_.marking = static_cast<Marking>(said.at("marking").choice(markings));
}

FileEdit ArmyImport::read_list() const {
  if (!is_army_file(request_.body)) return import_roster(request_.body, options_, load_dictionary);
  const JsonNode root = JsonNode::parse(request_.body, options_.source);
  Json army = plain_json(root.json());
  army["name"] = read_army(root).name;
  return {laid_out_json(army)};
}

void ArmyImport::add_to(Json& game) {
  UpdateOptions how{.replaces = request_.text("replaces"), .side = options_.side};
  if (!request_.text("renamed").empty()) {
    const JsonNode said = JsonNode::parse(request_.text("renamed"), "The command");
    for (const JsonNode& pair : said.items()) how.renamed[pair.at("name").text()] = pair.at("id").text();
  }
  std::optional<FileEdit> as_new;
  if (how.replaces.empty())
    how.replaces = army_most_like(as_new.emplace(read_list()), game, how.side, collection_);
  if (how.replaces == kNewArmy) how.replaces.clear();
  if (!how.replaces.empty()) {
    if (!collection_.armies.contains(how.replaces))
      throw InputError(fmt::format("There is no army {}; reload the page.", shortened(how.replaces)));
    options_.earlier = laid_out_json(collection_.armies[how.replaces]);
  }
  update_ = update_army(as_new && how.replaces.empty() ? *as_new : read_list(), how, game, collection_);
  if (!is_army_file(request_.body)) collection_.kit["imports"][update_.file] = said_;
}

Json ArmyImport::reading_json() const {
  Json json = said_;
  if (!is_army_file(request_.body)) json["reading"] = roster_reading_json(request_.body, options_);
  return json;
}

}  // namespace vedette
