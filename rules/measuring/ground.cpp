#include "rules/measuring/ground.h"

#include <boost/container/small_vector.hpp>
#include <fmt/format.h>

namespace vedette {
namespace {

bool is_crossing(const Piece& piece) { return piece.going == Going::kBridge || piece.going == Going::kFord; }

/// A piece of terrain, and the parts of the path in it.
struct PieceCrossed {
  const Piece* piece = nullptr;
  std::vector<Stretch> stretches;
};

/// Cuts out of `stretches` all that lies in `hole`.
void cut_out(std::vector<Stretch>& stretches, const Stretch& hole) {
  std::vector<Stretch> left;
  for (const Stretch& stretch : stretches) {
    if (!within(hole.from_mm, stretch.from_mm))
      left.push_back({stretch.from_mm, std::min(stretch.to_mm, hole.from_mm)});
    if (!within(stretch.to_mm, hole.to_mm))
      left.push_back({std::max(stretch.from_mm, hole.to_mm), stretch.to_mm});
  }
  stretches = std::move(left);
}

std::vector<PieceCrossed> pieces_met(const Field& field, std::span<const std::size_t> bodies,
                                     const Ray& path) {
  std::vector<PieceCrossed> met;
  for (const std::size_t index : bodies) {
    const Body& body = field.body(index);
    if (body.piece == nullptr || body.piece->going == Going::kOpen || !path.passes_near(body.bounds, 0) ||
        !meets(path, body.shape))
      continue;
    met.push_back({body.piece, stretches_in(path, body.shape)});
  }
  for (const PieceCrossed& crossing : met) {
    if (!is_crossing(*crossing.piece)) continue;
    for (PieceCrossed& under : met) {
      if (is_crossing(*under.piece)) continue;
      for (const Stretch& span : crossing.stretches) cut_out(under.stretches, span);
    }
  }
  std::erase_if(met, [](const PieceCrossed& each) { return each.stretches.empty(); });
  return met;
}

struct SlowStretch : Stretch {
  double speed = 1;
};

/// Where pieces overlap, only the slowest counts.
double extra_length_mm(const std::vector<SlowStretch>& slow) {
  boost::container::small_vector<double, 16> cuts;
  for (const SlowStretch& stretch : slow) cuts.insert(cuts.end(), {stretch.from_mm, stretch.to_mm});
  std::sort(cuts.begin(), cuts.end());
  double extra_mm = 0;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    double speed = 1;
    for (const SlowStretch& stretch : slow) {
      if (stretch.from_mm <= cuts[i - 1] && cuts[i] <= stretch.to_mm) speed = std::min(speed, stretch.speed);
    }
    extra_mm += (cuts[i] - cuts[i - 1]) * (1 / speed - 1);
  }
  return extra_mm;
}

}  // namespace

GroundCost ground_cost(const Field& field, std::span<const std::size_t> bodies, const Profile& mover,
                       const Ray& path, Reasons* why) {
  GroundCost sum;
  std::vector<SlowStretch> slow;
  for (const auto& [piece, stretches] : pieces_met(field, bodies, path)) {
    sum.bad_going = sum.bad_going || is_bad_going(piece->going);
    const GoingRule* rule = mover.going[static_cast<std::size_t>(piece->going)];
    if (rule == nullptr) continue;
    sum.closed = sum.closed || rule->cost.closed;
    sum.extra_mm += rule->cost.cost_mm;
    sum.whole_move = std::min(sum.whole_move, rule->cost.whole_move);
    for (const Stretch& stretch : stretches) {
      if (rule->cost.speed < 1) slow.push_back({stretch, rule->cost.speed});
    }
    if (why != nullptr)
      why->push_back(
          fmt::format("{}: {}", piece->terrain->name, rule->reason(rule->effect_text(field.rules()))));
  }
  sum.extra_mm += extra_length_mm(slow);
  return sum;
}

}  // namespace vedette
