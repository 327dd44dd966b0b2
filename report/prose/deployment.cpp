#include "report/prose/deployment.h"

#include <map>

#include <fmt/format.h>

namespace vedette {
namespace {

/// "A and B, with C on the hill".
std::string list_with_places(const StoryNames& names, std::span<const UnitShape* const> shapes) {
  std::map<std::string, std::vector<std::string>> by_place;
  for (const UnitShape* shape : shapes) {
    const bool is_hidden = names.story().opening().state.units[shape->unit].hidden;
    by_place[(is_hidden ? " in hiding" : "") + names.whereabouts(shape->centre_mm)].push_back(
        names.unit(shape->unit));
  }
  const auto in_the_open = by_place.extract("");
  std::vector<std::string> placed;
  placed.reserve(by_place.size());
  for (const auto& each : by_place) placed.push_back(listed(each.second) + each.first);
  if (in_the_open.empty()) return listed(placed, placed.size());
  return listed(in_the_open.mapped()) + (placed.empty() ? "" : ", with " + listed(placed, placed.size()));
}

}  // namespace

std::vector<std::string> tell_deployment(const StoryNames& names) {
  const Story& story = names.story();
  std::vector<std::string> paragraphs;
  for (int side = 0; side < std::ssize(story.scenario.sides()); ++side) {
    std::map<int, std::vector<const UnitShape*>> wings;
    std::vector<std::size_t> absent;
    for (const UnitShape& shape : story.opening().units) {
      if (story.side_of(shape.unit) != side || !story.is_known[shape.unit]) continue;
      if (!shape.empty()) wings[names.wing_number(side, shape.centre_mm)].push_back(&shape);
      if (story.opening().state.units[shape.unit].status == UnitStatus::kReserve)
        absent.push_back(shape.unit);
    }
    std::vector<std::string> sentences;
    for (const auto& each : wings) {
      const std::string wing = names.wing(side, each.second.front()->centre_mm, sentences.empty());
      const std::string part = wing.substr(wing.find(' ') + 1);
      const std::string start = sentences.empty()
                                    ? wing + " stood"
                                    : part + (sentences.size() == 1 ? " consisted of" : " comprised");
      sentences.push_back(sentence(start + " " + list_with_places(names, each.second)));
    }
    if (!absent.empty()) sentences.push_back(sentence(listed(names.units(absent)) + " had yet to arrive"));
    if (!sentences.empty()) paragraphs.push_back(paragraph(sentences));
  }
  return paragraphs;
}

}  // namespace vedette
