#pragma once

// What `calibrate projector` and the overlays say to each other. docs/reference/protocol.md describes the
// messages.

#include <optional>
#include <string>
#include <string_view>

#include "files/json_value.h"
#include "model/drawing.h"
#include "model/projector.h"

namespace vedette {

/// Published. The overlay that it names shows the pattern, and every other goes dark.
struct PatternOrder {
  std::string overlay;   ///< If empty, it is for every overlay.
  std::string reply_to;  ///< The endpoint that the calibrator's ROUTER socket is bound to.
  DotPattern pattern;
  bool done = false;                   ///< No more patterns will come.
  std::optional<Projector> projector;  ///< With `done`, the result to keep,
  Drawing table;                       ///< and the table to show it on.
};

/// An overlay's answer, once the order is on show.
struct PatternShown {
  std::string overlay;
  std::string process;  ///< Tells two overlays of one name apart.
  int serial = 0;
  Vec2 picture_px;
  std::string problem;  ///< Why a result could not be kept.
};

/// For `Publisher::publish_pattern`.
Json pattern_order_json(const PatternOrder& order);
std::string pattern_shown_json(const PatternShown& shown);
/// These throw InputError if the message is not one.
PatternOrder read_pattern_order(std::string_view message);
PatternShown read_pattern_shown(std::string_view message);

/// Where an overlay answers. A calibrator does not know by what address others reach it, so a TCP port is
/// taken to be on the computer that the overlay is `following`. Empty if the two are not of one kind.
std::string reply_endpoint(const PatternOrder& order, const std::string& following);

}  // namespace vedette
