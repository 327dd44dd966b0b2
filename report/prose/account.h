#pragma once

#include <string>
#include <vector>

#include "report/story/story.h"

namespace vedette {

struct Chapter {
  std::string label;    ///< "Turn 3".
  std::string heading;  ///< "The charge of the Grenadiers".
  std::string name;     ///< For files and links: "turn-3".
  std::vector<std::string> paragraphs;
  std::vector<std::string> notes;  ///< The players' own.
};

/// The words of a report, as plain text, with the players' in place of Vedette's where they gave any.
struct Account {
  std::string title;
  std::string byline;
  std::string result;  ///< Empty if nobody won by the rules.
  std::vector<std::string> introduction;
  std::vector<Chapter> chapters;  ///< One for each of the story's turns.
  std::vector<std::string> conclusion;
  std::string luck;  ///< Empty if no dice were entered.
};

Account write_account(const Story& story);

/// What to print under a photograph. It may be empty.
std::string caption_of(const RecordedPhotograph& photograph, const Turn& turn);

}  // namespace vedette
