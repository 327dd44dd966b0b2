#include "report/prose/wording.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/polyline.h"
#include "model/text.h"

namespace vedette {
namespace {

bool is_possessive(std::string_view name) {
  return std::ranges::any_of(std::array{"'s ", "s' ", "’s ", "s’ "},
                             [&](const char* mark) { return name.find(mark) != std::string_view::npos; });
}

bool has_article(const std::string& name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(std::array{"the ", "la ", "le ", "les ", "l'"},
                             [&](const char* word) { return lower.starts_with(word); });
}

/// Regiments that go by a place's or a colonel's name take no article.
bool names_troops(const std::string& name) {
  constexpr std::array kWords{
      "foot",    "horse",    "militia",    "regiment",  "battalion", "brigade", "company", "battery", "gun",
      "pounder", "guard",    "infantry",   "cavalry",   "artillery", "legion",  "warband", "train",   "wagon",
      "troupes", "régiment", "compagnies", "compagnie", "watch",     "line",    "party",   "men"};
  const std::string lower = lower_case(name);
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (lower.empty() || is_digit(lower.front())) return true;
  if (is_digit(lower.back())) return false;
  return lower.ends_with('s') || std::ranges::any_of(kWords, [&](const char* word) {
           return lower.ends_with(word) || lower.starts_with(std::string(word) + ' ');
         });
}

bool is_a_people(const std::string& side) {
  return std::ranges::any_of(std::array{"ish", "ch", "ese", "ss", "s", "an", "ate", "ist"},
                             [&](const char* end) { return side.ends_with(end); });
}

}  // namespace

std::string in_words(int count, std::string_view noun) {
  constexpr std::array kNumbers{"no",    "one",   "two",  "three", "four",   "five",  "six",
                                "seven", "eight", "nine", "ten",   "eleven", "twelve"};
  const std::string number =
      count >= 0 && count < std::ssize(kNumbers) ? kNumbers[count] : std::to_string(count);
  return noun.empty() ? number : fmt::format("{} {}{}", number, noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> names, std::size_t most) {
  if (names.size() > most + 1) {
    return fmt::format("{} and {}", fmt::join(names.first(most), ", "),
                       in_words(static_cast<int>(names.size() - most), "other unit"));
  }
  if (names.size() < 2) return names.empty() ? "" : names.front();
  return fmt::format("{} and {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

std::string sentence(std::string words) {
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z')
    words[0] = static_cast<char>(words[0] - 'a' + 'A');
  if (!words.empty() && std::string_view(".!?").find(words.back()) == std::string_view::npos) words += '.';
  return words;
}

std::string paragraph(std::span<const std::string> sentences) {
  std::string text;
  for (const std::string& each : sentences) text += (text.empty() || each.empty() ? "" : " ") + each;
  return text;
}

std::string_view one_of(std::size_t variety, std::initializer_list<std::string_view> ways) {
  return ways.begin()[variety % ways.size()];
}

StoryNames::StoryNames(const Story& story) : story_(story), forward_(story.scenario.sides().size()) {
  for (const Snapshot* position : {&story.opening(), &story.end()}) {
    const double weight = position == &story.opening() ? 1 : 0.01;
    for (const UnitShape& shape : position->units) {
      Vec2& forward = forward_[story.side_of(shape.unit)];
      if (!shape.empty()) forward = forward + direction(shape.heading_deg) * weight;
    }
  }
  for (Vec2& forward : forward_) forward = direction(90 * std::round(heading_of(forward) / 90));
}

std::string StoryNames::unit(std::size_t index) const {
  const Unit& unit = story_.unit(index);
  if (unit.name.starts_with("The ")) return "the" + unit.name.substr(3);
  const bool is_bare =
      has_article(unit.name) || is_possessive(unit.name) || troop_class(unit.type) == TroopClass::kLeader;
  return !is_bare && names_troops(unit.name) ? "the " + unit.name : unit.name;
}

std::vector<std::string> StoryNames::units(std::span<const std::size_t> indices) const {
  std::vector<std::string> names;
  for (const std::size_t index : indices) {
    if (std::ranges::count(names, unit(index)) == 0) names.push_back(unit(index));
  }
  return names;
}

std::string StoryNames::side(int index) const {
  const std::string& name = story_.scenario.sides()[index];
  if (has_article(name) || is_possessive(name) || !is_a_people(name)) return name;
  return "the " + name + (name.ends_with("an") || name.ends_with("ate") || name.ends_with("ist") ? "s" : "");
}

int StoryNames::wing_number(int side, Vec2 point_mm) const {
  const Table& table = story_.scenario.game().table;
  const Vec2 share{point_mm.x / table.width_mm - 0.5, point_mm.y / table.depth_mm - 0.5};
  const double to_the_right = dot(share, right_of(forward_[side]));
  return to_the_right < -1.0 / 6 ? -1 : to_the_right > 1.0 / 6 ? 1 : 0;
}

std::string StoryNames::wing(int side, Vec2 point_mm, bool named) const {
  const std::string& name = story_.scenario.sides()[side];
  const std::string whose = !named ? "" : name + (name.ends_with('s') && !name.ends_with("ss") ? "' " : " ");
  const int number = wing_number(side, point_mm);
  return fmt::format("{} {}{}{}", number == 0 ? "in" : "on", named && has_article(name) ? "" : "the ", whose,
                     std::array{"left", "centre", "right"}[number + 1]);
}

std::string StoryNames::place(const Terrain& piece) {
  if (piece.name.starts_with("The ")) return "the" + piece.name.substr(3);
  const bool is_named_town = piece.kind == TerrainKind::kTown && piece.name != "town";
  return has_article(piece.name) || is_possessive(piece.name) || is_named_town ? piece.name
                                                                               : "the " + piece.name;
}

const Terrain* StoryNames::area_at(Vec2 point_mm) const {
  const Terrain* found = nullptr;
  for (const Terrain& piece : story_.scenario.game().terrain) {
    if (is_area(piece.kind) && encloses(piece.points_mm, point_mm) &&
        (found == nullptr || piece.kind != TerrainKind::kHill))
      found = &piece;
  }
  return found;
}

const Terrain* StoryNames::landmark_near(Vec2 point_mm) const {
  double nearest_mm = 75;
  const Terrain* nearest = nullptr;
  for (const Terrain& piece : story_.scenario.game().terrain) {
    const double away_mm = distance_to_line(point_mm, piece.points_mm, is_area(piece.kind));
    if (piece.kind == TerrainKind::kRoad || away_mm >= nearest_mm) continue;
    nearest_mm = away_mm;
    nearest = &piece;
  }
  return nearest;
}

std::string StoryNames::whereabouts(Vec2 point_mm) const {
  if (const Terrain* area = area_at(point_mm)) {
    const bool is_on = area->kind == TerrainKind::kHill || area->kind == TerrainKind::kBridge;
    return (is_on ? " on " : area->kind == TerrainKind::kFord ? " at " : " in ") + place(*area);
  }
  const Terrain* near = landmark_near(point_mm);
  return near == nullptr
             ? ""
             : (is_area(near->kind) || near->kind == TerrainKind::kStream ? " by " : " at ") + place(*near);
}

std::string StoryNames::length(double length_mm) const {
  return story_.scenario.length_text(std::max(length_mm, kMmPerInch), 0);
}

std::string StoryNames::losses(int count) const {
  return in_words(count, story_.scenario.counts_hits() ? "hit" : "figure");
}

TroopClass StoryNames::troop_class(const std::string& type) const {
  return story_.scenario.rules().type(type).troop_class;
}

}  // namespace vedette
