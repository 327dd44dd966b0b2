#pragma once

#include "files/json_value.h"
#include "server/guide/game_folder.h"
#include "server/http/route.h"

namespace vedette {

/// A game file as the guide has just read or written it.
struct OpenedGame {
  std::string file;
  std::string text;
  Scenario scenario;
  std::vector<std::string> remarks;
  std::vector<int> to_print;  ///< Markers that have just been given out.
};

/// Carries out the guide's requests about the game files of a folder, which name one by `file`. A change
/// gives the `version` that it was made to. Everything here throws InputError.
class GameEditor {
 public:
  explicit GameEditor(const std::filesystem::path& folder) : folder_(folder) {}

  GameFolder& folder() { return folder_; }

  OpenedGame open(const std::string& file) const;
  /// Gives markers to whatever in the body has none, and saves it; with no `file`, as a new game.
  OpenedGame save(const WebRequest& request);
  /// Adds the roster or the army file in the body, as `side`.
  OpenedGame import_army(const WebRequest& request);
  /// A file with this text and no recording, which is saved unless it is there already.
  OpenedGame unplayed_copy(const std::string& text);

  WebReply army_file(const WebRequest& request) const;
  WebReply marker_sheets(const WebRequest& request) const;
  /// What units may be, under the "rules" and "supplements" in the body.
  WebReply words(const WebRequest& request) const;

 private:
  std::string text_to_change(const WebRequest& request) const;

  GameFolder folder_;
};

/// The members of a reply that tell the guide of a game.
Json opened_game_json(const OpenedGame& game);

}  // namespace vedette
