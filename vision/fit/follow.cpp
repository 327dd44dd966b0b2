#include "vision/fit/follow.h"

namespace vedette {
namespace {

/// Since the marker was here before, it needs only to be as likely as anything else, near enough.
const Hypothesis* still_plausible(const Reading& reading, int id) {
  constexpr float kBenefitOfDoubt = -3;
  constexpr float kPlainlyNotBlank = -10;
  if (reading.likeness() < 2.0 || reading.log_blank > kPlainlyNotBlank) return nullptr;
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

bool FollowedMarker::follow(const FramePyramid& pyramid, const CodeReader& reader, const FitOptions& options,
                            bool reread) {
  const bool in_sight = usual_in_view_ > 0;
  std::optional<MarkerFit> unchanged;
  if (in_sight) {
    PatternFitter fitter(pyramid, reader.side(), fit_, options);
    fitter.follow_exposure();
    if (fitter.fit_code(reader.code(id_, 0), 4, 3) && fitter.fit().noise < 1.3F * usual_noise_ + 0.01F &&
        fitter.fit().in_view > usual_in_view_ - 0.05F) {
      unchanged = fitter.fit();
    }
  }
  if (unchanged && !reread) {
    fit_ = *unchanged;
    return true;
  }

  const std::optional<Reading> reading = reader.read(pyramid, fit_.warp, lean_px_, options);
  if (const Hypothesis* hypothesis = reading ? still_plausible(*reading, id_) : nullptr) {
    settle(unchanged ? *unchanged : reader.fit_as(pyramid, *reading, *hypothesis, options));
    return true;
  }
  usual_in_view_ = 0;
  return false;
}

}  // namespace vedette
