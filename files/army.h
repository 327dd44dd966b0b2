#pragma once

// Making and changing the files of armies and games: text in, text out. All throw InputError.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/json_node.h"
#include "files/marker_choice.h"
#include "files/roster/choices.h"

namespace vedette {

struct FileEdit {
  std::string text;
  std::vector<std::string> remarks;  ///< Sentences for the user.
  std::vector<int> to_print;         ///< The markers that are new or changed.
  std::vector<int> chosen;           ///< Those whose ids an import has chosen itself.
};

/// The words that a rule set knows. An empty list allows any.
struct RosterWords {
  std::vector<std::string> types, weapons, formations, qualities, troops;
  std::vector<std::string> stats;  ///< The further columns that it reads.
};

/// Which stands of a unit get a marker that have none yet.
enum class Marking { kEveryStand, kEnds, kOne };

struct RosterOptions {
  std::string source = "The roster";  ///< Names it in errors.
  std::string name;  ///< Of the army; if empty, the earlier file's, the sheet's title or `source`.
  std::string side;  ///< If empty, the sheet's, the earlier file's or the army's name.
  RosterWords words;
  std::string earlier;              ///< The army file that this replaces, whose markers are kept; or empty.
  std::vector<std::string> others;  ///< Files of games and armies whose markers are to be avoided.
  RosterChoices choices;
  Marking marking = Marking::kEveryStand;
};

/// Whether a file's bytes are JSON, as an army file's are, and no list that `import_roster` reads.
bool is_army_file(std::string_view bytes);

/// An army file from a spreadsheet, rows pasted from one, or an army builder's list. It refuses where it
/// would have to guess; what it has taken for granted is in the remarks.
FileEdit import_roster(std::string_view bytes, const RosterOptions& options, const DictionaryLoader& load);

/// How `import_roster` reads the same bytes: `RosterReading` in web/guide/roster_reading.ts. It throws only
/// if they are no list at all. Whatever a choice or an edit could cure is its "problem".
Json roster_reading_json(std::string_view bytes, const RosterOptions& options);

/// The same in lines of words, each question with the flag of `army import` that answers it.
std::vector<std::string> roster_reading_lines(std::string_view bytes, const RosterOptions& options);

/// Gives an id to each stand, table marker and token of a game or an army that has none. `others` are files
/// of games and armies whose markers are to be avoided. Here and below, "dictionary" grows if it must.
FileEdit assign_markers(std::string_view game_or_army, std::span<const std::string> others,
                        const DictionaryLoader& load);

/// Gives new ids to just those markers of an army that any of `others` has too.
FileEdit resolve_clashes(std::string_view army, std::span<const std::string> others,
                         const DictionaryLoader& load);

/// An army file of the units that a game file lists on one side.
std::string army_of_side(const JsonNode& game, const std::string& side);

/// The markers that some files of games and armies use between them.
struct MarkersInUse {
  std::string dictionary;  ///< The largest of the first one's family; empty if none has any.
  std::vector<int> ids;

  void add(const JsonNode& file);
  void add(std::span<const std::string> files);
  /// `ids`, and those that are kept for table markers so that any army can go on any table.
  std::vector<int> to_avoid() const;
};

}  // namespace vedette
