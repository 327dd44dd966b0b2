#pragma once

#include <optional>

#include "battle/table/attention.h"
#include "model/drawing.h"
#include "rules/measuring/measurer.h"

namespace vedette {

/// What to draw of a move that is being made. Rings and limits would measure to the enemy too, so they are
/// left out unless `with_rings`.
DrawnMove drawn_move(const Measurer& measurer, const UnitInHand& hand, bool with_rings);

/// The edge of a base, with no more points than a picture needs.
Outline drawn_outline(const Stand& stand, const Pose& pose);

/// The unit in hand without the stands that have been laid aside at the table's edge, or are being brought
/// back to it. Nothing if only such stands have stirred.
std::optional<UnitInHand> without_casualties(const Field& field, UnitInHand hand);

}  // namespace vedette
