#include "calibration/album/album.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "calibration/picture_quality.h"
#include "calibration/table/first_camera.h"
#include "calibration/table/landmarks.h"
#include "calibration/table/sketch.h"
#include "model/error.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

constexpr std::size_t kFewestTableMarkers = 4;

}  // namespace

Album::Album(Game game, std::optional<Lens> lens)
    : game_(std::move(game)),
      typed_(game_.table),
      dictionary_(load_dictionary(game_.dictionary)),
      lens_(lens) {}

ScannedPhotograph Album::scan(Frame frame) const {
  constexpr double kSmallestMarkerShare = 1.0 / 200;  // Of the picture's length.
  const cv::Mat grey = frame.grey;
  if (std::min(grey.cols, grey.rows) < FramePyramid::kSmallestSidePx) {
    throw InputError(
        fmt::format("A picture of {}x{} pixels is too small to show markers: send it at its full size.",
                    grey.cols, grey.rows));
  }
  ScannedPhotograph photograph{
      std::move(frame),
      detect_markers(grey, dictionary_, {kSmallestMarkerShare * std::max(grey.cols, grey.rows)})};
  if (const std::string light = photograph.detected.empty() ? light_problem(grey) : ""; !light.empty())
    throw InputError(light);
  if (is_blurred(grey, photograph.detected, game_, dictionary_)) throw BlurredPicture();
  return photograph;
}

TableOptions Album::options_for(const ScannedPhotograph& photograph) const {
  const bool lens_fits = lens_ && cv::Size(lens_->width, lens_->height) == photograph.frame.grey.size();
  const auto is_of_its_size = [size = photograph.frame.grey.size()](const auto& page) {
    const Lens& lens = page.second.calibration->camera.lens;
    return std::minmax(lens.width, lens.height) == std::minmax(size.width, size.height) &&
           !may_be_cropped(page.second.picture);
  };
  return {.lens = lens_fits ? lens_ : std::nullopt,
          .surveyed = surveyed_,
          .focal = photograph.frame.focal,
          .may_be_cropped =
              !photograph.frame.focal && !pages_.empty() && std::ranges::none_of(pages_, is_of_its_size),
          .detected = photograph.detected};
}

Album::Placing Album::place(const ScannedPhotograph& photograph, std::span<const Witness> witnesses) {
  const std::size_t in_view =
      table_markers_among(photograph.detected, game_.table, dictionary_.side + 2).landmarks.size();
  const bool has_enough = in_view >= kFewestTableMarkers || game_.table.markers.size() < kFewestTableMarkers;
  Placing by_table = has_enough ? place_by_table(photograph) : Placing();
  if (by_table.page) return by_table;
  if (Placing close_up = place_by_witnesses(photograph, witnesses); close_up.page) return close_up;
  if (has_enough) return by_table;
  const std::optional<std::string> other =
      photograph.detected.empty()
          ? dictionary_in_view(photograph.frame.grey, {photograph.frame.grey.cols / 100.0})
          : std::nullopt;
  if (other) return place_by_table(photograph);
  if (photograph.detected.empty())
    return {.problem = "No marker can be made out in the picture: photograph the table, with its markers."};
  if (!pages_.empty()) {
    return {.problem =
                "Vedette cannot tell which part of the table this is: step back, and take in another unit or "
                "two."};
  }
  return {.problem =
              fmt::format("The picture shows {} of the table's markers, and the first needs four: step back.",
                          in_view == 0 ? "none" : fmt::format("only {}", in_view))};
}

Album::Placing Album::place_by_table(const ScannedPhotograph& photograph) {
  const TableOptions options = options_for(photograph);
  // A length that was taped to a marker which this picture lacks is used when all are solved together.
  Game game = game_;
  const auto shows = [&](int id) {
    return std::ranges::count(photograph.detected, id, &DetectedMarker::id) > 0;
  };
  if (const std::optional<KnownLength>& taped = typed_.known_length;
      taped && !(shows(taped->from) && shows(taped->to)))
    game.table.known_length.reset();
  const TableSummary summary = calibrate_table(photograph.frame.grey, game, dictionary_, options);
  if (!summary.calibration) return {.problem = summary.problem};
  if (summary.calibration->mirrored)
    return {.problem = "The picture is a mirror image: use the camera on the back of the phone."};
  if (needs_survey(typed_) && !surveyed_) surveyed_ = summary.calibration->scale_sigma;
  take_survey(summary.calibration->table_markers);
  return {add({*summary.calibration, bundle_options(options).sigmas, options.focal, summary.table_markers}),
          "", summary.warnings};
}

Album::Placing Album::place_by_witnesses(const ScannedPhotograph& photograph,
                                         std::span<const Witness> witnesses) {
  constexpr double kCloseFocusSigma = 0.02;
  if (pages_.empty()) return {};
  const int cells = dictionary_.side + 2;
  JointPicture picture{.focal = photograph.frame.focal};
  std::vector<Witness> shown;
  for (Landmark landmark : table_markers_among(photograph.detected, game_.table, cells).landmarks) {
    if (landmark.kind != Landmark::Kind::kTableMarker) continue;
    landmark.cell_mm *= printed_scale(typed_);
    picture.table_markers.push_back(landmark);
    shown.push_back({landmark, -1 - landmark.id, 0.5, true});
  }
  for (Witness witness : witnesses) {
    const int id = witness.landmark.id;
    if (std::ranges::count(photograph.detected, id, &DetectedMarker::id) != 1) continue;
    const double leaning = witness.landmark.sigma_shape;
    witness.landmark = with_corners(witness.landmark,
                                    *std::ranges::find(photograph.detected, id, &DetectedMarker::id), cells);
    witness.landmark.sigma_shape = std::hypot(witness.landmark.sigma_shape, leaning);
    shown.push_back(witness);
  }

  const TableOptions options = options_for(photograph);
  BundleOptions solving = bundle_options(options);
  picture.sigmas = solving.sigmas;
  solving.usual_focal = picture.focal.value_or(kUsualFocal);
  const cv::Mat& grey = photograph.frame.grey;
  picture.own.camera.lens = options.lens.value_or(
      plain_lens(grey.cols, grey.rows, solving.usual_focal * std::max(grey.cols, grey.rows)));
  for (const auto& [number, page] : pages_) {
    if (!may_share_a_lens(page.picture, picture)) continue;
    picture.own.camera.lens = page.calibration->camera.lens;
    solving = {.sigmas = pose_only()};
    solving.sigmas[kFocal] = kCloseFocusSigma;
  }
  const std::optional<TableCalibration> calibration = place_close_up(shown, picture.own.camera.lens, solving);
  if (!calibration) return {};
  picture.own = *calibration;
  const TableCalibration& latest = *pages_.rbegin()->second.calibration;
  picture.own.print_scale = latest.print_scale;
  picture.own.scale_sigma = latest.scale_sigma;
  return {add(std::move(picture))};
}

/// A surveyed marker that has been brushed aside is surveyed afresh, so that it does not drag the table with
/// it.
void Album::take_survey(std::span<const TableMarker> markers) {
  constexpr double kBrushedAsideMm = 6;
  for (TableMarker& marker : game_.table.markers) {
    const TableMarker* seen = find_marker(markers, marker.id);
    if (seen == nullptr || find_marker(typed_.markers, marker.id)->placed) continue;
    if (marker.placed && distance(seen->pose.position_mm, marker.pose.position_mm) < kBrushedAsideMm)
      continue;
    marker.pose = seen->pose;
    marker.placed = true;
    for (auto& [number, page] : pages_)
      std::erase_if(page.picture.table_markers, [&](const Landmark& old) { return old.id == marker.id; });
  }
}

void Album::resume_survey(const TableCalibration& earlier) {
  if (!needs_survey(typed_) || earlier.table_markers.size() < kFewestTableMarkers) return;
  take_survey(earlier.table_markers);
  surveyed_ = earlier.scale_sigma.value_or(survey_scale_sigma(typed_));
}

std::string Album::survey(const ScannedPhotograph& photograph) {
  constexpr std::size_t kMostMaps = 24;
  if (table_markers_among(photograph.detected, game_.table, dictionary_.side + 2).landmarks.size() <
      kFewestTableMarkers)
    return "";
  const MarkerSurvey part =
      survey_markers(photograph.frame.grey, game_, dictionary_, options_for(photograph));
  if (part.map.empty()) return part.problem;
  if (maps_.size() == kMostMaps) maps_.erase(maps_.begin());
  maps_.push_back(part.map);
  std::vector<int> unseen;
  for (const TableMarker& marker : game_.table.markers) {
    const auto has_it = [&](const MarkerMap& map) { return find_marker(map, marker.id) != nullptr; };
    if (!marker.placed && std::ranges::none_of(maps_, has_it)) unseen.push_back(marker.id);
  }
  if (!unseen.empty()) {
    return fmt::format(
        "The table's edges are not known until table markers {} have been seen: photograph that part too, "
        "with "
        "four table markers in the picture.",
        fmt::join(unseen, ", "));
  }
  const JoinedMaps joined = join_maps(maps_, game_.table);
  if (!joined.problem.empty())
    return "The pictures so far have too few table markers in common: take one of the middle of the table.";
  surveyed_ = survey_scale_sigma(typed_);
  take_survey(joined.markers);
  return "";
}

int Album::add(JointPicture picture) {
  auto calibration = std::make_shared<const TableCalibration>(picture.own);
  pages_[++pages_so_far_] = {std::move(picture), std::move(calibration)};
  return pages_so_far_;
}

void Album::refine(std::span<const TiePoint> points, const std::map<int, std::vector<TieSighting>>& ties) {
  if (pages_.size() < 2) return;
  std::vector<JointPicture> pictures;
  for (const auto& [number, page] : pages_) {
    pictures.push_back(page.picture);
    if (ties.contains(number)) pictures.back().ties = ties.at(number);
  }
  Table table = game_.table;
  for (TableMarker& marker : table.markers) marker.placed = find_marker(typed_.markers, marker.id)->placed;
  std::optional<JointBundle> bundle = adjust_jointly(pictures, points, table);
  if (!bundle) return;
  if (surveyed_) surveyed_ = bundle->calibrations.front().scale_sigma;
  auto solved = bundle->calibrations.begin();
  for (auto& [number, page] : pages_) {
    // The next solution starts from this one.
    page.picture.own.camera = solved->camera;
    page.calibration = std::make_shared<const TableCalibration>(std::move(*solved++));
  }
  for (TableMarker& marker : game_.table.markers) {
    const TableMarker* surveyed = find_marker(bundle->table_markers, marker.id);
    if (surveyed != nullptr && !find_marker(typed_.markers, marker.id)->placed) marker.pose = surveyed->pose;
  }
}

}  // namespace vedette
