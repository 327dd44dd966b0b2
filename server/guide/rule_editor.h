#pragma once

#include "files/json_value.h"
#include "server/guide/game_folder.h"
#include "server/http/route.h"

namespace vedette {

/// What the guide does with rule files. docs/reference/http.md describes the requests. Everything here throws
/// InputError.
class RuleEditor {
 public:
  explicit RuleEditor(GameFolder& folder) : folder_(folder) {}

  /// The shipped sets, and then the folder's.
  Json list_json() const;
  /// The files that make up one of those.
  WebReply open(const WebRequest& request) const;
  /// A worked example under a file that is not yet saved, or the place of its first mistake.
  WebReply try_out(const WebRequest& request) const;
  WebReply save(const WebRequest& request);
  /// A starter set's game.
  static WebReply example_game(const WebRequest& request);

 private:
  /// The text of one of the folder's rule files; empty for any other name.
  std::string own_text(const std::string& id) const;

  GameFolder& folder_;
};

}  // namespace vedette
