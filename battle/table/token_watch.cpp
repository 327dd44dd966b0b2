#include "battle/table/token_watch.h"

#include <algorithm>

#include "model/stand_list.h"

namespace vedette {
namespace {

constexpr double kCardStillWithinMm = 3;
constexpr double kCardAtRestS = 0.5;
/// A sleeve the colour of the cloth can make a token seem gone for a moment.
constexpr double kCardGoneS = 1;
/// A pointer is kept under a hand for this long.
constexpr double kHiddenS = 4;
/// A token that is found this soon was on the table before the game began.
constexpr double kOpeningS = 1;
/// A token that is slid into place with a pause on the way begins one turn.
constexpr double kShortestTurnS = 2;

/// A token that comes to rest nearer than this to where it lay was only nudged.
double nudge_mm(TokenKind kind) { return kind == TokenKind::kPointer ? 6 : 50; }

}  // namespace

bool TokenWatch::Card::see(const StandPose& now, double time_s, bool at_once) {
  pose = now.pose;
  seen_s = time_s;
  gone_s.reset();
  if (!anchor || distance(anchor->position_mm, pose.position_mm) > kCardStillWithinMm) {
    anchor = pose;
    stirred_s = time_s;
  }
  if (!at_once && time_s - stirred_s < kCardAtRestS) return false;
  const bool put_down = !lying || distance(lying->position_mm, pose.position_mm) > nudge_mm(token.kind);
  if (put_down) put_down_s = time_s;
  // Nudges do not add up to a new turn.
  if (put_down || token.kind == TokenKind::kNextTurn) lying = pose;
  return put_down;
}

void TokenWatch::Card::miss(double time_s, bool surely_taken) {
  if (!gone_s) gone_s = time_s;
  anchor.reset();
  if (surely_taken || time_s - *gone_s >= kCardGoneS) lying.reset();
}

TokenWatch::TokenWatch(const Game& game) : table_mm_{game.table.width_mm, game.table.depth_mm} {
  for (const Token& token : game.tokens) cards_.push_back({token});
}

TokenNews TokenWatch::see(const PoseFrame& poses) {
  const double time_s = poses.time_s;
  const bool first_frame = !first_s_;
  if (first_frame) first_s_ = time_s;
  TokenNews news;
  std::vector<std::pair<double, LaidPointer>> pointers;
  for (Card& card : cards_) {
    const int marker = card.token.card.marker;
    const StandPose* now = find_stand(poses.tokens, marker);
    const bool lifted = find_stand(poses.lifted, marker) != nullptr;
    const Vec2 at = now != nullptr ? now->pose.position_mm : Vec2{-1, -1};
    const bool on_table = at.x >= 0 && at.y >= 0 && at.x <= table_mm_.x && at.y <= table_mm_.y;
    bool put_down = false;
    if (!on_table || lifted || now->state == StandState::kLost) {
      card.miss(time_s, lifted || poses.is_photograph);
    } else if (now->state == StandState::kSeen) {
      put_down = card.see(*now, time_s, poses.is_photograph);
    } else {
      // Time under a hand is neither time away nor time at rest.
      card.gone_s.reset();
      card.stirred_s = time_s;
    }

    if (card.token.kind == TokenKind::kPointer) {
      if (!card.anchor || time_s - card.seen_s > kHiddenS) continue;
      const bool at_rest =
          card.lying && distance(card.lying->position_mm, card.pose.position_mm) <= nudge_mm(card.token.kind);
      pointers.push_back({at_rest ? card.put_down_s : time_s + 1, {marker, card.pose, at_rest, put_down}});
    } else if (put_down && poses.is_photograph) {
      news.next_turn = news.next_turn || !first_frame;
    } else if (put_down && card.stirred_s - *first_s_ >= kOpeningS) {
      news.next_turn = news.next_turn || !turned_s_ || time_s - *turned_s_ >= kShortestTurnS;
      turned_s_ = time_s;
    }
  }
  std::stable_sort(pointers.begin(), pointers.end(),
                   [](const auto& one, const auto& other) { return one.first < other.first; });
  for (const auto& pointer : pointers) news.pointers.push_back(pointer.second);
  return news;
}

}  // namespace vedette
