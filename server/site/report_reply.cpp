#include "server/site/report_reply.h"

#include "report/exports/exports.h"
#include "report/exports/html_report.h"

namespace vedette {

WebReply report_reply(const std::filesystem::path& recording, const WebRequest& request) {
  const std::string kind = request.text("as");
  const Story story = tell_story(load_recording(recording),
                                 request.seat.is_umpire() ? Audience::kUmpire : Audience::kPlayers);
  if (kind.empty() || kind == "html") return {report_html(story), "text/html; charset=utf-8"};
  if (kind == "mp4") return {time_lapse(story, {}, [](int, int) {}), "video/mp4"};
  return {export_text(story, kind), kind == "csv" ? "text/csv; charset=utf-8" : "application/json"};
}

}  // namespace vedette
