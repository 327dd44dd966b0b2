#pragma once

#include <string>
#include <vector>

#include "report/story/story.h"

namespace vedette {

/// One of the battle's main fights, which earns a close-up.
struct MainFight {
  int turn = 0;
  std::vector<std::size_t> units;  ///< Their places among the game's.
  std::string caption;
};

/// One turn, or several quiet ones.
struct Chapter {
  std::string label;    ///< "Turn 3".
  std::string heading;  ///< "The charge of the Grenadiers".
  std::string name;     ///< For files and links: "turn-3".
  std::vector<std::string> paragraphs;
  std::vector<std::string> notes;  ///< The players' own.
  int first_turn = 0;
  int last_turn = 0;
  std::vector<MainFight> fights;
};

/// The words of a report, as plain text, with the players' in place of Vedette's where they gave any.
struct Account {
  std::string title;
  std::string byline;
  std::string result;  ///< Empty if nobody won by the rules.
  std::vector<std::string> introduction;
  std::vector<Chapter> chapters;  ///< In order. Each of the story's turns is in one.
  std::vector<std::string> conclusion;
  std::string luck;  ///< Empty if no dice were entered.

  const Chapter& chapter_of(int turn) const;
};

enum class Telling {
  kFull,
  kShort,  ///< It fits one forum post.
};

/// The players' title, on one line, or else the game's name.
std::string title_of(const Game& game, const Amendments& amendments);

Account write_account(const Story& story, Telling telling = Telling::kFull);

/// What to print under a photograph. It may be empty.
std::string caption_of(const RecordedPhotograph& photograph, const Turn& turn);

}  // namespace vedette
