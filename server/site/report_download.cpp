#include "server/site/report_download.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/zip_writer.h"
#include "model/error.h"
#include "model/words.h"
#include "report/exports/report_files.h"

namespace vedette {
namespace {

struct DownloadForm {
  std::string kind;
  std::string stem;
  std::string type;  ///< Empty for a zip.
};

const DownloadForm& form_named(const std::string& kind) {
  static const std::vector<DownloadForm> forms{{"html", "report", "text/html; charset=utf-8"},
                                               {"md", "report", ""},
                                               {"bbcode", "report", ""},
                                               {"jpg", "report", ""},
                                               {"png", "map", ""},
                                               {"svg", "map", ""},
                                               {"mp4", "film", "video/mp4"},
                                               {"gif", "film", "image/gif"},
                                               {"csv", "events", "text/csv; charset=utf-8"},
                                               {"json", "events", "application/json"}};
  const auto found = std::ranges::find(forms, kind.empty() ? "html" : kind, &DownloadForm::kind);
  if (found != forms.end()) return *found;
  std::string kinds;
  for (const DownloadForm& form : forms) kinds += (kinds.empty() ? "" : ", ") + form.kind;
  throw InputError(
      fmt::format("A report cannot be had as \"{}\"; ask for one of {}.", shortened(kind), kinds));
}

}  // namespace

bool asks_for_film(const WebRequest& request) { return form_named(request.text("as")).stem == "film"; }

WebReply report_download(const Story& story, const WebRequest& request, const Progress& progress) {
  const DownloadForm& form = form_named(request.text("as"));
  const ReportOptions options{
      .picture_address = request.text("pictures_at"),
      .photographs = request.integer("photographs", 0, 0, 1) == 1,
      .telling = request.integer("short", 0, 0, 1) == 1 ? Telling::kShort : Telling::kFull};
  ReportFiles report = report_files(story, form.stem + "." + form.kind, options, progress);
  if (!form.type.empty()) return {std::move(report.files.back().bytes), form.type};
  std::vector<ZippedFile> files;
  files.reserve(report.files.size());
  for (const NamedFile& file : report.files) files.push_back({file.name, file.bytes});
  return {zip_of(files), "application/zip"};
}

}  // namespace vedette
