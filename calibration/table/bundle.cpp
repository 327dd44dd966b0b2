#include "calibration/table/bundle.h"

#include <algorithm>

#include <Eigen/Cholesky>
#include <ceres/crs_matrix.h>
#include <ceres/loss_function.h>
#include <ceres/numeric_diff_cost_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include "calibration/table/bundle_costs.h"

namespace vedette {
namespace {

constexpr double kPrinterSigma = 0.001;  // When it is told to print at actual size.
constexpr double kAnchorSigmaMm = 0.15;

using Shared = std::array<double, kSharedTerms>;
using PoseChange = std::array<double, 3>;  // Millimetres, millimetres and degrees.

/// With no marker's place given, the whole table could slide and turn. This holds the loose markers' mean.
class FrameCost : public ceres::CostFunction {
 public:
  explicit FrameCost(std::vector<Vec2> points_mm) : levers_(std::move(points_mm)) {
    set_num_residuals(3);
    mutable_parameter_block_sizes()->assign(levers_.size(), 3);
    Vec2 mean_mm;
    for (const Vec2 point_mm : levers_) mean_mm = mean_mm + point_mm / static_cast<double>(levers_.size());
    for (Vec2& lever : levers_) lever = (lever - mean_mm) / 1000;
  }

  bool Evaluate(const double* const* changes, double* residuals, double** jacobians) const override {
    constexpr double kWeight = 10;
    std::fill_n(residuals, 3, 0);
    for (std::size_t i = 0; i < levers_.size(); ++i) {
      const std::array<Vec2, 3> rows{{{kWeight, 0}, {0, kWeight}, right_of(levers_[i]) * kWeight}};
      for (int row = 0; row < 3; ++row) {
        residuals[row] += dot(rows[row], {changes[i][0], changes[i][1]});
        if (jacobians == nullptr || jacobians[i] == nullptr) continue;
        std::copy_n(PoseChange{rows[row].x, rows[row].y, 0}.begin(), 3, jacobians[i] + 3 * row);
      }
    }
    return true;
  }

 private:
  std::vector<Vec2> levers_;
};

/// Fixes what loose markers leave open. Returns whether anything but the printed size gives the scale.
bool add_survey(ceres::Problem& problem, std::span<const Landmark> landmarks, std::span<PoseChange> changes,
                const std::optional<KnownLength>& known) {
  std::vector<Vec2> points_mm;
  std::vector<double*> loose;
  std::vector<std::size_t> ends;
  int placed = 0;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    if (landmarks[i].kind == Landmark::Kind::kStand) continue;
    if (known && (landmarks[i].id == known->from || landmarks[i].id == known->to)) ends.push_back(i);
    if (landmarks[i].kind != Landmark::Kind::kLooseMarker) {
      ++placed;
      continue;
    }
    points_mm.push_back(landmarks[i].pose.position_mm);
    loose.push_back(changes[i].data());
  }
  if (placed >= 2 || loose.empty()) return true;
  problem.AddResidualBlock(new FrameCost(points_mm), nullptr, loose);
  if (ends.size() < 2) return false;
  const Vec2 step_mm = landmarks[ends[1]].pose.position_mm - landmarks[ends[0]].pose.position_mm;
  problem.AddResidualBlock(new ceres::NumericDiffCostFunction<LengthCost, ceres::CENTRAL, 1, 3, 3>(
                               new LengthCost{step_mm, known->length_mm}),
                           nullptr, changes[ends[0]].data(), changes[ends[1]].data());
  return true;
}

template <int kTerms>
struct PriorCost {
  std::array<double, kTerms> weights;
  std::array<double, kTerms> means;

  bool operator()(const double* terms, double* residuals) const {
    for (int i = 0; i < kTerms; ++i) residuals[i] = (terms[i] - means[i]) * weights[i];
    return true;
  }
};

template <int kTerms>
ceres::CostFunction* prior(const std::array<double, kTerms>& weights,
                           const std::array<double, kTerms>& means = {}) {
  return new ceres::NumericDiffCostFunction<PriorCost<kTerms>, ceres::FORWARD, kTerms, kTerms>(
      new PriorCost<kTerms>{weights, means});
}

PoseChange pose_weights(Landmark::Kind kind, double laying_sigma_mm) {
  // A millimetre across a 50 mm marker is about a degree.
  if (kind == Landmark::Kind::kTableMarker)
    return {1 / laying_sigma_mm, 1 / laying_sigma_mm, 1 / (1.5 * laying_sigma_mm)};
  if (kind == Landmark::Kind::kAnchor) return {1 / kAnchorSigmaMm, 1 / kAnchorSigmaMm, 1};
  return {1e-3, 1e-3, 1e-2};
}

/// A stand that does not fit is not level, or not at the height that was thought, and must not bend the lens.
ceres::LossFunction* sighting_loss(Landmark::Kind kind) {
  if (kind == Landmark::Kind::kStand) return new ceres::CauchyLoss(3);
  return new ceres::HuberLoss(4);
}

ceres::Solver::Summary solve(ceres::Problem& problem) {
  ceres::Solver::Options solving;
  solving.linear_solver_type = ceres::DENSE_SCHUR;
  solving.max_num_iterations = 100;
  solving.function_tolerance = 1e-6;
  // The unknowns differ ten-thousandfold in how well they are seen; damping would freeze the faint ones.
  solving.initial_trust_region_radius = 1e10;
  solving.logging_type = ceres::SILENT;
  ceres::Solver::Summary summary;
  ceres::Solve(solving, &problem, &summary);
  return summary;
}

/// J^T J, with the shared terms first.
Eigen::MatrixXd information(ceres::Problem& problem, const std::vector<double*>& blocks) {
  ceres::Problem::EvaluateOptions options;
  options.parameter_blocks = blocks;
  ceres::CRSMatrix jacobian;
  problem.Evaluate(options, nullptr, nullptr, nullptr, &jacobian);
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(jacobian.num_cols, jacobian.num_cols);
  for (int row = 0; row < jacobian.num_rows; ++row) {
    for (int i = jacobian.rows[row]; i < jacobian.rows[row + 1]; ++i) {
      for (int j = jacobian.rows[row]; j < jacobian.rows[row + 1]; ++j) {
        sums(jacobian.cols[i], jacobian.cols[j]) += jacobian.values[i] * jacobian.values[j];
      }
    }
  }
  return sums;
}

/// The change to the camera that goes with a change to the shared terms.
CameraChange doubt_along(const Shared& one_sigma, const Scaling& scaling, const Shared& shared) {
  constexpr double kStep = 1e-3;
  Shared nudged = shared;
  for (int term = 0; term < kCameraTerms; ++term) nudged[term] += kStep * one_sigma[term];
  const CameraChange solved = scaling.change(shared.data());
  CameraChange doubt = scaling.change(nudged.data());
  for (int term = 0; term < kCameraTerms; ++term) doubt[term] = (doubt[term] - solved[term]) / kStep;
  return doubt;
}

/// Fills in the doubts, and Laplace's share of the evidence. False if the landmarks do not fix the camera.
bool add_uncertainty(const Eigen::MatrixXd& sums, const Scaling& scaling, const Shared& shared,
                     Bundle& bundle) {
  const Eigen::LLT<Eigen::MatrixXd> whole(sums);
  if (whole.info() != Eigen::Success) return false;
  bundle.log_evidence -= whole.matrixLLT().diagonal().array().log().sum();
  const Eigen::MatrixXd covariance =
      whole.solve(Eigen::MatrixXd::Identity(sums.rows(), kCameraTerms)).topRows(kCameraTerms);
  const Eigen::LLT<Eigen::MatrixXd> camera(covariance);
  if (camera.info() != Eigen::Success) return false;
  const Eigen::MatrixXd root = camera.matrixL();
  for (int i = 0; i < kCameraTerms; ++i) {
    if (scaling.sigmas[i] == 0) continue;
    Shared one_sigma{};
    for (int term = 0; term < kCameraTerms; ++term) one_sigma[term] = root(term, i);
    bundle.calibration.doubts.push_back(doubt_along(one_sigma, scaling, shared));
  }
  return true;
}

double focal_in_widths(const Lens& lens) { return lens.fx / std::max(lens.width, lens.height); }

/// With `usual_lens` the focal length is held at the usual one, whatever the landmarks say.
Bundle solve_bundle(const Camera& start, std::span<const Landmark> landmarks, const BundleOptions& options,
                    bool usual_lens) {
  const Scaling scaling{start, options.sigmas, options.hill_sigma};
  Shared shared{};
  std::vector<PoseChange> changes(landmarks.size());
  std::vector<double*> blocks{shared.data()};
  Bundle bundle;

  ceres::Problem problem;
  Shared shared_weights{};
  shared_weights.fill(1);
  bundle.scale_is_printers = !add_survey(problem, landmarks, changes, options.known_length);
  if (bundle.scale_is_printers) shared_weights[kCameraTerms] = kPrintScaleSigma / kPrinterSigma;
  Shared means{};
  if (options.any_lens)
    means[kFocal] = std::log(kUsualFocal / focal_in_widths(start.lens)) / options.sigmas[kFocal];
  if (usual_lens) {
    shared[kFocal] = means[kFocal];
    shared_weights[kFocal] = 1e3;
  }
  problem.AddResidualBlock(prior<kSharedTerms>(shared_weights, means), nullptr, shared.data());
  if (options.camera_height_mm) {
    using Cost = ceres::NumericDiffCostFunction<HeightCost, ceres::CENTRAL, 1, kSharedTerms>;
    problem.AddResidualBlock(new Cost(new HeightCost{&scaling, *options.camera_height_mm}), nullptr,
                             shared.data());
  }
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    blocks.push_back(changes[i].data());
    using Cost = ceres::NumericDiffCostFunction<SightingCost, ceres::CENTRAL, 6, kSharedTerms, 3>;
    problem.AddResidualBlock(new Cost(new SightingCost{&scaling, &landmarks[i]}),
                             sighting_loss(landmarks[i].kind), shared.data(), blocks.back());
    const PoseChange weights = pose_weights(landmarks[i].kind, options.laying_sigma_mm);
    // Apart, so that a marker laid sideways still vouches for its place.
    problem.AddResidualBlock(prior<3>({weights[0], weights[1], 0}), new ceres::CauchyLoss(3), blocks.back());
    problem.AddResidualBlock(prior<3>({0, 0, weights[2]}), new ceres::CauchyLoss(3), blocks.back());
    bundle.log_evidence += std::log(weights[0] * weights[1] * weights[2]);
  }

  const ceres::Solver::Summary summary = solve(problem);

  const Camera camera = changed(start, scaling.change(shared.data()));
  bundle.calibration = {.camera = camera,
                        .print_scale = Scaling::print_scale(shared.data(), Landmark::Kind::kStand)};
  bundle.table_marker_scale = Scaling::print_scale(shared.data(), Landmark::Kind::kTableMarker);
  bundle.log_evidence -= summary.final_cost;
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    const Landmark& landmark = landmarks[i];
    const std::optional<LevelSquare> seen = square_of(camera, landmark.seen, landmark.z_mm);
    bundle.poses.push_back(seen ? seen->pose : moved_by(landmark.pose, changes[i].data()));
    bundle.miss_mm.push_back(distance(bundle.poses.back().position_mm, landmark.pose.position_mm));
  }
  bundle.converged =
      summary.IsSolutionUsable() && add_uncertainty(information(problem, blocks), scaling, shared, bundle);
  if (usual_lens) {
    Shared one_sigma{};
    one_sigma[kFocal] = 1;
    bundle.calibration.doubts.push_back(doubt_along(one_sigma, scaling, shared));
  }
  return bundle;
}

}  // namespace

CameraChange pose_only() { return {1, 1, 1, 2000, 2000, 2000}; }

CameraChange pose_and_any_lens() {
  CameraChange sigmas = pose_only();
  // Focal length, aspect, principal point, k1, k2, p1, p2 and k3.
  const std::array<double, 9> lens{0.35, 0.0001, 0.01, 0.01, 0.25, 0.1, 0.001, 0.001, 0.01};
  std::copy(lens.begin(), lens.end(), sigmas.begin() + kFocal);
  return sigmas;
}

bool is_a_real_lens(const Lens& lens) { return focal_in_widths(lens) > 0.28 && focal_in_widths(lens) < 3.8; }

Bundle adjust_bundle(const Camera& start, std::span<const Landmark> landmarks, const BundleOptions& options) {
  // From straight above, a flat table looks the same from any height, and the least flaw can then lead the
  // solver to a camera that nobody makes.
  Bundle bundle = solve_bundle(start, landmarks, options, false);
  if (!options.any_lens || options.camera_height_mm || is_a_real_lens(bundle.calibration.camera.lens))
    return bundle;
  return solve_bundle(start, landmarks, options, true);
}

}  // namespace vedette
