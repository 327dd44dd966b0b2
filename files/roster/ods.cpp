// LibreOffice's workbooks.

#include <array>
#include <set>

#include "files/roster/formats.h"
#include "files/roster/workbook.h"
#include "files/roster/xml.h"
#include "model/words.h"

namespace vedette {
namespace {

void add_text(pugi::xml_node node, std::string& text) {
  for (const pugi::xml_node part : node.children()) {
    if (part.type() != pugi::node_element) {
      text += element_text(part);
    } else if (is_named(part, "s") || is_named(part, "tab") || is_named(part, "line-break")) {
      text += ' ';
    } else {
      add_text(part, text);
    }
  }
}

/// As it is shown, but that a plain number is not rounded. A comment on the cell is no part of it.
std::string cell_text(pugi::xml_node cell) {
  std::string shown;
  for (const pugi::xml_node paragraph : children_named(cell, "p")) {
    add_text(paragraph, shown);
    shown += ' ';
  }
  const std::string type = attribute_text(cell, "value-type");
  if (type == "boolean") return attribute_text(cell, "boolean-value") == "true" ? "yes" : "no";
  std::string value = attribute_text(cell, "value");
  const bool is_plain = shown.find_first_not_of("0123456789.,- ") == std::string::npos;
  if (type == "float" && is_plain && !value.empty()) return value;
  // A formula that was saved without its result must not pass for a blank.
  return shown.empty() && type.empty() ? attribute_text(cell, "formula") : std::string(trimmed(shown));
}

class SheetReader {
 public:
  explicit SheetReader(Workbook& book) : book_(book) {}

  void read(pugi::xml_node sheet) {
    book_.start_sheet(attribute_text(sheet, "name"));
    read_rows(sheet);
    for (const auto& [row, column, last_row] : merges_) book_.merge_down(row, column, last_row);
  }

 private:
  struct Cell {
    std::size_t column = 0;
    std::size_t repeats = 1;
    std::size_t rows = 1;
    std::string text;
    std::string formula;
    bool is_date = false;
  };

  void read_rows(pugi::xml_node parent) {
    for (const pugi::xml_node node : parent.children()) {
      if (is_named(node, "table-row")) read_row(node);
      if (is_named(node, "table-rows") || is_named(node, "table-row-group") ||
          is_named(node, "table-header-rows"))
        read_rows(node);
    }
  }

  /// Empty rows and cells are repeated by the million, and so are only counted.
  void read_row(pugi::xml_node row) {
    std::vector<Cell> cells;
    std::size_t column = 0;
    for (const pugi::xml_node node : row.children()) {
      const bool is_shown = is_named(node, "table-cell");
      if (!is_shown && !is_named(node, "covered-table-cell")) continue;
      Cell cell{column,
                attribute_count(node, "number-columns-repeated", 1),
                attribute_count(node, "number-rows-spanned", 1),
                is_shown ? cell_text(node) : "",
                attribute_text(node, "formula"),
                attribute_text(node, "value-type") == "date"};
      column += cell.repeats;
      if (!cell.text.empty() && cell.repeats > 0) cells.push_back(std::move(cell));
    }
    const std::size_t first = next_row_;
    next_row_ += attribute_count(row, "number-rows-repeated", 1);
    const bool is_hidden =
        !attribute_text(row, "visibility").empty() && attribute_text(row, "visibility") != "visible";
    for (std::size_t number = first; number < next_row_ && !cells.empty(); ++number) {
      for (const Cell& cell : cells) {
        for (std::size_t at = cell.column; at < cell.column + cell.repeats; ++at) {
          book_.set(number, at, cell.text);
          if (cell.is_date) book_.note_date(number, at);
          if (cell.rows > 1) merges_.push_back({number, at, number + cell.rows - 1});
        }
        if (number == first) book_.note_formula(number, cell.formula);
      }
      if (is_hidden) book_.note_hidden(number);
    }
  }

  Workbook& book_;
  std::size_t next_row_ = 1;
  std::vector<std::array<std::size_t, 3>> merges_;
};

}  // namespace

std::vector<RosterTable> read_ods(const pugi::xml_node& root, const std::string& source) {
  std::set<std::string> hidden_styles;
  for (const pugi::xml_node style : child_named(root, "automatic-styles").children()) {
    if (attribute_text(child_named(style, "table-properties"), "display") == "false")
      hidden_styles.insert(attribute_text(style, "name"));
  }
  Workbook book(source);
  for (const pugi::xml_node sheet :
       children_named(child_named(child_named(root, "body"), "spreadsheet"), "table")) {
    if (!hidden_styles.contains(attribute_text(sheet, "style-name"))) SheetReader(book).read(sheet);
  }
  return book.finish();
}

}  // namespace vedette
