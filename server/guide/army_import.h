#pragma once

#include "files/collection/army_update.h"
#include "rules/scenario.h"
#include "server/http/route.h"

namespace vedette {

/// Reads the list or the army file in a request's body. docs/reference/http.md has the request's parameters.
/// Everything here throws InputError.
class ArmyImport {
 public:
  ArmyImport(const WebRequest& request, const Scenario& scenario, Collection& collection);

  /// Puts the army in the collection, and its units in the game, ready for `settle_game`.
  void add_to(Json& game);

  const ArmyUpdate& update() const { return update_; }
  /// How the list is read, with what the player has said of it now or said the last time.
  Json reading_json() const;

 private:
  FileEdit read_list() const;

  const WebRequest& request_;
  Collection& collection_;
  Json said_;  ///< "source", "choices" and "marking".
  RosterOptions options_;
  ArmyUpdate update_;
};

}  // namespace vedette
