#pragma once

// The small change of English. Accounts are in the past tense and avoid "was" and "were", since a unit's name
// may be singular or plural.

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "report/story/story.h"
#include "rules/book/rule_set.h"

namespace vedette {

/// "three figures", "14 figures", "one figure".
std::string in_words(int count, std::string_view noun);
/// "A, B and C". After `most` of them it counts the rest as other units.
std::string listed(std::span<const std::string> names, std::size_t most = 4);
/// With a capital and a full stop.
std::string sentence(std::string words);
/// Sentences as a paragraph. Empty ones are left out.
std::string paragraph(std::span<const std::string> sentences);
/// One of several ways to say a thing, so that neighbouring sentences and turns differ.
std::string_view one_of(std::size_t variety, std::initializer_list<std::string_view> ways);

/// What a story's units, sides and places are called in running text, and where they are.
class StoryNames {
 public:
  explicit StoryNames(const Story& story);

  const Story& story() const { return story_; }
  /// "the 44th Foot", "Béarn", "Rogers' Rangers".
  std::string unit(std::size_t index) const;
  std::vector<std::string> units(std::span<const std::size_t> indices) const;
  /// "the British", "the Americans", "Blue".
  std::string side(int index) const;
  /// "on the British left"; or just "on the left", without `named`.
  std::string wing(int side, Vec2 point_mm, bool named) const;
  /// -1 on a side's left, 0 in its centre, and 1 on its right.
  int wing_number(int side, Vec2 point_mm) const;
  /// "the Cedar wood", "Bunker's Hill".
  static std::string place(const Terrain& piece);
  /// The wood, hill or town in which a point lies, or null.
  const Terrain* area_at(Vec2 point_mm) const;
  /// The nearest piece that is no road, if any is near; or null.
  const Terrain* landmark_near(Vec2 point_mm) const;
  /// " on the knoll", " by the mill", or nothing.
  std::string whereabouts(Vec2 point_mm) const;
  /// To the nearest whole inch or centimetre.
  std::string length(double length_mm) const;
  /// "three figures", or "three hits" where the rules count those.
  std::string losses(int count) const;
  TroopClass troop_class(const std::string& type) const;

 private:
  const Story& story_;
  std::vector<Vec2> forward_;  ///< The way that each side faces.
};

}  // namespace vedette
