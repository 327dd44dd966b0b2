#pragma once

#include "overlay/paint/label_placer.h"
#include "report/atlas/artwork.h"
#include "report/atlas/sheet_layout.h"
#include "report/story/story.h"

namespace vedette {

/// A name cut to what a map has room for.
std::string map_name(const std::string& name, std::size_t most_letters = 26);

/// Writes the names on one map, each where it covers nothing. Those written first have the pick of the
/// places.
class MapLettering {
 public:
  MapLettering(const Story& story, const SheetLayout& sheet);

  void keep_clear(const UnitShape& shape);
  void keep_clear(std::span<const Vec2> line);

  /// Behind the unit if there is room, or else on it, with what it lost this turn.
  void name_unit(const UnitShape& shape, int lost);
  void name_places();

  const Artwork& artwork() const { return art_; }
  Typeface unit_face(const UnitShape& shape) const;
  /// Where a name of this size sits just behind a unit.
  Vec2 behind(const UnitShape& shape, Vec2 size) const;

 private:
  void keep_clear_box(std::vector<Vec2> points);
  std::optional<Vec2> find_room(Vec2 wanted, Vec2 size, double reach);
  /// False if the name is longer than the unit.
  bool write_on_blocks(const UnitShape& shape, const std::string& words);
  void name_line(const Terrain& piece, Typeface face);

  const Story& story_;
  const SheetLayout& sheet_;
  LabelPlacer placer_;
  Artwork art_;
};

}  // namespace vedette
