#pragma once

#include <map>
#include <memory>

#include "battle/view/measured_view.h"
#include "files/json_value.h"

namespace vedette {

/// Writes one seat's views as JSON, one after another. A move changes few of a large game's pairs, and
/// writing them all would take longer than measuring them.
class ViewWriter {
 public:
  explicit ViewWriter(View view);
  ~ViewWriter();
  ViewWriter(const ViewWriter&) = delete;
  ViewWriter& operator=(const ViewWriter&) = delete;

  /// Says whether the view differs from the last.
  bool update(View view);
  MeasuredView& measured() { return measured_; }

  /// The members of a state that tell of the game: "game", "version", "stands", "play" and
  /// "settings". Others that are added to it stay.
  Json& json() { return *json_; }
  /// Those, and then "pairs", which `read_state_drawing` skips only if they are last.
  std::string text() const;

 private:
  struct WrittenPair {
    Pair pair;
    std::vector<std::string> why;
    std::string text;
  };

  void write();
  void write_pairs();

  MeasuredView measured_;
  std::unique_ptr<Json> json_;
  std::map<std::pair<std::size_t, std::size_t>, WrittenPair> written_;
};

}  // namespace vedette
