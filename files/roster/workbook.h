#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "files/roster/table.h"

namespace vedette {

/// Gathers the cells of a workbook, and throws InputError as soon as they pass a limit. Rows count from 1 and
/// columns from 0.
class Workbook {
 public:
  explicit Workbook(std::string source) : source_(std::move(source)) {}

  /// The calls below are of this sheet until the next.
  void start_sheet(const std::string& name);
  void set(std::size_t row, std::size_t column, const std::string& text);
  /// These three pass over an empty row.
  void note_formula(std::size_t row, std::string_view formula);
  void note_date(std::size_t row, std::size_t column);
  void note_hidden(std::size_t row);
  /// Repeats a cell in the rows under it that are not empty, once those have been set.
  void merge_down(std::size_t row, std::size_t column, std::size_t last_row);

  std::vector<RosterTable> finish();

 private:
  void end_sheet();
  void spend(std::size_t bytes);

  std::string source_;
  std::vector<RosterTable> sheets_;
  std::map<std::size_t, TableRow> rows_;
  std::size_t bytes_ = 0;
};

}  // namespace vedette
