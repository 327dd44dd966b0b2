#include "files/roster/table.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/roster/csv.h"
#include "files/roster/formats.h"
#include "files/roster/xml.h"
#include "files/roster/zip.h"
#include "files/strict_json.h"
#include "model/error.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

[[noreturn]] void refuse_kind(const std::string& source) {
  throw InputError(
      fmt::format("{} is no list that Vedette reads; give a spreadsheet (.xlsx, .ods or CSV), a BattleScribe "
                  "or New Recruit roster (.ros or .rosz), or Army Forge's JSON.",
                  source));
}

std::vector<RosterTable> tables_of_xml(std::string_view bytes, const std::string& source) {
  const XmlFile file(bytes, source);
  if (is_named(file.root(), "roster")) return {read_battlescribe(file.root(), source)};
  if (child_named(child_named(file.root(), "body"), "spreadsheet").empty()) refuse_kind(source);
  return read_ods(file.root(), source);
}

std::vector<RosterTable> tables_of_zip(std::string_view bytes, const std::string& source) {
  ZipFile zip(bytes, source);
  if (zip.has("xl/workbook.xml")) return read_xlsx(zip, source);
  if (zip.has("content.xml")) return tables_of_xml(zip.read("content.xml"), source);
  std::vector<std::string> names = zip.names();
  // A Mac adds a folder of its own to whatever it zips.
  std::erase_if(names,
                [](const std::string& name) { return name.ends_with('/') || name.starts_with("__MACOSX/"); });
  if (names.size() != 1) refuse_kind(source);
  return tables_of_xml(zip.read(names.front()), source);
}

std::vector<RosterTable> tables_of_text(std::string_view bytes, const std::string& source) {
  const std::string text = to_clean_utf8(bytes);
  // Text may be padded with zeros, and in UTF-16 has one or two together.
  const bool is_binary =
      bytes.substr(0, bytes.find_last_not_of('\0')).find(std::string(3, '\0')) != std::string_view::npos ||
      std::ranges::count_if(text, [](char byte) { return byte > 0 && byte < '\t'; }) > 1;
  if (is_binary || text.starts_with("%PDF") || text.starts_with("{\\rtf")) refuse_kind(source);
  if (trimmed(text).starts_with('<') && trimmed(text).ends_with('>')) return tables_of_xml(text, source);
  if (trimmed(text).starts_with("<?xml")) return tables_of_xml(text, source);
  if (!trimmed(strict_json(text)).starts_with('{')) return {read_csv(text, source)};
  const JsonNode root = JsonNode::parse(text, source);
  if (!is_builders_json(root)) refuse_kind(source);
  return {root.find("roster") != nullptr ? read_battlescribe(root.at("roster")) : read_army_forge(root)};
}

}  // namespace

const std::string& TableRow::cell(std::size_t column) const {
  static const std::string nothing;
  return column < cells.size() ? cells[column] : nothing;
}

bool TableRow::is_merged(std::size_t column) const { return std::ranges::count(merged, column) > 0; }

std::size_t TableRow::filled() const { return cells.size() - std::ranges::count(cells, ""); }

const std::string& TableRow::first_filled() const {
  return *std::ranges::find_if_not(cells, &std::string::empty);
}

void TableRow::set(std::size_t column, std::string text) {
  if (text.empty()) return;
  for (const std::string_view space : {"\u00A0", "\u202F", "\u2009", "\u200B", "\uFEFF", "\n", "\r", "\t"}) {
    if (text.find(space) != std::string::npos) text = with_replaced(text, space, " ");
  }
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
             text.end());
  // Spreadsheets save a value that is to stay text as ="007".
  if (text.starts_with("=\"") && text.ends_with('"') && text.size() > 2)
    text = text.substr(2, text.size() - 3);
  if (trimmed(text).empty()) return;
  column = std::min(column, kMostRosterColumns);
  cells.resize(std::max(cells.size(), column + 1));
  cells[column] = trimmed(text);
}

bool is_builders_json(const JsonNode& root) {
  return root.kind() == JsonNode::Kind::kObject && root.find("format") == nullptr &&
         (root.find("gameSystem") != nullptr || root.find("roster") != nullptr);
}

std::vector<RosterTable> read_roster_tables(std::string_view bytes, const std::string& source) {
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(fmt::format(
        "{} is an old Excel file, or has a password; open it, and save it as .xlsx with none.", source));
  }
  std::vector<RosterTable> tables =
      bytes.starts_with("PK\x03\x04") ? tables_of_zip(bytes, source) : tables_of_text(bytes, source);
  std::erase_if(tables, [](const RosterTable& table) { return table.rows.empty(); });
  if (tables.empty()) throw InputError(fmt::format("{} is empty; check that it was saved.", source));
  return tables;
}

std::string column_letter(std::size_t column) {
  return (column >= 26 ? column_letter(column / 26 - 1) : "") + static_cast<char>('A' + column % 26);
}

}  // namespace vedette
