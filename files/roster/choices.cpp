#include "files/roster/choices.h"

#include "files/json_node.h"
#include "model/words.h"

namespace vedette {
namespace {

/// The members of an object that may be left out, but for those that are null.
std::vector<const JsonNode*> given(const JsonNode* object) {
  std::vector<const JsonNode*> members;
  if (object == nullptr) return members;
  for (const JsonNode& member : object->members()) {
    if (member.kind() != JsonNode::Kind::kNull) members.push_back(&member);
  }
  return members;
}

std::map<std::string, std::string> texts(const JsonNode* object) {
  std::map<std::string, std::string> by_key;
  for (const JsonNode* member : given(object)) by_key[member->key()] = member->text();
  return by_key;
}

}  // namespace

RosterChoices read_roster_choices(const JsonNode& node) {
  node.allow_only({"sheet", "headings_row", "columns", "rows", "bases", "words"});
  RosterChoices choices{.sheet = node.text_or("sheet", ""),
                        .columns = texts(node.find("columns")),
                        .rows = texts(node.find("rows"))};
  if (const JsonNode* row = node.find("headings_row")) choices.headings_row = row->integer(0, 1'000'000'000);
  for (const JsonNode* basing : given(node.find("bases"))) {
    basing->allow_only({"size", "figures_per_stand"});
    const JsonNode* figures = basing->find("figures_per_stand");
    choices.bases[basing->key()] = {basing->text_or("size", ""),
                                    figures != nullptr ? figures->integer(0, 1000) : 0};
  }
  for (const JsonNode* column : given(node.find("words")))
    choices.words[plain_word(column->key())] = texts(column);
  return choices;
}

}  // namespace vedette
