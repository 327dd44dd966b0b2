#include "vision/fit/follow.h"

#include "vision/detection/outlines.h"

namespace vedette {
namespace {

/// Since the marker was here before, it needs only to be as likely as anything else, near enough.
const Hypothesis* still_plausible(const Reading& reading, int id, const Appearance* before) {
  constexpr float kBenefitOfDoubt = -3;
  constexpr float kLeastLikeness = 2.05F;
  constexpr float kPlainlyNotBlank = -10;
  if ((before ? reading.likeness_to(*before) : reading.likeness) < kLeastLikeness ||
      reading.log_blank > kPlainlyNotBlank)
    return nullptr;
  for (const Hypothesis& hypothesis : reading.hypotheses()) {
    const bool likely =
        hypothesis.log_likelihood > kBenefitOfDoubt && hypothesis.log_likelihood > reading.log_any_pattern;
    if (hypothesis.id == id && hypothesis.turns == 0 && likely) return &hypothesis;
  }
  return nullptr;
}

}  // namespace

FollowedMarker::FollowedMarker(int id, const MarkerFit& fit, Vec2 lean_px) : id_(id), lean_px_(lean_px) {
  settle(fit);
}

void FollowedMarker::settle(const MarkerFit& fit) {
  fit_ = fit;
  shaped_at_px_ = fit.warp.centre_px;
  usual_noise_ = fit.noise;
  usual_in_view_ = fit.in_view;
}

void FollowedMarker::expect_at(const Warp& warp, Vec2 lean_px) {
  fit_.warp = warp;
  lean_px_ = lean_px;
  usual_in_view_ = 0;
  missed_ = false;
}

void FollowedMarker::shift(Vec2 step_px) {
  fit_.warp.centre_px = fit_.warp.centre_px + step_px;
  shaped_at_px_ = shaped_at_px_ + step_px;
}

bool FollowedMarker::looks_as_before(const MarkerFit& fit) const {
  // One that looks much better was misled when it was read, and its shape may be wrong.
  return fit.noise < 1.3F * usual_noise_ + 0.01F && fit.noise > 0.65F * usual_noise_ - 0.005F &&
         fit.in_view > usual_in_view_ - 0.05F;
}

bool FollowedMarker::follow_pattern(const FramePyramid& pyramid, const CodeReader& reader) {
  constexpr double kSamePlaceCells = 0.3;
  PatternFitter fitter(pyramid, reader.side(), fit_, {});
  if (!fitter.follow_code(reader.code(id_, 0)) || !looks_as_before(fitter.fit())) return false;
  // Somewhere else it may lean another way, and following leaves its shape as it was.
  if (length(fit_.warp.to_cells(fitter.fit().warp.centre_px - shaped_at_px_)) > kSamePlaceCells) return false;
  fit_ = fitter.fit();
  return true;
}

bool FollowedMarker::read_pattern(const FramePyramid& pyramid, const CodeReader& reader, bool closely) {
  const std::optional<Reading> reading =
      closely ? reader.read_closely(pyramid, {&fit_.warp, 1}, lean_px_, fit_.look, true)
              : reader.read(pyramid, fit_.warp, lean_px_, {});
  // A marker whose pattern has not been fitted yet has no look of its own to be held to.
  const Appearance* before = fit_.in_view > 0 && !fit_.by_outline ? &fit_.look : nullptr;
  const Hypothesis* hypothesis = reading ? still_plausible(*reading, id_, before) : nullptr;
  if (hypothesis != nullptr) settle(reader.fit_as(pyramid, *reading, *hypothesis));
  return hypothesis != nullptr;
}

bool FollowedMarker::read_outline(const FramePyramid& pyramid, const CodeReader& reader) {
  const double half = (reader.side() + 2) / 2.0;
  const Warp& warp = fit_.warp;
  const Quad outline{warp.at(-half, -half), warp.at(half, -half), warp.at(half, half), warp.at(-half, half)};
  const std::optional<Reading> reading =
      could_be_square(outline, pyramid.size()) ? reader.read_outline(pyramid, outline) : std::nullopt;
  if (!reading || reading->list[0].id != id_) return false;
  settle(reading->fit);
  return true;
}

bool FollowedMarker::follow(const FramePyramid& pyramid, const CodeReader& reader, bool reread) {
  // The slower ways are not tried in every frame for a marker that is hidden.
  const bool is_fresh = !missed_ || reread;
  if (fit_.by_outline) {
    missed_ = !((is_fresh && read_outline(pyramid, reader)) || read_pattern(pyramid, reader, false));
  } else {
    missed_ = !((usual_in_view_ > 0 && !reread && follow_pattern(pyramid, reader)) ||
                read_pattern(pyramid, reader, false) ||
                (is_fresh && ((fit_.in_view > 0 && read_pattern(pyramid, reader, true)) ||
                              read_outline(pyramid, reader))));
  }
  if (missed_) usual_in_view_ = 0;
  return !missed_;
}

}  // namespace vedette
