#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tracker/identify.h"
#include "tracker/search_schedule.h"

namespace vedette {

/// Looks for the stands that were not where they had been, and decides which parts of each frame that is
/// worth.
class StandSearch {
 public:
  StandSearch(std::span<const StandTrack> tracks, int dictionary_size)
      : identifier_(tracks, dictionary_size) {}

  /// Lays out the search for this camera, and for the markers' sizes as the tracks have them, unless it is
  /// near enough as it is. True if it was not.
  bool prepare(const TableView& view, std::span<const StandTrack> tracks);
  /// The next search takes in the whole table; if `thoroughly`, in the slow ways too.
  void look_everywhere(bool thoroughly = false);

  /// Gives what it finds to the tracks. `table_markers` are the fits of those in sight.
  void search(const TableView& view, std::span<const MarkerFit> table_markers, std::span<StandTrack> tracks,
              std::vector<Warning>& warnings);

  /// For drawing the stages of the last search.
  const SquareSearch& square_search() const { return *square_search_; }
  std::span<const Square> squares() const { return squares_; }

 private:
  /// Returns whether any stand is missing.
  bool list_known(std::span<const MarkerFit> table_markers, std::span<const StandTrack> tracks);
  void search_slowly(const TableView& view, const PixelBox& part, std::span<const MarkerFit> table_markers,
                     std::span<StandTrack> tracks, std::vector<Warning>& warnings);

  Identifier identifier_;
  std::optional<SquareSearch> square_search_;
  std::optional<SearchSchedule> rota_;
  Camera camera_;                 ///< That they were laid out for,
  std::vector<double> sizes_mm_;  ///< and each track's size then.
  std::vector<MarkerFit> known_;
  std::span<const Square> squares_;
  bool everywhere_ = true;
  bool thoroughly_ = false;
  int searches_ = 0;
};

}  // namespace vedette
