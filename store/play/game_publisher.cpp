#include "store/play/game_publisher.h"

#include <utility>

#include "files/json_text.h"
#include "store/entries.h"

namespace vedette {
namespace {

constexpr double kHeartbeatS = 0.5;
constexpr double kNoticeS = 10;
constexpr std::size_t kMostNotices = 3;

}  // namespace

std::string GamePublisher::announce(const std::string& event_line, double now_s) {
  const RecordedEvent event = read_event(JsonNode::parse(event_line, "An event"));
  if (event.secret) return "";
  socket_.publish_event(event_line);
  if (!event.text.empty()) show(event.text, now_s);
  return event.text;
}

void GamePublisher::show(const std::string& notice, double now_s) {
  notices_.push_back({notice, now_s + kNoticeS});
  if (notices_.size() > kMostNotices) notices_.pop_front();
}

void GamePublisher::set_stage(const std::string& stage) {
  if (std::exchange(stage_, stage) != stage) game_changed();
}

void GamePublisher::set_unread(const std::string& json) {
  if (json == unread_) return;
  unread_ = json;
  game_changed();
}

void GamePublisher::invite(std::vector<std::string> rows, std::string caption) {
  if (rows != invitation_.rows || caption != invitation_.caption) game_changed();
  invitation_ = {std::move(rows), std::move(caption)};
}

Drawing GamePublisher::drawing_for(GameInPlay& game, const Viewpoint& viewpoint,
                                   const std::string& focus) const {
  Drawing drawing = game.drawing(viewpoint, focus);
  if (!stage_.empty()) drawing.heading = stage_ + " · " + drawing.heading;
  drawing.notices = drawing_.notices;
  drawing.problem = drawing_.problem;
  return drawing;
}

std::optional<Drawing> GamePublisher::publish(GameInPlay& game, const Outlook& outlook, double now_s) {
  while (!notices_.empty() && notices_.front().until_s <= now_s) notices_.pop_front();
  std::vector<std::string> notices;
  if (!outlook.warning.empty()) notices.push_back("⚠ " + outlook.warning);
  for (const Notice& notice : notices_) notices.push_back(notice.text);

  const bool changed = game_changed_ || notices != drawing_.notices || outlook.problem != drawing_.problem;
  if (!changed && now_s < next_state_s_) {
    // One at a time, so that the next frame is not kept waiting.
    drawing_is_behind_ = game.look_ahead() || drawing_is_behind_;
    return std::nullopt;
  }
  if (changed) ++revision_;
  if (game_changed_ || drawing_is_behind_) drawing_ = drawing_for(game, {});
  if (game_changed_) game_json_ = game.public_json();
  game_changed_ = drawing_is_behind_ = false;
  drawing_.invitation = invitation_;
  drawing_.notices = std::move(notices);
  drawing_.problem = outlook.problem;
  next_state_s_ = now_s + kHeartbeatS;
  socket_.publish_state(JsonObject()
                            .json("frame", std::to_string(outlook.frame))
                            .number("time_s", outlook.time_s)
                            .members_of(game_json_)
                            .json("unread", unread_)
                            .json("draw", drawing_json(drawing_))
                            .dump());
  return drawing_;
}

}  // namespace vedette
