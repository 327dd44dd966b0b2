#include "report/story/corrected_guess.h"

#include <set>

#include <fmt/format.h>

#include "battle/table/turn_facts.h"
#include "report/story/corrected_log.h"

namespace vedette {

bool correct_guess(const Amendments& amendments, int turn, Command& fact) {
  fact.id = fmt::format("guess-{}/{}/{}/{}", turn, fact.unit, fact_word(fact), fact.target);
  const auto found = amendments.guesses.find(fact.id);
  if (found == amendments.guesses.end()) return true;
  const Amendment& asked = found->second;
  if (asked.hits) fact.hits = asked.hits;
  if (asked.target_hits) fact.target_hits = asked.target_hits;
  if (fact.kind == CommandKind::kMelee && !asked.outcome.empty()) fact.outcome = asked.outcome;
  return !asked.strike;
}

void reword_guesses(Story& story) {
  std::set<std::string> named;
  const auto reword = [&](std::vector<ToldEvent>& events) {
    for (ToldEvent& event : events) {
      if (!is_guessed(event) || !named.insert(event.command).second) continue;
      event.history.is_headline = true;
      const auto found = story.amendments.guesses.find(event.command);
      if (found != story.amendments.guesses.end()) event.history.asked = found->second;
      take_own_words(event);
    }
  };
  for (Turn& turn : story.turns) reword(turn.events);
  reword(story.guesses_left_out);
}

}  // namespace vedette
