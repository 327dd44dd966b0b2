#pragma once

// The figures of a report: strengths, orders of battle and luck.

#include <string>
#include <vector>

#include "report/story/story.h"

namespace vedette {

/// Its cells are plain text.
struct ReportTable {
  std::string caption;
  int side = -1;  ///< Whose it is, if anybody's.
  std::vector<std::string> headings;
  std::vector<bool> is_number;  ///< For each column.
  std::vector<std::vector<std::string>> rows;
};

/// Each side's strength at the end of each turn.
struct Strengths {
  std::string counted;  ///< "Figures"; or "Stands on the table", if the players entered no losses.
  std::vector<std::vector<int>> of_side;
};

Strengths strengths_of(const Story& story);

/// A side's figures, without those of units that are lost.
int figures_of(const Story& story, const GameState& state, int side);
/// The hits that a unit scored by fire and in melee.
int hits_scored(const Story& story, std::size_t unit);
/// How many moves were made.
int moves_made(const Story& story);

std::vector<ReportTable> orders_of_battle(const Story& story);

/// It has no rows if no dice were entered.
ReportTable luck_table(const Story& story);
/// All of a side's volleys and melees together.
Luck fighting_luck(const Story& story, int side);

}  // namespace vedette
