#include "calibration/table/joint_bundle.h"

#include <algorithm>

#include "calibration/table/bundle_problem.h"
#include "calibration/table/table_checks.h"
#include "model/statistics.h"

namespace vedette {
namespace {

class JointAdjustment {
 public:
  JointAdjustment(std::span<const JointPicture> pictures, std::span<const TiePoint> points,
                  const Table& table)
      : pictures_(pictures.begin(), pictures.end()), terms_(pictures.size()), shifts_(points.size()) {
    gather_markers(table);
    scale_is_printers_ = !problem_.hold_survey(markers_, changes_, table.known_length);
    for (std::size_t i = 0; i < markers_.size(); ++i)
      problem_.add_landmark(markers_[i].kind, laying_sigma_mm(), changes_[i]);
    for (std::size_t i = 0; i < points.size(); ++i)
      problem_.add_point(points[i].sigma_mm, points[i].sigma_z_mm, shifts_[i]);
    for (const JointPicture& picture : pictures_) scalings_.push_back({picture.own.camera, picture.sigmas});
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
      problem_.add_camera(terms_[i], usual_weights(scale_is_printers_));
      add_sightings(i, points);
    }
  }

  std::optional<JointBundle> solve(const Table& table) {
    const BundleProblem::Solution solution = problem_.solve();
    if (solution.doubts.empty()) return std::nullopt;
    JointBundle bundle;
    const Bundle sizes{.table_marker_scale = table_marker_scale(), .scale_is_printers = scale_is_printers_};
    for (std::size_t i = 0; i < markers_.size(); ++i)
      bundle.table_markers.push_back(
          {.id = markers_[i].id, .pose = moved_by(markers_[i].pose, changes_[i].data())});
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
      TableCalibration& calibration = bundle.calibrations.emplace_back(pictures_[i].own);
      calibration.camera = changed(scalings_[i].start, scalings_[i].change(terms_[i].data()));
      calibration.doubts = camera_doubts(solution.doubts[i], scalings_[i], terms_[i]);
      calibration.height_sigma = 0;
      calibration.print_scale = printed_scale(table) * sizes.table_marker_scale;
      calibration.scale_sigma = scale_sigma_of(table, sizes);
      calibration.roughness_mm = roughness_of(calibration.camera, pictures_[i], bundle.table_markers);
    }
    return bundle;
  }

 private:
  std::size_t place_of(int id) const {
    return std::ranges::find(markers_, id, &Landmark::id) - markers_.begin();
  }

  /// Every sighting of a marker is made to start from the same pose.
  void gather_markers(const Table& table) {
    for (JointPicture& picture : pictures_) {
      for (Landmark& landmark : picture.table_markers) {
        const TableMarker& marker = *find_marker(table.markers, landmark.id);
        landmark.kind = marker.placed ? Landmark::Kind::kTableMarker : Landmark::Kind::kLooseMarker;
        landmark.pose = marker.pose;
        if (place_of(landmark.id) == markers_.size()) markers_.push_back(landmark);
      }
    }
    changes_.resize(markers_.size());
  }

  double table_marker_scale() const {
    std::vector<double> scales;
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
      if (!pictures_[i].table_markers.empty())
        scales.push_back(Scaling::print_scale(terms_[i].data(), Landmark::Kind::kTableMarker));
    }
    return median_of(scales);
  }

  /// One picture cannot tell markers that were laid by eye from a bent lens, and calls both roughness.
  double laying_sigma_mm() const {
    constexpr double kBestMm = 0.3;
    double most_mm = 0;
    for (const JointPicture& picture : pictures_) most_mm = std::max(most_mm, picture.own.roughness_mm);
    return std::hypot(kBestMm, 1.5 * most_mm);
  }

  void add_sightings(std::size_t index, std::span<const TiePoint> points) {
    const JointPicture& picture = pictures_[index];
    const Scaling* scaling = &scalings_[index];
    for (const Landmark& landmark : picture.table_markers)
      problem_.add_sighting(SightingCost{scaling, &landmark}, terms_[index], changes_[place_of(landmark.id)]);
    for (const TieSighting& tie : picture.ties) {
      problem_.add_sighting(PointCost{scaling, points[tie.point].guess_mm, tie.seen_px, tie.sigma_px},
                            terms_[index], shifts_[tie.point]);
    }
    for (std::size_t earlier = index; earlier-- > 0;) {
      if (may_share_a_lens(pictures_[earlier], picture))
        return problem_.tie_lenses({&scalings_[earlier], scaling}, terms_[earlier], terms_[index]);
    }
  }

  /// What the pictures still disagree by.
  static double roughness_of(const Camera& camera, const JointPicture& picture, const MarkerMap& solved) {
    std::vector<double> misses_mm;
    for (const Landmark& landmark : picture.table_markers) {
      if (const std::optional<Vec2> seen_mm = camera.on_plane(landmark.seen.centre_px, landmark.z_mm))
        misses_mm.push_back(distance(*seen_mm, find_marker(solved, landmark.id)->pose.position_mm));
    }
    return median_of(misses_mm);
  }

  std::vector<JointPicture> pictures_;
  std::vector<Scaling> scalings_;
  std::vector<SharedTerms> terms_;
  std::vector<Landmark> markers_;
  std::vector<PoseChange> changes_;  ///< Of the markers,
  std::vector<PoseChange> shifts_;   ///< and of the points.
  bool scale_is_printers_ = false;
  BundleProblem problem_;
};

}  // namespace

bool may_be_cropped(const JointPicture& picture) {
  return picture.sigmas[kPrincipal] > pose_and_any_lens()[kPrincipal];
}

bool may_share_a_lens(const JointPicture& one, const JointPicture& other) {
  const Lens& a = one.own.camera.lens;
  const Lens& b = other.own.camera.lens;
  return a.width == b.width && a.height == b.height && one.focal == other.focal && !may_be_cropped(one) &&
         !may_be_cropped(other);
}

std::optional<JointBundle> adjust_jointly(std::span<const JointPicture> pictures,
                                          std::span<const TiePoint> points, const Table& table) {
  return JointAdjustment(pictures, points, table).solve(table);
}

}  // namespace vedette
