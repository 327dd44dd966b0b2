#include "files/roster/row_stands.h"

#include <algorithm>
#include <numeric>

#include "files/roster/units.h"

namespace vedette {
namespace {

using Column = RosterColumn;

struct ListedRow {
  int figures = 0;
  std::optional<int> stands;
  std::optional<Stand> base;
};

/// The lengths of the runs of stands that have one base and one model.
std::vector<int> runs_among(std::span<const Stand> stands) {
  std::vector<int> runs;
  for (std::size_t i = 0; i < stands.size(); ++i) {
    if (i == 0 || !same_base(stands[i - 1], stands[i]) || stands[i - 1].model != stands[i].model)
      runs.push_back(0);
    ++runs.back();
  }
  return runs;
}

bool make_the_unit(std::span<const ListedRow> rows, std::span<const int> counts,
                   std::span<const Stand> stands, int figures) {
  if (counts.size() != rows.size() || std::reduce(counts.begin(), counts.end()) != std::ssize(stands))
    return false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::optional<Stand>& base = rows[i].base;
    const std::span<const Stand> own = stands.first(counts[i]);
    if (base && !std::ranges::all_of(own, [&](const Stand& each) { return same_base(each, *base); }))
      return false;
    // The models that are swapped in are the same men again.
    if (own.front().model <= 0) figures -= rows[i].figures;
    stands = stands.subspan(own.size());
  }
  return figures == 0;
}

}  // namespace

int figures_in(const RosterRow& row) {
  return row[Column::kFigures].empty() ? 0 : row[Column::kFigures].count(0, 1000);
}

bool gives_base_size(const RosterRow& row) {
  return std::ranges::any_of(
      std::array{Column::kBase, Column::kWidth, Column::kDepth, Column::kDiameter, Column::kShape},
      [&](Column column) { return !row[column].empty(); });
}

int groups_of(int figures, int each) { return (figures + each - 1) / each; }

std::optional<int> stands_implied_by(const RosterRow& row) {
  const int figures = figures_in(row);
  if (const RosterCell& each = row[Column::kFiguresPerStand]; !each.empty())
    return std::max(1, groups_of(figures, each.count(1, 1000)));
  if (const std::vector<int> ids = row[Column::kMarker].ids(); !ids.empty())
    return static_cast<int>(ids.size());
  if (figures < 2 || row[Column::kTray].yes_or_no() != false) return 1;
  return std::nullopt;
}

std::vector<int> stands_by_row(std::span<const RosterRow* const> rows, std::span<const Stand> stands,
                               int figures) {
  std::vector<ListedRow> listed;
  int most_figures = 0;
  for (const RosterRow* row : rows) {
    listed.push_back({figures_in(*row), stands_implied_by(*row),
                      gives_base_size(*row) ? std::optional(base_of(*row, false)) : std::nullopt});
    most_figures = std::max(most_figures, listed.back().figures);
  }
  // Either each row has stands of its own sort, or else all are taken to have as many figures to a stand.
  std::vector<int> counts = runs_among(stands);
  for (int each = 1; !make_the_unit(listed, counts, stands, figures); ++each) {
    if (each > most_figures) return {};
    counts.clear();
    for (const ListedRow& row : listed) counts.push_back(row.stands.value_or(groups_of(row.figures, each)));
  }
  return counts;
}

}  // namespace vedette
