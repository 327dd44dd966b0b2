#pragma once

// A roster's rows once it is known which column is which, and what is in each cell.

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.h"
#include "model/geometry.h"

namespace vedette {

enum class RosterColumn {
  kUnit,
  kId,
  kSide,
  kBrigade,
  kType,
  kWeapon,
  kFormation,
  kQuality,
  kTroops,
  kFigures,
  kFiguresPerStand,
  kStands,
  kBase,
  kWidth,
  kDepth,
  kDiameter,
  kShape,
  kTray,
  kLoose,
  kMarker,
  kMarkerPosition,
  kMarkerSize,
  kMarkerHeight,
  kHidden,
  kReserve,
  kArrives,
  kNote,
  kCount
};

/// Anything smaller is a size in inches or centimetres with its unit left off.
inline constexpr double kSmallestBaseMm = 9;

/// A size as it was written: one length or two.
struct WrittenSize {
  double first_mm = 0;
  std::optional<double> second_mm;
  bool round = false;
};

/// Each reader throws InputError, with the row and the cure, if the cell does not hold what it asks for.
struct RosterCell {
  std::string text;     ///< Empty if it is blank, or the sheet has no such column.
  std::string heading;  ///< As it was typed.
  std::string place;    ///< "british.csv, row 7".
  double unit_mm = 0;   ///< What the heading says that plain numbers are in; 0 if it does not say.

  bool empty() const { return text.empty(); }
  int count(int least, int most) const;
  /// "60x40", "60 x 40 mm", "2\"", "1 1/2 in", "25 round" and the like.
  WrittenSize size(double least_mm, double most_mm) const;
  double length_mm(double least_mm, double most_mm) const;
  /// A number, which may be followed by "+", "%" or a degree sign.
  double number() const;
  /// "3" or "3x2".
  std::array<int, 2> abreast_and_deep(int most) const;
  /// Numbers and runs of them, "4 7 10-12"; none if the cell does not start with a digit.
  std::vector<int> ids() const;
  /// Nothing unless it is yes or no in some spelling.
  std::optional<bool> yes_or_no() const;
  /// The word among `known` that it means; or, if there are none, itself as a rule set would spell it.
  std::string word(const std::vector<std::string>& known) const;

  /// Whether `read`, which is given this cell and calls one of those, gets through.
  template <typename Read>
  bool reads_as(const Read& read) const {
    try {
      read(*this);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  [[noreturn]] void refuse(std::string_view cure) const;
};

struct RosterRow {
  int number = 0;
  std::string place;
  std::array<RosterCell, static_cast<std::size_t>(RosterColumn::kCount)> cells;
  std::map<std::string, RosterCell> stats;
  std::size_t unit = 0;     ///< Which it belongs to. They are numbered as they first appear.
  std::string listed_name;  ///< Before the second unit of that name had a number added to it.
  std::string kind;         ///< Of troops, if the file tells it apart from its cells.

  const RosterCell& operator[](RosterColumn column) const { return cells[static_cast<std::size_t>(column)]; }
  RosterCell& operator[](RosterColumn column) { return cells[static_cast<std::size_t>(column)]; }
  [[noreturn]] void fail(std::string_view problem) const;
};

/// The key under which a unit keeps the stat of a column with this heading.
std::string stat_key(std::string_view name);

}  // namespace vedette
