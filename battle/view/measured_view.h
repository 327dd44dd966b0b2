#pragma once

#include <map>

#include "battle/view/view.h"
#include "model/drawing.h"
#include "rules/measuring/measurer.h"
#include "rules/play/odds.h"

namespace vedette {

/// Measures and draws one seat's views, one after another, working out afresh only what has changed. It needs
/// no battle, so it may have a thread of its own.
class MeasuredView {
 public:
  explicit MeasuredView(View view);

  /// Says whether the view differs from the last.
  bool update(View view);

  const View& view() const { return view_; }
  const Measurer& measurer() const { return measurer_; }
  /// Those that the seat may be told of.
  std::vector<const Pair*> pairs() const;

  /// A `focus` takes the place of the table's own, in this drawing only.
  Drawing drawing(const std::string& focus = "");
  /// Works out one more unit's prospect for later drawings. Returns false if there was none left to do.
  bool look_ahead();

  /// Throws InputError for what the seat may not be told.
  Odds odds(const Question& question) const;

 private:
  View view_;
  Measurer measurer_;
  std::map<std::size_t, Prospect> prospects_;  ///< Those looked ahead to, by unit, until anything changes.
  std::optional<std::pair<std::size_t, Prospect>> focus_;  ///< Likewise, of the last drawing's focus.
};

}  // namespace vedette
