// Excel's workbooks.

#include <algorithm>
#include <charconv>
#include <chrono>
#include <map>

#include <fmt/format.h>

#include "files/roster/formats.h"
#include "files/roster/workbook.h"
#include "files/roster/xml.h"
#include "files/roster/zip.h"
#include "model/error.h"
#include "model/words.h"

namespace vedette {
namespace {

struct CellPlace {
  std::size_t row = 0;
  std::size_t column = 0;
};

/// From "B7".
CellPlace cell_place(std::string_view name) {
  std::size_t letters = 0;
  std::size_t column = 0;
  for (; letters < std::min<std::size_t>(name.size(), 4) && name[letters] >= 'A' && name[letters] <= 'Z';
       ++letters)
    column = column * 26 + (name[letters] - 'A' + 1);
  CellPlace place{.column = std::max<std::size_t>(column, 1) - 1};
  std::from_chars(name.data() + letters, name.data() + name.size(), place.row);
  return place;
}

/// A text in one piece, or in runs of different styles.
std::string rich_text(pugi::xml_node node) {
  std::string text = element_text(child_named(node, "t"));
  for (const pugi::xml_node run : children_named(node, "r")) text += element_text(child_named(run, "t"));
  return with_replaced(text, "_x000D_", " ");
}

/// What a number's format adds to its meaning.
struct NumberFormat {
  bool is_date = false;
  std::string suffix;  ///< As in 6", 4+ or 50%.
};

NumberFormat format_of_code(std::string_view code) {
  NumberFormat format;
  code = first_letters(code.substr(0, code.find(';')), 100);
  const std::string plain = with_replaced(with_replaced(code, "General", "0"), "GENERAL", "0");
  bool quoted = false;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const char sign = plain[at];
    if (sign == '"') {
      quoted = !quoted;
    } else if (quoted || sign == '%' || sign == '+' || (sign & 0x80) != 0) {
      format.suffix += sign;
    } else if (sign == '\\' && at + 1 < plain.size()) {
      format.suffix += plain[++at];
    } else if (sign == '[') {
      at = std::min(plain.find(']', at), plain.size());
    } else if (sign == '0' || sign == '#' || sign == '?') {
      format.suffix.clear();
    } else if (std::string_view("dmyhDMYH").find(sign) != std::string_view::npos) {
      format.is_date = true;
    }
  }
  return format;
}

/// By the index of a cell's style.
std::vector<NumberFormat> number_formats(pugi::xml_node styles) {
  std::map<std::size_t, NumberFormat> by_id{{9, {.suffix = "%"}}, {10, {.suffix = "%"}}};
  for (const std::size_t id : {14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47}) by_id[id].is_date = true;
  for (const pugi::xml_node format : children_named(child_named(styles, "numFmts"), "numFmt"))
    by_id[attribute_count(format, "numFmtId", 0)] = format_of_code(attribute_text(format, "formatCode"));
  std::vector<NumberFormat> formats;
  for (const pugi::xml_node style : children_named(child_named(styles, "cellXfs"), "xf"))
    formats.push_back(by_id[attribute_count(style, "numFmtId", 0)]);
  return formats;
}

std::string number_text(const std::string& stored, const NumberFormat& format) {
  double value = 0;
  if (std::from_chars(stored.data(), stored.data() + stored.size(), value).ec != std::errc()) return stored;
  if (!format.is_date || !(value >= 0 && value < 1e6))
    return fmt::format("{:.12g}{}", format.suffix == "%" ? value * 100 : value, format.suffix);
  namespace time = std::chrono;
  const time::year_month_day day(time::sys_days(time::year(1899) / 12 / 30) +
                                 time::days(static_cast<int>(value)));
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                     static_cast<unsigned>(day.day()));
}

class XlsxReader {
 public:
  XlsxReader(ZipFile& zip, const std::string& source) : zip_(zip), source_(source), book_(source) {}

  std::vector<RosterTable> read() {
    std::map<std::string, std::string> paths;
    const XmlFile relations = part("xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node relation : children_named(relations.root(), "Relationship")) {
      const std::string target = attribute_text(relation, "Target");
      const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      const std::string type = attribute_text(relation, "Type");
      paths[attribute_text(relation, "Id")] = path;
      if (type.ends_with("/styles") && zip_.has(path)) formats_ = number_formats(part(path).root());
      if (!type.ends_with("/sharedStrings") || !zip_.has(path)) continue;
      const XmlFile strings = part(path);
      for (const pugi::xml_node text : children_named(strings.root(), "si"))
        strings_.push_back(rich_text(text));
    }
    const XmlFile book = part("xl/workbook.xml");
    for (const pugi::xml_node sheet : children_named(child_named(book.root(), "sheets"), "sheet")) {
      if (attribute_text(sheet, "state").ends_with("idden")) continue;
      book_.start_sheet(attribute_text(sheet, "name"));
      read_sheet(part(paths[attribute_text(sheet, "id")]).root());
    }
    return book_.finish();
  }

 private:
  XmlFile part(const std::string& path) { return {zip_.read(path), source_}; }

  void read_sheet(pugi::xml_node sheet) {
    std::size_t number = 0;
    for (const pugi::xml_node row : children_named(child_named(sheet, "sheetData"), "row")) {
      number = attribute_count(row, "r", number + 1);
      std::size_t column = 0;
      for (const pugi::xml_node cell : children_named(row, "c")) {
        if (const std::string name = attribute_text(cell, "r"); !name.empty())
          column = cell_place(name).column;
        read_cell(cell, number, column++);
      }
      if (row.attribute("hidden").as_bool()) book_.note_hidden(number);
    }
    for (const pugi::xml_node merge : children_named(child_named(sheet, "mergeCells"), "mergeCell")) {
      const std::string range = attribute_text(merge, "ref");
      const CellPlace first = cell_place(range);
      book_.merge_down(first.row, first.column, cell_place(range.substr(range.find(':') + 1)).row);
    }
  }

  void read_cell(pugi::xml_node cell, std::size_t row, std::size_t column) {
    const std::string type = attribute_text(cell, "t");
    const std::string value = element_text(child_named(cell, "v"));
    const std::string formula = element_text(child_named(cell, "f"));
    if (type == "s" && !value.empty()) {
      std::size_t index = strings_.size();
      std::from_chars(value.data(), value.data() + value.size(), index);
      if (index >= strings_.size()) throw InputError(fmt::format("{} is damaged; save it again.", source_));
      book_.set(row, column, strings_[index]);
    } else if (type == "inlineStr") {
      book_.set(row, column, rich_text(child_named(cell, "is")));
    } else if (type == "b") {
      book_.set(row, column, value == "1" ? "yes" : "no");
    } else if (!type.empty() && type != "n") {
      book_.set(row, column, value);
      if (type == "d") book_.note_date(row, column);
    } else if (value.empty()) {
      // A formula that was saved without its result must not pass for a blank.
      if (!formula.empty()) book_.set(row, column, '=' + formula);
    } else {
      const std::size_t style = attribute_count(cell, "s", 0);
      const NumberFormat format = style < formats_.size() ? formats_[style] : NumberFormat();
      book_.set(row, column, number_text(value, format));
      if (format.is_date) book_.note_date(row, column);
    }
    book_.note_formula(row, formula);
  }

  ZipFile& zip_;
  const std::string& source_;
  Workbook book_;
  std::vector<std::string> strings_;
  std::vector<NumberFormat> formats_;
};

}  // namespace

std::vector<RosterTable> read_xlsx(ZipFile& zip, const std::string& source) {
  return XlsxReader(zip, source).read();
}

}  // namespace vedette
