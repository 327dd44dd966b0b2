#pragma once

#include "files/collection/collection.h"
#include "server/guide/edit_history.h"
#include "server/guide/game_folder.h"

namespace vedette {

/// The player's collection as a folder holds it now. Everything here throws InputError.
class StoredCollection : public Collection {
 public:
  explicit StoredCollection(GameFolder& folder);

  /// Writes the record of prints, and then each file whose part has changed. Returns those files.
  std::vector<FileChange> save();

  bool is_put_away(const std::string& file) const;
  void set_put_away(const std::string& file, bool is_away);

  /// For the pages: each army with its units and what it has yet to print.
  Json armies_json();

 private:
  GameFolder& folder_;
  std::map<std::string, Json> stored_;
};

}  // namespace vedette
