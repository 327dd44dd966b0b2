#include "calibration/projector/projector_fit.h"

#include <Eigen/Cholesky>
#include <ceres/crs_matrix.h>
#include <ceres/loss_function.h>
#include <ceres/numeric_diff_cost_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include "vision/opencv_modules.h"

namespace vedette {
namespace {

constexpr int kTerms = 15;  // Eight for the homography, three for the position and four for the distortion.
constexpr double kUsualHeightMm = 1700;
constexpr double kShareOfDoubt = 0.01;

Vec2 middle_of(std::span<const Landing> landings) {
  Vec2 sum;
  for (const Landing& landing : landings) sum = sum + in_plan(landing.point_mm);
  return sum / static_cast<double>(landings.size());
}

/// The step on the table that a step in the picture makes, near one point.
class TableFromPicture {
 public:
  TableFromPicture(const Projector& projector, Vec3 point_mm)
      : by_x_(projector.share_at(point_mm + Vec3{1, 0, 0}) - projector.share_at(point_mm)),
        by_y_(projector.share_at(point_mm + Vec3{0, 1, 0}) - projector.share_at(point_mm)) {}

  Vec2 operator()(Vec2 step) const {
    return Vec2{cross(step, by_y_), cross(by_x_, step)} / cross(by_x_, by_y_);
  }

 private:
  Vec2 by_x_;
  Vec2 by_y_;
};

/// A pinhole's terms, in half widths of the picture.
struct Optics {
  Vec2 focal;
  Vec2 shift;
  double skew = 0;
};

Optics optics_of(const Projector& projector) {
  const Vec3 lens = projector.position_mm;
  const auto in_space = [&](Vec3 row) {
    return Vec3{row.x * lens.z, row.y * lens.z, -dot(row, at_height(in_plan(lens), 1))};
  };
  const double scale = 1 / length(in_space(projector.picture_from_cloth[2]));
  const Vec3 ahead = in_space(projector.picture_from_cloth[2]) * scale;
  Vec3 across = in_space(projector.picture_from_cloth[0]) * scale;
  Vec3 down = in_space(projector.picture_from_cloth[1]) * scale;
  const Vec2 shift{dot(across, ahead), dot(down, ahead)};
  across = across - ahead * shift.x;
  down = down - ahead * shift.y;
  return {
      {length(cross(across, down)) / length(down), length(down)}, shift, dot(across, down) / dot(down, down)};
}

/// The unknowns are changes to a start, of a like size and each nearly linear in its effect.
struct Unknowns {
  Projector start;
  Vec2 centre_mm;

  Projector operator()(const double* terms) const {
    Projector projector = start;
    const Vec3 across = start.picture_from_cloth[0];
    const Vec3 down = start.picture_from_cloth[1];
    const Vec3 depth = start.picture_from_cloth[2];
    const auto mixed = [&](Vec3 row, double of_across, double of_down, double of_depth) {
      return row + across * of_across + down * of_down + depth * of_depth;
    };
    projector.picture_from_cloth = {mixed(across, terms[0], terms[1], terms[2]),
                                    mixed(down, terms[3], terms[4], terms[5]),
                                    mixed(depth, terms[6], terms[7], 0)};
    const Vec2 lean =
        (in_plan(start.position_mm) - centre_mm) / start.position_mm.z + Vec2{terms[8], terms[9]};
    const double height_mm = start.position_mm.z * std::exp(terms[10]);
    projector.position_mm = at_height(centre_mm + lean * height_mm, height_mm);
    for (std::size_t i = 0; i < projector.distortion.size(); ++i) projector.distortion[i] += terms[11 + i];
    return projector;
  }
};

/// In millimetres. A dot is seen better than that, but its neighbours share its errors.
struct LandingCost {
  const Unknowns* unknowns;
  Landing landing;
  TableFromPicture in_mm;

  bool operator()(const double* terms, double* residuals) const {
    const Vec2 miss = in_mm((*unknowns)(terms).share_at(landing.point_mm) - landing.share);
    residuals[0] = miss.x;
    residuals[1] = miss.y;
    return true;
  }
};

/// Keystone correction leaves the pixels a little out of square, and a picture is usually wholly above the
/// axis.
struct UsualProjectorCost {
  static constexpr int kCount = 10;
  const Unknowns* unknowns;

  bool operator()(const double* terms, double* residuals) const {
    const Projector projector = (*unknowns)(terms);
    const Optics optics = optics_of(projector);
    const auto [k1, k2, p1, p2] = projector.distortion;
    const std::array<double, kCount> sigmas{std::log(optics.focal.x / optics.focal.y) / 0.05,
                                            optics.skew / 0.03,
                                            optics.shift.x / 0.25,
                                            optics.shift.y / 0.6,
                                            std::log(optics.focal.x / 2) / 0.7,
                                            std::log(projector.position_mm.z / kUsualHeightMm) / 0.5,
                                            k1 / 0.01,
                                            k2 / 0.003,
                                            p1 / 0.005,
                                            p2 / 0.005};
    std::copy(sigmas.begin(), sigmas.end(), residuals);
    return true;
  }
};

struct HintCost {
  const Unknowns* unknowns;
  ProjectorHints hints;

  bool operator()(const double* terms, double* residuals) const {
    const Projector projector = (*unknowns)(terms);
    residuals[0] = hints.height_mm ? std::log(projector.position_mm.z / *hints.height_mm) / 0.015 : 0;
    residuals[1] = hints.throw_ratio ? std::log(throw_ratio_of(projector) / *hints.throw_ratio) / 0.05 : 0;
    return true;
  }
};

template <int kResiduals, typename Cost>
ceres::CostFunction* cost_function(Cost cost) {
  return new ceres::NumericDiffCostFunction<Cost, ceres::FORWARD, kResiduals, kTerms>(new Cost(cost));
}

using Square = Eigen::Matrix<double, kTerms, kTerms>;

std::optional<Square> root_of_covariance(ceres::Problem& problem) {
  ceres::CRSMatrix jacobian;
  if (!problem.Evaluate({}, nullptr, nullptr, nullptr, &jacobian)) return std::nullopt;
  // Every residual depends on every term, so the rows are full.
  const Eigen::Map<const Eigen::Matrix<double, Eigen::Dynamic, kTerms, Eigen::RowMajor>> rows(
      jacobian.values.data(), jacobian.num_rows, kTerms);
  const Eigen::LLT<Square> information(Square(rows.transpose().lazyProduct(rows)));
  if (information.info() != Eigen::Success) return std::nullopt;
  return information.matrixU().solve(Square::Identity());
}

}  // namespace

Vec2 miss_of(const Projector& projector, const Landing& landing) {
  return TableFromPicture(projector, landing.point_mm)(landing.share - projector.share_at(landing.point_mm));
}

std::vector<double> misses_mm(const Projector& projector, std::span<const Landing> landings) {
  std::vector<double> misses;
  for (const Landing& landing : landings) misses.push_back(length(miss_of(projector, landing)));
  return misses;
}

double throw_ratio_of(const Projector& projector) { return optics_of(projector).focal.x / 2; }

double ProjectorFit::doubt_mm(Vec3 point_mm) const {
  double squares = 0;
  for (const Projector& other : others) {
    squares += std::pow(length(miss_of(projector, {other.share_at(point_mm), point_mm})), 2);
  }
  return std::sqrt(squares) / kShareOfDoubt;
}

std::optional<Projector> first_projector(std::span<const Landing> landings, Vec2 picture_px,
                                         const ProjectorHints& hints) {
  constexpr double kAgreeingMm = 5;
  constexpr int kFewest = 15;
  std::vector<cv::Point2d> picture;
  std::vector<cv::Point2d> cloth;
  for (const Landing& landing : landings) {
    if (landing.point_mm.z > 0) continue;
    picture.emplace_back(2 * landing.share.x - 1, (2 * landing.share.y - 1) * picture_px.y / picture_px.x);
    cloth.emplace_back(landing.point_mm.x, landing.point_mm.y);
  }
  if (cloth.size() < kFewest) return std::nullopt;
  cv::Mat agreeing;
  const cv::Mat cloth_from_picture = cv::findHomography(picture, cloth, cv::RANSAC, kAgreeingMm, agreeing);
  if (cloth_from_picture.empty() || cv::countNonZero(agreeing) < kFewest) return std::nullopt;

  const Vec2 centre_mm = middle_of(landings);
  const cv::Matx33d rows = cv::Matx33d(cloth_from_picture).inv();
  const double depth = (rows * cv::Vec3d(centre_mm.x, centre_mm.y, 1))[2];
  if (std::abs(depth) < 1e-9) return std::nullopt;
  Projector projector{picture_px, at_height(centre_mm, hints.height_mm.value_or(kUsualHeightMm))};
  for (int row = 0; row < 3; ++row) {
    projector.picture_from_cloth[row] = Vec3{rows(row, 0), rows(row, 1), rows(row, 2)} * (1 / depth);
  }
  return projector;
}

std::optional<ProjectorFit> fit_projector(const Projector& start, std::span<const Landing> landings,
                                          const ProjectorHints& hints) {
  if (landings.size() < kTerms) return std::nullopt;
  const Unknowns unknowns{start, middle_of(landings)};
  Eigen::Matrix<double, kTerms, 1> terms = Eigen::Matrix<double, kTerms, 1>::Zero();
  ceres::Problem problem;
  auto* loss = new ceres::LossFunctionWrapper(nullptr, ceres::TAKE_OWNERSHIP);
  for (const Landing& landing : landings) {
    problem.AddResidualBlock(cost_function<2>(LandingCost{&unknowns, landing, {start, landing.point_mm}}),
                             loss, terms.data());
  }
  problem.AddResidualBlock(cost_function<UsualProjectorCost::kCount>(UsualProjectorCost{&unknowns}), nullptr,
                           terms.data());
  // Robust, so that the hills overrule a hint that was mistyped.
  problem.AddResidualBlock(cost_function<2>(HintCost{&unknowns, hints}), new ceres::CauchyLoss(3),
                           terms.data());

  ceres::Solver::Options solving;
  solving.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
  solving.initial_trust_region_radius = 1e8;
  solving.function_tolerance = 1e-5;
  solving.logging_type = ceres::SILENT;
  // Wide at first, since the dots on hills start far out and must not be taken for wrong ones.
  for (const double tolerated_mm : {12.0, 3.0, 0.8}) {
    loss->Reset(new ceres::CauchyLoss(tolerated_mm), ceres::TAKE_OWNERSHIP);
    ceres::Solver::Summary summary;
    ceres::Solve(solving, &problem, &summary);
    if (!summary.IsSolutionUsable()) return std::nullopt;
  }

  const std::optional<Square> root = root_of_covariance(problem);
  if (!root) return std::nullopt;
  ProjectorFit fit{unknowns(terms.data())};
  for (int way = 0; way < kTerms; ++way) {
    const Eigen::Matrix<double, kTerms, 1> nudged = terms + kShareOfDoubt * root->col(way);
    fit.others.push_back(unknowns(nudged.data()));
  }
  return fit;
}

}  // namespace vedette
