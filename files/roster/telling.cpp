// A reading as the guide and the command show it.

#include <algorithm>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/json_build.h"
#include "files/roster/reading.h"

namespace vedette {
namespace {

RosterReading reading_of(std::string_view bytes, const RosterOptions& options) {
  return read_roster(bytes, options, earlier_army(options));
}

std::string bases_of(const RosterUnit& unit) {
  std::vector<std::string> sizes;
  for (const RosterStand& each : unit.stands) {
    if (std::ranges::count(sizes, base_text(each.stand)) == 0) sizes.push_back(base_text(each.stand));
  }
  return fmt::format("{}", fmt::join(sizes, ", "));
}

std::string sentence_of(const char* subject, const Doubt& doubt) {
  return doubt.text.empty() ? "" : fmt::format("{} {}.", subject, doubt.text);
}

/// An army builder's table has columns that its list has nothing for.
bool is_shown(const ColumnReading& column) { return !column.sample.empty(); }

std::string unit_line(const RosterUnit& made) {
  std::vector<int> rows;
  for (const RosterStand& each : made.stands) {
    if (rows.empty() || rows.back() != each.row->number) rows.push_back(each.row->number);
  }
  const Unit& unit = made.unit;
  std::string line =
      fmt::format("  {} {}: {}", rows.size() > 1 ? "Rows" : "Row", fmt::join(rows, ", "), unit.name);
  if (!unit.type.empty()) line += fmt::format(" ({})", unit.type);
  if (!unit.brigade.empty()) line += " of " + unit.brigade;
  line += unit.figures ? fmt::format(", {} on ", counted(*unit.figures, "figure")) : ", ";
  return line + fmt::format("{} of {}", counted(std::ssize(made.stands), "stand"), bases_of(made));
}

std::string flag_for(const RosterQuestion& question, const RosterReading& reading) {
  const auto quoted = [](std::string text) {
    for (const std::string sign : {"\\", "\"", "$", "`"})
      text = with_replaced(text, sign, fmt::format("\\{}", sign));
    return fmt::format(R"("{}")", text);
  };
  if (question.about == "sheet") return "--sheet " + quoted(question.answer);
  if (question.about == "column") return "--column " + quoted(question.key + '=' + question.answer);
  if (question.about == "row")
    return fmt::format("--row {}={}", std::ranges::find(reading.rows, question.key, &RowReading::key)->number,
                       question.answer);
  if (question.about == "word") return "--word " + quoted(question.column + ':' + question.key + "=WORD");
  std::vector<std::string> flags;
  if (!question.answer.empty()) flags.push_back("--base " + quoted(question.key + '=' + question.answer));
  if (question.counts_stands)
    flags.push_back("--per-stand " + quoted(question.key + (reading.from_builder ? "=1" : "=FIGURES")));
  return fmt::format("{}", fmt::join(flags, " "));
}

}  // namespace

Json roster_reading_json(std::string_view bytes, const RosterOptions& options) {
  const RosterReading reading = reading_of(bytes, options);
  Json columns = Json::array();
  for (std::size_t i = 0; i < reading.columns.size(); ++i) {
    const ColumnReading& column = reading.columns[i];
    if (!is_shown(column)) continue;
    columns.push_back(json_object("key", column.key, "letter", column_letter(i), "heading", column.label,
                                  "sample", column.sample, "meaning", column.meaning(), "doubt",
                                  sentence_of("It", column.doubt)));
  }
  const auto row_json = [](const RowReading& row) {
    return json_object("key", row.key, "number", row.number, "sample", row.sample, "meaning",
                       row_meanings()[static_cast<std::size_t>(row.meaning)], "doubt",
                       sentence_of("It", row.doubt));
  };
  const auto unit_json = [](const RosterUnit& made) {
    return json_object("name", made.unit.name, "type", made.unit.type, "figures",
                       made.unit.figures ? Json(*made.unit.figures) : Json(), "stands", made.stands.size(),
                       "base", bases_of(made));
  };
  const auto question_json = [](const RosterQuestion& each) {
    return json_object("about", each.about, "key", each.key, "text", each.text, "blocks", each.blocks,
                       "answered", each.answered, "answer", each.answer, "column", each.column, "options",
                       each.options, "counts_stands", each.counts_stands);
  };
  return json_object(
      "title", reading.title, "sheets", reading.sheets, "sheet", reading.sheet, "headings_row",
      reading.headings_row, "meanings", column_meanings(), "columns", std::move(columns), "rows",
      json_array(reading.rows, row_json), "units", json_array(reading.units, unit_json), "questions",
      json_array(reading.questions, question_json), "remarks", reading.remarks, "problem", reading.problem);
}

std::vector<std::string> roster_reading_lines(std::string_view bytes, const RosterOptions& options) {
  const RosterReading reading = reading_of(bytes, options);
  std::vector<std::string> lines{"Columns:"};
  std::vector<std::string> stats;
  for (std::size_t i = 0; i < reading.columns.size(); ++i) {
    const ColumnReading& column = reading.columns[i];
    if (!is_shown(column)) continue;
    if (column.meaning() == "stat" && !column.label.empty() && !column.doubt.blocks) {
      stats.push_back(column.label);
      continue;
    }
    lines.push_back(fmt::format("  {} ({}): {}", column.label.empty() ? column_letter(i) : column.label,
                                fmt::join(column.sample, "; "),
                                column.doubt.blocks         ? "in doubt"
                                : column.meaning() == "out" ? "left out"
                                                            : column.meaning()));
  }
  if (!stats.empty()) lines.push_back(fmt::format("  Kept as stats: {}", fmt::join(stats, ", ")));
  lines.emplace_back("Rows:");
  for (const RosterUnit& unit : reading.units) lines.push_back(unit_line(unit));
  for (const RowReading& row : reading.rows) {
    if (row.meaning <= RowMeaning::kMore) continue;
    lines.push_back(fmt::format("  Row {} ({}): {}", row.number, row.sample,
                                row.doubt.blocks                  ? "in doubt"
                                : row.meaning == RowMeaning::kOut ? "left out"
                                                                  : "a brigade's name"));
  }
  if (lines.back() == "Rows:") lines.pop_back();
  for (const bool blocks : {false, true}) {
    const std::size_t before = lines.size();
    for (const RosterQuestion& question : reading.questions) {
      if (question.answered || question.blocks != blocks) continue;
      if (lines.size() == before)
        lines.emplace_back(blocks ? "To be answered, with flags such as these:"
                                  : "Taken as with these flags, which you may change:");
      lines.push_back("  " + flag_for(question, reading) + (blocks ? "   " + question.text : ""));
    }
  }
  return lines;
}

}  // namespace vedette
