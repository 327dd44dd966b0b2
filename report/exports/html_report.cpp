#include "report/exports/html_report.h"

#include <fmt/format.h>

#include "report/exports/page_figures.h"
#include "report/story/tallies.h"

namespace vedette {
namespace {

constexpr std::string_view kKeepsSecrets = " data-keep-secrets=\"true\"";

// Bundled from report/page by the build.
constexpr std::string_view kStyle =
#include "report.css.inc"
    ;
constexpr std::string_view kScript =
#include "report.js.inc"
    ;

/// Marks an element as telling of something that can be corrected.
std::string editable(std::string_view what, const std::string& which) {
  return fmt::format(R"( data-amend="{}" data-which="{}")", what, escaped_html(which));
}

std::string passage(const std::vector<std::string>& paragraphs, const std::string& attributes) {
  std::string html = "<div class=\"prose\"" + attributes + ">";
  for (const std::string& each : paragraphs) html += "<p>" + escaped_html(each) + "</p>";
  return html + "</div>\n";
}

std::string photographs_html(const Turn& turn, PhotographBytes bytes) {
  std::string html;
  for (const RecordedPhotograph& photograph : turn.photographs) {
    const std::string caption = escaped_html(caption_of(photograph, turn));
    html += fmt::format("<figure{}><img alt=\"{}\"{}><figcaption>{}</figcaption></figure>\n",
                        editable("photograph", std::to_string(photograph.number)),
                        caption.empty() ? "A player&#39;s photograph" : caption,
                        bytes == PhotographBytes::kLoad
                            ? " src=\"data:image/jpeg;base64," + to_base64(photograph.jpeg) + '"'
                            : "",
                        caption);
  }
  return html;
}

std::string events_html(const Story& story, const Turn& turn) {
  std::string items;
  for (const ToldEvent& event : turn.events) {
    items += fmt::format("<li{}><time>{}</time> <span{}>{}</span></li>\n",
                         event.unit_index ? fmt::format(" style=\"border-color:{}\"",
                                                        css_colour(story, story.side_of(*event.unit_index)))
                                          : "",
                         clock_text(event.time_s),
                         event.number > 0 ? editable("event", std::to_string(event.number))
                                          : editable("command", event.command),
                         escaped_html(event.text));
  }
  return items;
}

std::string chapter_record_html(const Story& story, const Chapter& chapter, PhotographBytes bytes) {
  std::string photographs;
  std::string events;
  for (int turn = chapter.first_turn; turn <= chapter.last_turn; ++turn) {
    photographs += photographs_html(story.turns[turn], bytes);
    events += events_html(story, story.turns[turn]);
  }
  return (photographs.empty() ? "" : "<div class=\"photographs\">" + photographs + "</div>\n") +
         (events.empty()
              ? ""
              : "<details><summary>Every move and roll</summary><ol>\n" + events + "</ol></details>\n");
}

std::string chapter_html(const Story& story, const Atlas& atlas, const Chapter& chapter,
                         PhotographBytes bytes) {
  const std::string number = std::to_string(chapter.first_turn);
  std::string html =
      fmt::format("<section id=\"{}\"><div class=\"together\"><h2><small>{}</small> <span{}>{}</span></h2>\n",
                  chapter.name, chapter.label, editable("heading", number), escaped_html(chapter.heading));
  html += passage(chapter.paragraphs, editable("account", number));
  for (const std::string& note : chapter.notes)
    html += "<blockquote>" + escaped_html(note) + "</blockquote>\n";
  return html + chapter_figures_html(story, atlas, chapter) + "</div>\n" +
         chapter_record_html(story, chapter, bytes) + "</section>\n";
}

std::string header_html(const Account& account) {
  std::string html = fmt::format(
      "<header><p class=\"kicker\">After-action report</p><h1{}>{}</h1>\n<p class=\"byline\">{}</p>\n",
      editable("part", "title"), escaped_html(account.title), escaped_html(account.byline));
  if (!account.result.empty()) html += "<p class=\"result\">" + escaped_html(account.result) + "</p>\n";
  html += "<nav><a href=\"#armies\">Orders of battle</a>";
  for (const Chapter& chapter : account.chapters)
    html += fmt::format(" <a href=\"#{}\">{}</a>", chapter.name, chapter.label);
  html += " <a href=\"#outcome\">The outcome</a>";
  html += R"( <a href="#replay" class="scripted">Replay</a>)";
  return html + "</nav></header>\n" + passage(account.introduction, editable("part", "introduction"));
}

std::string outcome_html(const Story& story, const Account& account) {
  std::string html = "<section id=\"outcome\"><div class=\"together\"><h2>The outcome</h2>\n" +
                     passage(account.conclusion, editable("part", "conclusion"));
  html += chart_html(story) + "</div>\n";
  if (const ReportTable luck = luck_table(story); !luck.rows.empty())
    html += passage({account.luck}, "") + table_html(story, luck);
  return html + "</section>\n";
}

std::string body_html(const Story& story, const Account& account, PhotographBytes bytes) {
  const Atlas atlas(story, account);
  std::string html =
      shared_layers_html(atlas) + header_html(account) + "<section id=\"armies\"><h2>Orders of battle</h2>\n";
  for (const ReportTable& army : orders_of_battle(story)) html += table_html(story, army);
  html += "</section>\n";
  for (const Chapter& chapter : account.chapters) html += chapter_html(story, atlas, chapter, bytes);
  html += outcome_html(story, account) + replay_html(story, account, atlas);
  return html +
         "<footer>Measured, drawn and written up by Vedette. On the maps a heavy edge is a unit's front, "
         "dots "
         "are skirmishers, a white half is horse, "
         "and a number in brackets is what the unit lost that turn.</footer>\n";
}

}  // namespace

std::string whole_page(const Story& story, const std::string& title, const std::string& attributes,
                       const std::string& body) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>{}</style></head><body{}{}>\n{}</body></html>\n",
      escaped_html(title), kStyle, attributes, story.audience == Audience::kPlayers ? kKeepsSecrets : "",
      body);
}

bool is_players_report(std::string_view html) { return html.find(kKeepsSecrets) != std::string_view::npos; }

std::string report_body_html(const Story& story, const Account& account) {
  return body_html(story, account, PhotographBytes::kLeave);
}

std::string report_html(const Story& story) {
  const Account account = write_account(story);
  const std::string stamp = fmt::format(R"( data-recording="{}")", escaped_html(story.stamp));
  return whole_page(
      story, account.title + ": after-action report", stamp,
      fmt::format("{}<script>{}</script>", body_html(story, account, PhotographBytes::kLoad), kScript));
}

}  // namespace vedette
