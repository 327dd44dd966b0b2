#include "vision/fit/follow.h"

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
  usual_noise_ = fit.noise;
  usual_in_view_ = fit.in_view;
}

void FollowedMarker::expect_at(const Warp& warp, Vec2 lean_px) {
  fit_.warp = warp;
  lean_px_ = lean_px;
  usual_in_view_ = 0;
}

bool FollowedMarker::looks_as_before(const MarkerFit& fit) const {
  return fit.noise < 1.3F * usual_noise_ + 0.01F && fit.in_view > usual_in_view_ - 0.05F;
}

bool FollowedMarker::follow(const FramePyramid& pyramid, const CodeReader& reader, bool reread) {
  if (usual_in_view_ > 0 && !reread) {
    PatternFitter fitter(pyramid, reader.side(), fit_, {});
    if (fitter.follow_code(reader.code(id_, 0)) && looks_as_before(fitter.fit())) {
      fit_ = fitter.fit();
      return true;
    }
  }
  const std::optional<Reading> reading = reader.read(pyramid, fit_.warp, lean_px_, {});
  // A marker that has not been seen yet has no look of its own to be held to.
  const Appearance* before = fit_.in_view > 0 ? &fit_.look : nullptr;
  if (const Hypothesis* hypothesis = reading ? still_plausible(*reading, id_, before) : nullptr) {
    settle(reader.fit_as(pyramid, *reading, *hypothesis));
    return true;
  }
  usual_in_view_ = 0;
  return false;
}

}  // namespace vedette
