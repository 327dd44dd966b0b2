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
  std::string counted;  ///< "Figures" or "Units"; or "Stands on the table", if the players entered no losses.
  std::vector<std::vector<int>> of_side;
};

Strengths strengths_of(const Story& story);

/// A side's figures, without those of units that are lost.
int figures_of(const Story& story, const GameState& state, int side);
/// Whether any unit is more than one model. If none is, losses are told in units.
bool counts_figures(const Story& story);
/// Whether the rules settle such throws by comparing totals, so that one is won or not, and scores no hits.
bool is_won_outright(const Story& story, ThrowKind kind);
/// Whether that is so of all the fighting.
bool has_no_hits(const Story& story);
/// The hits that a unit scored by fire and in melee.
int hits_scored(const Story& story, std::size_t unit);
/// How many moves were made.
int moves_made(const Story& story);

std::vector<ReportTable> orders_of_battle(const Story& story);

/// It has no rows if no dice were entered.
ReportTable luck_table(const Story& story);
/// All of a side's volleys and melees together: their hits, or if the rules have none, those that it won.
Luck fighting_luck(const Story& story, int side);

}  // namespace vedette
