#include "server/problem/problem_routes.h"

#include <fmt/format.h>

#include "files/json_build.h"
#include "files/json_node.h"
#include "model/error.h"
#include "model/words.h"
#include "platform/clock.h"
#include "server/http/keys.h"
#include "server/problem/problem_draft.h"

namespace vedette {

Routes ProblemRoutes::routes() {
  using Asked = const WebRequest&;
  return {{"POST", "/api/log", Privilege::kPlayer, [this](Asked asked) { return log_error(asked); }},
          {"POST", "/api/problem", Privilege::kHost, [this](Asked) { return begin(); }},
          {"GET", "/api/problem/part", Privilege::kHost, [this](Asked asked) { return part(asked); }},
          {"POST", "/api/problem/file", Privilege::kHost, [this](Asked asked) { return file(asked); }}};
}

WebReply ProblemRoutes::log_error(const WebRequest& request) {
  const std::string error = JsonNode::parse(request.body, "The command").at("error").text();
  if (!errors_.allows("", steady_now_s())) return {};
  // Both players may read the log.
  log_.add(
      request.seat.role == Role::kPlayers
          ? "A page showed: " + with_replaced(error, "\n", " ")
          : "A side's or the umpire's page showed an error, which is left out in case it tells a secret.");
  return {};
}

WebReply ProblemRoutes::begin() {
  const Evidence evidence = moments_.evidence();
  const std::lock_guard lock(mutex_);
  draft_ = std::make_shared<const ProblemDraft>(evidence, log_);
  draft_id_ = new_key();
  Json json = draft_->json();
  json["draft"] = draft_id_;
  return json_reply(json);
}

std::shared_ptr<const ProblemDraft> ProblemRoutes::draft_of(const WebRequest& request) const {
  const std::lock_guard lock(mutex_);
  if (!draft_ || request.text("draft") != draft_id_)
    throw InputError("Another report has been begun, or Vedette has been restarted; begin this one again.");
  return draft_;
}

WebReply ProblemRoutes::part(const WebRequest& request) const {
  const std::shared_ptr<const ProblemDraft> draft = draft_of(request);
  const std::string name = request.text("name");
  const std::string* bytes = draft->part(name);
  if (bytes == nullptr) throw InputError("The report has no such part; ask for one that it lists.");
  return {*bytes, name.ends_with(".png") ? "image/png" : "application/octet-stream"};
}

WebReply ProblemRoutes::file(const WebRequest& request) const {
  const JsonNode asked = JsonNode::parse(request.body, "The command");
  const PictureConsent consent{asked.boolean_or("cropped", false), asked.boolean_or("doubtful", false)};
  return {draft_of(request)->file(asked.text_or("words", ""), consent), "application/zip"};
}

}  // namespace vedette
