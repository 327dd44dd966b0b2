#include "tracker/camera_creep.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include "calibration/table_calibration.h"

namespace vedette {
namespace {

constexpr int kCreepTerms = kFocal + 1;
/// How far each term may go from one frame to the next. Mounts turn more readily than they shift.
constexpr std::array<double, kCreepTerms> kCreepSigmas{0.01, 0.01, 0.01, 3, 3, 3, 0.001};

double miss_mm(const Camera& camera, const FixedPoint& tie) {
  return distance(camera.project(tie.point_mm), tie.seen_px) / tie.px_per_mm;
}

/// One Gauss-Newton step.
Camera stepped(const Camera& camera, std::span<const FixedPoint> ties) {
  constexpr double kNudge = 0.01;
  constexpr double kLeastSigmaPx = 0.03;
  std::array<Camera, kCreepTerms> nudged;
  for (int term = 0; term < kCreepTerms; ++term) {
    CameraChange change{};
    change[term] = kNudge * kCreepSigmas[term];
    nudged[term] = changed(camera, change);
  }
  auto sums = cv::Matx<double, kCreepTerms, kCreepTerms>::eye();
  cv::Vec<double, kCreepTerms> pull;
  for (const FixedPoint& tie : ties) {
    const double per_sigma = 1 / std::hypot(tie.sigma_px, kLeastSigmaPx);
    const Vec2 expected_px = camera.project(tie.point_mm);
    cv::Matx<double, 2, kCreepTerms> by_term;
    for (int term = 0; term < kCreepTerms; ++term) {
      const Vec2 step = (nudged[term].project(tie.point_mm) - expected_px) * (per_sigma / kNudge);
      by_term(0, term) = step.x;
      by_term(1, term) = step.y;
    }
    const Vec2 miss = (tie.seen_px - expected_px) * per_sigma;
    sums += by_term.t() * by_term;
    pull += by_term.t() * cv::Vec2d(miss.x, miss.y);
  }
  const cv::Vec<double, kCreepTerms> solved = sums.solve(pull, cv::DECOMP_CHOLESKY);
  CameraChange change{};
  for (int term = 0; term < kCreepTerms; ++term) change[term] = solved[term] * kCreepSigmas[term];
  return changed(camera, change);
}

}  // namespace

std::optional<Camera> crept_camera(const Camera& camera, std::span<FixedPoint> ties) {
  constexpr std::size_t kFewest = 3;
  constexpr double kLeastCreepMm = 0.05;
  constexpr double kAgreesWithinMm = 0.25;
  const auto is_out = [](const Camera& through, const FixedPoint& tie, double least_mm) {
    return miss_mm(through, tie) > least_mm + 3 * tie.sigma_px / tie.px_per_mm;
  };
  const auto has_crept = [&](std::span<const FixedPoint> some) {
    return 2 * std::ranges::count_if(
                   some, [&](const FixedPoint& tie) { return is_out(camera, tie, kLeastCreepMm); }) >=
           std::ssize(some);
  };
  // Those that were brushed aside, or pushed, are dropped one by one.
  const std::size_t fewest = std::max(kFewest, ties.size() - ties.size() / 4);
  for (; ties.size() >= fewest && has_crept(ties); ties = ties.first(ties.size() - 1)) {
    const Camera crept = stepped(stepped(camera, ties), ties);
    if (std::ranges::none_of(ties,
                             [&](const FixedPoint& tie) { return is_out(crept, tie, kAgreesWithinMm); }))
      return crept;
    std::swap(*std::ranges::max_element(ties, {}, [&](const FixedPoint& tie) { return miss_mm(crept, tie); }),
              ties.back());
  }
  return std::nullopt;
}

}  // namespace vedette
