#include "server/game/game_pages.h"

#include <algorithm>

#include "files/json_build.h"
#include "platform/clock.h"
#include "server/game/game_routes.h"
#include "server/http/qr_code.h"
#include "store/wall_clock.h"

namespace vedette {

GamePages::GamePages(Site& site, RunningGame& game, bool can_end, std::shared_ptr<FrameRoute> frames)
    : site_(site),
      game_(game),
      routes_(std::make_shared<GameRoutes>(site, game, can_end, std::move(frames))) {
  site.table().set(game.battle().scenario().game());
  site.table().set(std::vector<CameraPicture>());
  site.moments().follow(game.battle().scenario(), game.recording());
  if (!game.recording().empty()) site.keys().keep_in(game.recording().string() + ".keys");
  voidings_ = site.keys().voidings();
  site.offer(routes_->routes());
}

GamePages::~GamePages() {
  routes_->tasks().close();
  site_.keys().end_game();
}

void GamePages::keep_moment(const CameraReport& report) {
  if (!report.frame || report.pictures.empty()) return;
  const CameraList choices = site_.cameras().list();
  TableMoment moment{
      .utc_s = utc_now_s(), .stands = report.frame->poses.stands, .problem = report.frame->problem};
  // Both lists are in one order, but a silent camera has no picture.
  auto status = report.cameras.begin();
  for (const CameraPicture& picture : report.pictures) {
    status = std::ranges::find(status, report.cameras.end(), picture.calibration, &CameraStatus::calibration);
    if (status == report.cameras.end()) return;  // It has been solved again meanwhile.
    const auto listed = std::ranges::find(choices, status->name, &CameraChoice::name);
    const CameraChoice choice = listed != choices.end() ? *listed : CameraChoice();
    moment.pictures.push_back({status->name, picture.frame, choice.lens, choice.height_mm,
                               picture.calibration, status->sees_table()});
    ++status;
  }
  site_.moments().add(Watching::kGame, std::move(moment));
}

void GamePages::serve() {
  // However many pages ask, the table gets its turn.
  constexpr double kLongestS = 0.01;
  const double until_s = steady_now_s() + kLongestS;
  while (routes_->tasks().do_one() && steady_now_s() < until_s) continue;
  if (std::exchange(revision_, game_.battle().revision()) != game_.battle().revision())
    site_.table().note_change();
  if (!invitation_.rows.empty() && !site_.projector().json()["windows"].empty())
    site_.moments().note_code_on_table(utc_now_s());
}

Invitation GamePages::invitation() {
  const BattleLog& log = game_.battle().log();
  // Whoever voids the keys wants to hand the new ones out himself.
  if (std::exchange(voidings_, site_.keys().voidings()) != site_.keys().voidings()) invitation_ = {};
  if (!invited_at_) {
    const std::string link = site_.invitation({});
    if (link.empty()) return {};
    invitation_ = {qr_rows(link), "Scan to watch on a phone"};
    invited_at_ = log.size();
  }
  for (std::size_t& place = *invited_at_; place < log.size(); ++place) {
    if (log[place].command && !log[place].is_secret && log[place].undoes.empty()) invitation_ = {};
  }
  return invitation_;
}

Drawing GamePages::with_key(Drawing drawing) {
  if (!drawing.invitation.rows.empty())
    drawing.invitation = {qr_rows(site_.invitation({Role::kPlayers})), "Scan to play from a phone"};
  return drawing;
}

}  // namespace vedette
