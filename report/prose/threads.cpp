#include "report/prose/threads.h"

#include <algorithm>

#include <fmt/format.h>

#include "report/prose/ending.h"
#include "report/prose/fighting.h"
#include "report/prose/headlines.h"
#include "report/prose/sequels.h"

namespace vedette {
namespace {

/// Whether it is told in one short clause, which can share a sentence.
bool is_brief(const Episode& episode) {
  return episode.kind == EpisodeKind::kMove || episode.kind == EpisodeKind::kRally ||
         episode.kind == EpisodeKind::kArrival || episode.kind == EpisodeKind::kLoss ||
         episode.kind == EpisodeKind::kFlight;
}

bool can_share_a_sentence(const std::string& clause) {
  constexpr std::size_t kLongest = 85;
  return clause.size() < kLongest && clause.find(',') == std::string::npos;
}

/// The sentences of a paragraph, as they are added.
class SentenceRun {
 public:
  explicit SentenceRun(Voice& voice) : voice_(voice) {}

  /// `lead` is what comes before its first sentence: "on the left, ". One that `leads_on` to the next episode
  /// begins a sentence.
  void add(const Episode& episode, const std::string& lead, std::vector<std::string> clauses, bool leads_on) {
    if (clauses.empty()) return;
    const bool is_short = is_brief(episode) && clauses.size() == 1 && can_share_a_sentence(clauses[0]);
    if (is_short && !leads_on && open_ != nullptr && lead.empty() && !open_->shares_a_unit_with(episode)) {
      const Battleground& ground = voice_.names.ground();
      const bool are_friends = ground.camp_of_unit(open_->units[0]) == ground.camp_of_unit(episode.units[0]);
      const bool has_and = (sentences_.back() + clauses[0]).find(" and ") != std::string::npos;
      sentences_.back() +=
          (are_friends && !has_and ? ", and " : voice_.say.any({", while ", "; "})) + clauses[0];
      open_ = nullptr;
      return;
    }
    clauses[0].insert(0, lead);
    sentences_.insert(sentences_.end(), clauses.begin(), clauses.end());
    open_ = is_short ? &episode : nullptr;
  }

  void add(std::string words) {
    sentences_.push_back(std::move(words));
    open_ = nullptr;
  }

  std::size_t size() const { return sentences_.size(); }

  std::string take_paragraph() {
    for (std::string& each : sentences_) each = sentence(std::move(each));
    open_ = nullptr;
    return paragraph(std::exchange(sentences_, {}));
  }

 private:
  Voice& voice_;
  std::vector<std::string> sentences_;
  const Episode* open_ = nullptr;  ///< That of the last sentence, if another clause may join it.
};

std::string turning_words(const StoryNames& names, const BattleOutline& battle) {
  const Scenario& scenario = names.story().scenario;
  const int camp = battle.stakes().leader(battle.episodes()).value();
  const int foe = names.story().side_named(scenario.enemy_of(scenario.sides()[camp]));
  const bool is_decided = names.story().end().state.victory.has_value();
  const Blanks blanks{{"was", battle.turning_point()->has_guess() ? "seems to have been" : "was"},
                      {"side", names.side(camp)},
                      {"foe", foe < std::ssize(scenario.sides()) ? names.side(foe) : "the enemy"}};
  if (is_decided && battle.turning_point()->first_turn == names.story().turns.back().number)
    return filled("this {was} the moment that settled it", blanks);
  const int standing = battle.standing_before_turning_point();
  if (standing < 0)
    return filled("until then {foe} had been having the better of it; this {was} the turning point", blanks);
  if (standing == 0)
    return filled("until then there had been little between the two sides; this {was} the turning point",
                  blanks);
  return filled(is_decided ? "{side} already had the edge, but this {was} the moment that decided the game"
                           : "{side} already had the edge, and this {was} their biggest success",
                blanks);
}

}  // namespace

std::string ThreadTeller::heading(const ChapterOutline& chapter) {
  const Episode* chief = nullptr;
  const auto rank = [&](const Episode& each) {
    return std::pair(battle_.has_turning_point(each), battle_.stakes().weight(each));
  };
  for (const FieldThread& thread : chapter.threads) {
    for (const Episode& episode : thread.episodes) {
      if (episode.kind != EpisodeKind::kOwnWords && (chief == nullptr || rank(episode) > rank(*chief)))
        chief = &episode;
    }
  }
  if (chief == nullptr)
    return chapter.threads.empty()   ? "A lull"
           : chapter.first_turn == 1 ? "The opening moves"
                                     : "The battle goes on";
  const bool is_approach =
      chapter.first_turn == 1 && chapter.last_turn > 1 && battle_.stakes().weight(*chief) < 3;
  return is_approach ? "The opening moves" : heading_of_episode(voice_, *chief);
}

/// Where a thread is: at the landmark where it begins, if that has been fought over before, or else on its
/// wing.
std::string ThreadTeller::scene_of(const FieldThread& thread, const FieldThread* last, bool is_dated) {
  const Episode& first = thread.episodes.front();
  const Battleground& ground = battle_.ground();
  const bool is_plain = last == nullptr || is_dated;
  if (!ground.has_wings() || thread.part == FieldPart::kRear || first.kind == EpisodeKind::kOwnWords)
    return "";
  if (thread.part == FieldPart::kPrizes)
    return is_plain ? "" : voice_.say.any({"meanwhile ", "all this while ", "in the meantime "});
  const int wing = static_cast<int>(thread.part);
  const Terrain* landmark =
      first.kind == EpisodeKind::kMelee && first.place_mm ? ground.landmark_at(*first.place_mm) : nullptr;
  if (landmark != nullptr && fought_over_.contains(landmark))
    return "back" + voice_.new_place(first.place_mm) + ", ";
  // Once a chapter has said whose left and right it means, it need not again.
  const bool is_known = wings_told_.contains(-1) || wings_told_.contains(1);
  const Blanks blanks{{"wing", !is_known || wing == 0 ? voice_.names.wing(wing)
                               : wing < 0             ? "on the left"
                                                      : "on the right"}};
  if (!wings_told_.insert(wing).second) return filled("back {wing}, ", blanks);
  if (is_plain || wing == 0) return filled("{wing}, ", blanks);
  if (is_known && static_cast<int>(last->part) == -wing)
    return voice_.say.any({"on the other flank, ", "over {wing}, "}, blanks);
  return voice_.say.any({"over {wing}, ", "{wing}, ", "out {wing}, "}, blanks);
}

std::vector<std::string> ThreadTeller::tell_thread(const ChapterOutline& chapter, const FieldThread& thread) {
  constexpr std::size_t kSentencesToAParagraph = 6;
  std::vector<std::string> paragraphs;
  SentenceRun run(voice_);
  voice_.last_place = nullptr;
  int last_dated = chapter.first_turn;
  for (const Episode& episode : thread.episodes) {
    const bool is_first = &episode == &thread.episodes.front();
    const bool is_last = &episode == &thread.episodes.back();
    const bool is_fresh = is_first || !episode.shares_a_unit_with(*(&episode - 1));
    if (run.size() >= kSentencesToAParagraph && is_fresh && !is_last)
      paragraphs.push_back(run.take_paragraph());
    if (is_fresh) voice_.topic.clear();

    const bool is_dated = episode.first_turn == episode.last_turn && episode.first_turn > last_dated &&
                          episode.kind != EpisodeKind::kOwnWords && episode.kind != EpisodeKind::kMove;
    std::string lead =
        is_first ? scene_of(thread, &thread == &chapter.threads.front() ? nullptr : &thread - 1, is_dated)
                 : "";
    if (is_dated) {
      const bool is_next = !is_first && (&episode - 1)->first_turn == last_dated &&
                           (&episode - 1)->last_turn == last_dated && episode.first_turn == last_dated + 1;
      lead = is_next ? voice_.say.any({"next turn ", "a turn later "})
                     : fmt::format("in turn {}{} {}", episode.first_turn, lead.empty() ? "" : ",", lead);
      last_dated = episode.first_turn;
    }
    voice_.has_lead = !lead.empty();
    run.add(episode, lead, tell_episode(voice_, episode),
            !is_last && episode.shares_a_unit_with(*(&episode + 1)));
    if (battle_.has_turning_point(episode)) run.add(turning_words(voice_.names, battle_));
  }
  paragraphs.push_back(run.take_paragraph());
  return paragraphs;
}

/// The units that were lost or routed in the episodes for which there was no room.
std::string ThreadTeller::tell_untold(const ChapterOutline& chapter) {
  std::array<std::vector<std::size_t>, 2> ruined;
  bool has_guess = false;
  for (const Episode& episode : chapter.untold) {
    for (const Sequel& sequel : episode.sequels) {
      std::vector<std::size_t>& units = ruined.at(is_final(sequel.fate) ? 1 : 0);
      if (sequel.fate < Fate::kRouted || std::ranges::count(units, sequel.unit) > 0) continue;
      units.push_back(sequel.unit);
      has_guess = has_guess || sequel.is_guess;
    }
  }
  std::erase_if(ruined[0], [&](std::size_t unit) { return std::ranges::count(ruined[1], unit) > 0; });
  std::vector<std::string> clauses;
  if (!ruined[0].empty()) clauses.push_back(voice_.names.units(ruined[0]) + " routed");
  if (!ruined[1].empty())
    clauses.push_back(voice_.names.units(ruined[1]) + " " + voice_.names.was(ruined[1]) + " lost");
  if (clauses.empty()) return "";
  return sentence(voice_.say.any({"in the rest of the fighting", "besides all this", "along the way",
                                  "in other fighting"}) +
                  (has_guess ? ", it seems, " : " ") + fmt::format("{}", fmt::join(clauses, ", and ")));
}

std::vector<std::string> ThreadTeller::paragraphs(const ChapterOutline& chapter) {
  constexpr std::size_t kShortParagraph = 130;
  voice_.names.forget_units();
  wings_told_.clear();
  std::vector<std::string> told;
  for (const FieldThread& thread : chapter.threads)
    std::ranges::move(tell_thread(chapter, thread), std::back_inserter(told));
  told.push_back(tell_untold(chapter));
  std::vector<std::string> paragraphs;
  for (const std::string& each : told) {
    if (each.empty()) continue;
    const bool runs_on = !paragraphs.empty() &&
                         paragraphs.back().size() + each.size() < 3 * kShortParagraph &&
                         std::min(paragraphs.back().size(), each.size()) < kShortParagraph;
    if (runs_on) paragraphs.back() += " " + each;
    if (!runs_on) paragraphs.push_back(each);
  }
  for (const FieldThread& thread : chapter.threads) {
    for (const Episode& episode : thread.episodes) {
      if (episode.kind == EpisodeKind::kMelee && episode.place_mm)
        fought_over_.insert(battle_.ground().landmark_at(*episode.place_mm));
    }
  }
  const Story& story = battle_.ground().story();
  if (paragraphs.empty() && is_still_going(story) && chapter.first_turn == story.turns.back().number)
    return {"The turn has only just begun."};
  if (paragraphs.empty())
    paragraphs.push_back(
        voice_.say.any({"Nothing of note happened.", "Neither side did anything to speak of."}));
  return paragraphs;
}

}  // namespace vedette
