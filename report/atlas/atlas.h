#pragma once

#include "report/atlas/artwork.h"
#include "report/atlas/sheet_layout.h"
#include "report/prose/account.h"

namespace vedette {

/// The maps of one story. A map is four layers: the ground, a turn, the frame and the turn's title. The
/// ground and the frame are the same in all.
class Atlas {
 public:
  /// It keeps both references.
  Atlas(const Story& story, const Account& account);

  const SheetLayout& sheet() const { return sheet_; }
  const Artwork& ground() const { return ground_; }
  /// The border, which hides whatever is beyond the table, with the scale and the key.
  const Artwork& frame() const { return frame_; }
  Artwork title(int turn) const;
  /// The units where the turn left them, what they did, and every name.
  Artwork turn(int number) const;
  Artwork whole_map(int number) const;

  // For pictures in which the units move.
  Artwork place_names() const;
  /// With its name behind it.
  Artwork unit(const UnitShape& shape) const;
  /// The arrow of a move, the line of a volley, and so on; nothing for most kinds.
  Artwork marks(const ToldEvent& event) const;
  Artwork marks(const March& march) const;

 private:
  const Story& story_;
  const Account& account_;
  SheetLayout sheet_;
  Artwork ground_;
  Artwork frame_;
};

inline constexpr Vec2 kChartSize{1000, 300};

/// Each side's strength, turn by turn.
Artwork strength_chart(const Story& story);

/// The bytes of a PNG file.
std::string png_of(const Artwork& art, Vec2 size);

}  // namespace vedette
