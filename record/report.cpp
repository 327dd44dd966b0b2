#include "record/report.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "overlay/map.h"
#include "record/battle_map.h"

namespace vedette {
namespace {

constexpr std::string_view kStyle = R"(
body { margin: 0 auto; max-width: 62rem; padding: 1.5rem 1rem 3rem; background: #fffdf7; color: #2b2620;
  font: 1.05rem/1.5 Georgia, "DejaVu Serif", serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 2.3rem; line-height: 1.15; }
h2 { margin: 2.2rem 0 .7rem; border-bottom: 2px solid; break-after: avoid; }
.aside, footer, time, nav { color: #6b6254; }
nav a { color: inherit; margin-right: .8em; white-space: nowrap; }
.result { font-size: 1.25rem; font-weight: bold; }
figure { margin: 0; break-inside: avoid; }
svg { width: 100%; height: auto; }
ol { padding: 0; list-style: none; }
li { display: flex; gap: .8rem; padding: .15rem 0 .15rem .6rem; border-left: 4px solid #cfc7b4; margin: 2px 0; }
time { flex: none; min-width: 3.2rem; }
.note, .warning { font-style: italic; }
.army { overflow-x: auto; break-inside: avoid; }
table { width: 100%; border-collapse: collapse; margin-bottom: 1.5rem; overflow-wrap: normal; }
caption { text-align: left; font-weight: bold; font-size: 1.2rem; }
th, td { padding: .2rem .5rem; border-bottom: 1px solid #e2dbc8; text-align: left; }
th:first-child { width: 30%; }
tbody th { font-weight: normal; }
.count { text-align: right; white-space: nowrap; padding-right: 1.2rem; }
footer { margin-top: 2rem; font-size: .9rem; }
@media print { body { padding: 0; background: none; font-size: 10pt; } nav { display: none; } }
)";

std::string escaped(std::string_view text) {
  static const std::map<char, std::string_view> entities{
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
  std::string html;
  for (const char letter : text) {
    const auto entity = entities.find(letter);
    html += entity != entities.end() ? entity->second : std::string_view(&letter, 1);
  }
  return html;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Cairo gives every SVG the same ids, and in one page each map would show the first one's letters.
std::string with_own_ids(const std::string& svg, const std::string& prefix) {
  constexpr std::array<std::string_view, 3> kBeforeAnId{" id=\"", "href=\"#", "url(#"};
  std::string result;
  for (const char letter : svg) {
    result += letter;
    if (std::any_of(kBeforeAnId.begin(), kBeforeAnId.end(),
                    [&](auto mark) { return result.ends_with(mark); })) {
      result += prefix;
    }
  }
  return result;
}

std::string map_html(const Story& story, const Snapshot& position, const Turn& turn, const std::string& id,
                     const std::string& description) {
  Canvas canvas = Canvas::svg(battle_map_size(story.scenario.game()));
  draw_battle_map(canvas, story.scenario, position, turn);
  const std::string svg = canvas.file_bytes();
  return fmt::format("<figure role=\"img\" aria-label=\"{}\">{}</figure>\n", description,
                     with_own_ids(svg.substr(svg.find("<svg")), id + "-"));
}

std::string colour_of_side(const Scenario& scenario, const std::string& side) {
  const auto place =
      std::find(scenario.sides().begin(), scenario.sides().end(), side) - scenario.sides().begin();
  return fmt::format("#{:06x}", side_colour(static_cast<int>(place), MapStyle::kPaper).rgb);
}

std::string event_html(const Scenario& scenario, const RecordedEvent& event) {
  std::string style;
  for (const Unit& unit : scenario.game().units) {
    if (unit.id == event.unit)
      style = fmt::format(" style=\"border-color:{}\"", colour_of_side(scenario, unit.side));
  }
  return fmt::format("<li class=\"{}\"{}><time>{}</time> <span>{}</span></li>\n", escaped(event.kind), style,
                     clock_text(event.time_s), escaped(event.text));
}

std::string turn_html(const Story& story, const Turn& turn) {
  const std::string id = fmt::format("turn-{}", turn.number);
  std::string html = fmt::format("<section id=\"{}\"><h2>Turn {}</h2>\n", id, turn.number);
  const auto is_volley = [](const RecordedEvent& event) { return event.kind == "volley"; };
  if (!turn.moves.empty() || std::any_of(turn.events.begin(), turn.events.end(), is_volley)) {
    html += map_html(story, turn.end, turn, id, fmt::format("Map of turn {}", turn.number));
  }
  std::string items;
  for (const RecordedEvent& event : turn.events) {
    if (event.kind != "turn" && event.kind != "phase") items += event_html(story.scenario, event);
  }
  return html +
         (items.empty() ? "<p class=\"aside\">Nothing was recorded.</p>" : "<ol>\n" + items + "</ol>") +
         "</section>\n";
}

std::string fate_of(const UnitState& start, const UnitState& end) {
  if (end.status != UnitStatus::kInPlay) return unit_status_names()[static_cast<std::size_t>(end.status)];
  if (end.morale != start.morale) return end.morale;
  return end.hits > 0 ? counted(end.hits, "hit") : "in play";
}

std::string unit_row(const Story& story, const Unit& unit, const UnitState& start, const UnitState& end) {
  std::size_t moves = 0;
  double marched_mm = 0;
  for (const Turn& turn : story.turns) {
    for (const Move& move : turn.moves) {
      if (move.unit != unit.id) continue;
      ++moves;
      marched_mm += move.distance_mm;
    }
  }
  return fmt::format(
      "<tr><th scope=\"row\">{}</th><td>{}</td><td class=\"count\">{}</td><td class=\"count\">{}</td>"
      "<td class=\"count\">{}</td><td class=\"count\">{}</td><td>{}</td></tr>\n",
      escaped(unit.name), escaped(unit.type), start.figures, std::max(0, start.figures - end.figures), moves,
      moves == 0 ? "–" : escaped(story.scenario.length_text(marched_mm)), escaped(fate_of(start, end)));
}

std::string armies_html(const Story& story) {
  const std::vector<Unit>& units = story.scenario.game().units;
  const GameState start = opening_state(story.scenario);
  std::string html = "<section id=\"armies\"><h2>Orders of battle</h2>\n";
  for (const std::string& side : story.scenario.sides()) {
    html += fmt::format(
        "<div class=\"army\"><table><caption "
        "style=\"color:{}\">{}</caption>\n<thead><tr><th>Unit</th><th>Type</th>"
        "<th class=\"count\">Figures</th><th class=\"count\">Lost</th><th class=\"count\">Moves</th>"
        "<th class=\"count\">Marched</th><th>At the end</th></tr></thead><tbody>\n",
        colour_of_side(story.scenario, side), escaped(side));
    for (std::size_t index = 0; index < units.size(); ++index) {
      if (units[index].side != side) continue;
      html += unit_row(story, units[index], start.units[index], story.end.state.units[index]);
    }
    html += "</tbody></table></div>\n";
  }
  return html + "</section>\n";
}

std::string header_html(const Story& story) {
  const Scenario& scenario = story.scenario;
  std::size_t moves = 0;
  std::string links = R"(<a href="#opening">Opening positions</a>)";
  for (const Turn& turn : story.turns) {
    moves += turn.moves.size();
    links += fmt::format(" <a href=\"#turn-{0}\">Turn {0}</a>", turn.number);
  }
  std::string html =
      fmt::format("<header><h1>{}</h1>\n<p class=\"aside\">{} · {} · {} and {} in {}</p>\n",
                  escaped(scenario.game().name), escaped(scenario.rules_name()), escaped(story.date),
                  counted(story.turns.size(), "turn"), counted(moves, "move"),
                  story.duration_s < 120 ? counted(std::lround(std::max(story.duration_s, 0.0)), "second")
                                         : counted(std::lround(story.duration_s / 60), "minute"));
  if (const std::optional<Victory>& victory = story.end.state.victory) {
    html += fmt::format("<p class=\"result\">{}: {}</p>\n",
                        victory->side.empty() ? "A draw" : "Victory to " + escaped(victory->side),
                        escaped(victory->why));
  }
  return html + "<nav>" + links + " <a href=\"#armies\">Orders of battle</a></nav></header>\n";
}

}  // namespace

std::string report_html(const Story& story) {
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}: after-action report</title>\n<style>{}</style></head><body>\n",
      escaped(story.scenario.game().name), kStyle);
  html += header_html(story);
  html += "<section id=\"opening\"><h2>Opening positions</h2>\n" +
          map_html(story, story.opening, {}, "opening", "Map of the opening positions") + "</section>\n";
  for (const Turn& turn : story.turns) html += turn_html(story, turn);
  html += armies_html(story);
  return html +
         "<footer>Measured and drawn by Vedette. On the maps a heavy edge is a stand's front, a dashed block "
         "is where a move began, and a dashed red arrow is a volley. A move is as long as the straight line "
         "of the corner that went farthest.</footer>\n</body></html>\n";
}

}  // namespace vedette
