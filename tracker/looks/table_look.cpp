#include "tracker/looks/table_look.h"

#include <algorithm>

#include "calibration/ground/stand_pose.h"
#include "files/test_cards.h"
#include "model/error.h"
#include "model/pose_error.h"
#include "model/stand_list.h"
#include "tracker/looks/unseen_stands.h"
#include "vision/opencv_aruco.h"

namespace vedette {

TableLook::TableLook(Album& album)
    : album_(album), game_(with_tokens_as_units(album.game())), placer_(game_) {
  for (std::size_t unit = 0; unit < game_.units.size(); ++unit) {
    for (const Stand& stand : game_.units[unit].stands) records_.push_back({stand, unit});
  }
  stand_count_ = records_.size() - game_.tokens.size();
}

bool TableLook::is_over(double time_s) const {
  return taken_from_mm_.empty() || time_s - last_s_ > kLongestPauseS || time_s - began_s_ > kLongestS;
}

std::vector<Witness> TableLook::witnesses(double time_s) const {
  constexpr double kMostSigmaMm = 2.5;
  constexpr double kOnTheClothMm = 2;
  std::vector<Witness> witnesses;
  for (const StandRecord& record : records_) {
    if (!record.point || record.pose->state == StandState::kLost || own_sigma_mm(*record.pose) > kMostSigmaMm)
      continue;
    const Landmark landmark{
        .kind = Landmark::Kind::kAnchor,
        .id = record.stand.marker,
        .pose = {in_plan(record.point->at_mm), record.stand.marker_pose(record.pose->pose).heading_deg},
        .z_mm = record.point->at_mm.z,
        .cell_mm = placer_.size_of(&record - records_.data()).mm / (album_.dictionary().side + 2),
        .sigma_shape = record.pose->z_mm < kOnTheClothMm ? 0.03 : 0.15};
    witnesses.push_back({landmark, static_cast<int>(record.unit), own_sigma_mm(*record.pose),
                         record.is_seen() && !is_over(time_s)});
  }
  return witnesses;
}

std::optional<TableLook::Seen> TableLook::seen_in(const StandRecord::Showing& showing, double z_mm) const {
  constexpr double kFitIsWorse = 1.5;
  constexpr double kLeastSigmaMm = 0.1;
  const std::optional<Sighting> sighting = sighting_of(album_.pages().at(showing.page).calibration->camera,
                                                       showing.fit, album_.dictionary().side + 2);
  if (!sighting) return std::nullopt;
  const double camera_mm =
      errors_.at(showing.page).at(at_height(sighting->centre_mm - sighting->slant() * z_mm, z_mm)).mm;
  return Seen{*sighting,
              {sighting->centre_mm, sighting->slant(),
               std::hypot(kFitIsWorse * sighting->sigma_mm(), kLeastSigmaMm * (1 + length(sighting->slant())),
                          camera_mm)}};
}

std::vector<StandNews> TableLook::read(const Frame& frame, int page, std::vector<Warning>& warnings) {
  const TableCalibration& calibration = *album_.pages().at(page).calibration;
  errors_.emplace(page, calibration);
  Tracker tracker(album_.game(), {.calibration = calibration, .is_calibration_sure = true});
  const Tracked& tracked = tracker.update(frame);
  warnings = tracked.warnings;
  std::vector<StandNews> all;
  for (StandRecord& record : records_) {
    const int marker = record.stand.marker;
    const bool is_token = &record >= records_.data() + stand_count_;
    const StandPose* pose = find_stand(is_token ? tracked.poses.tokens : tracked.poses.stands, marker);
    const MarkerFit* fit = pose != nullptr ? tracker.fit_of(marker) : nullptr;
    const std::optional<Seen> seen = fit != nullptr ? seen_in({page, *fit}, pose->z_mm) : std::nullopt;
    if (!seen) continue;
    const double z_mm = pose->z_mm + record.stand.marker_height_mm;
    StandNews& news = all.emplace_back(StandNews{
        &record,
        *fit,
        *pose,
        {at_height(seen->ray.at(z_mm), z_mm), pose->sigma_z_mm, seen->ray.sigma_mm, seen->ray.slant}});
    news.is_of_this_look = record.is_seen() && !is_over(frame.time_s);
    compare_with_record(news);
  }
  return all;
}

std::vector<Warning> TableLook::add(const ScannedPhotograph& photograph, int page) {
  const Frame& frame = photograph.frame;
  std::vector<Warning> warnings;
  std::vector<StandNews> all = read(frame, page, warnings);
  refuse_another_table(photograph, all, page);
  const std::vector<std::size_t> units_in_doubt = sift_news(all, records_);
  const auto belies_look = [](const StandNews& news) { return news.has_moved && news.is_of_this_look; };
  if (is_over(frame.time_s) || std::ranges::any_of(all, belies_look)) begin(page, frame.time_s);
  last_s_ = frame.time_s;

  const Camera camera = album_.pages().at(page).calibration->camera;
  std::map<int, Pose> were;
  corrected_.clear();
  for (StandRecord& record : records_) {
    const auto news = std::ranges::find(all, &record, &StandNews::record);
    if (news == all.end() &&
        (std::ranges::count(units_in_doubt, record.unit) > 0 || is_plainly_missing(camera, record)))
      hold(record);
    if (news == all.end() ? record.is_seen() : news->has_stayed) corrected_.push_back(record.stand.marker);
    if (news != all.end() && news->has_moved) were[record.stand.marker] = record.pose->pose;
  }
  for (const StandNews& news : all) take(news, page);
  drop_old_pages();
  refine_cameras();
  place_stands();

  taken_from_mm_.push_back(in_plan(camera.position_mm()));
  for (const StandNews& news : all) note_reading(camera, news.fit, *news.record);
  carry_unseen(game_, were, records_);
  note_misses(camera, records_);
  return warnings;
}

void TableLook::refuse_another_table(const ScannedPhotograph& photograph, std::span<const StandNews> news,
                                     int page) {
  std::size_t own = 0;
  std::size_t foreign = 0;
  const std::vector<int> on_test_cards = test_markers_of(game_, load_dictionary);
  for (const DetectedMarker& marker : photograph.detected) {
    const auto bears_it = [&](const StandRecord& record) { return record.stand.marker == marker.id; };
    if (find_marker(game_.table.markers, marker.id) == nullptr &&
        std::ranges::count(on_test_cards, marker.id) == 0)
      ++(std::ranges::any_of(records_, bears_it) ? own : foreign);
  }
  if (!looks_like_another_table(news, own, foreign)) return doubted_from_mm_.reset();
  // Nobody walks round the wrong table after being told.
  constexpr double kAnotherPlaceMm = 300;
  const Vec2 from_mm = in_plan(album_.pages().at(page).calibration->camera.position_mm());
  if (doubted_from_mm_ && distance(*doubted_from_mm_, from_mm) > kAnotherPlaceMm) return;
  doubted_from_mm_ = from_mm;
  errors_.erase(page);
  throw InputError(
      "This looks like another game's table: the troops are not this one's, or most have leapt across it. If "
      "it is "
      "the right one, photograph it again from another side.");
}

void TableLook::resume(std::span<const StandPose> stands) {
  for (StandRecord& record : records_) {
    const StandPose* was = find_stand(stands, record.stand.marker);
    if (was == nullptr) continue;
    record.pose = *was;
    hold(record);
  }
}

void TableLook::begin(int page, double time_s) {
  first_page_ = page;
  began_s_ = time_s;
  taken_from_mm_.clear();
  for (StandRecord& record : records_) hold(record);
}

void TableLook::hold(StandRecord& record) {
  placer_.leave(&record - records_.data());
  record.showings.clear();
  record.earlier.reset();
  if (record.is_seen()) record.pose->state = StandState::kHeld;
}

void TableLook::take(const StandNews& news, int page) {
  StandRecord& record = *news.record;
  if (!news.has_stayed) {
    record.showings.clear();
    record.earlier.reset();
  } else if (record.showings.empty()) {
    record.earlier = record.point;
  }
  if (record.showings.empty() && !record.earlier) record.point = news.point;
  record.pose = news.pose;
  record.showings.push_back({page, news.fit});
}

/// A few pictures of earlier looks are kept for what they tell of the lens and of the table's markers.
void TableLook::drop_old_pages() {
  constexpr int kMostPages = 10;
  constexpr int kMostOfEarlierLooks = 3;
  std::vector<int> dropped;
  int kept = 0;
  int earlier = 0;
  std::for_each(album_.pages().rbegin(), album_.pages().rend(), [&](const auto& page) {
    const bool is_of_use = page.first >= first_page_ || (page.second.picture.table_markers.size() >= 4 &&
                                                         ++earlier <= kMostOfEarlierLooks);
    if (!is_of_use || ++kept > kMostPages) dropped.push_back(page.first);
  });
  for (const int page : dropped) {
    album_.remove(page);
    errors_.erase(page);
    for (StandRecord& record : records_) {
      const auto is_on_it = [&](const StandRecord::Showing& showing) { return showing.page == page; };
      if (std::erase_if(record.showings, is_on_it) > 0) record.earlier = record.point;
    }
  }
}

void TableLook::refine_cameras() {
  constexpr std::size_t kMostTiesOfAPage = 30;
  constexpr double kAnywhereMm = 100;
  constexpr double kLeastSigmaPx = 0.15;
  const int cells = album_.dictionary().side + 2;
  std::vector<TiePoint> points;
  std::map<int, std::vector<TieSighting>> ties;
  // The stands of a unit lie together, so they are taken in strides.
  constexpr std::size_t kStride = 5;
  for (std::size_t first = 0; first < kStride; ++first) {
    for (std::size_t i = first; i < records_.size(); i += kStride) {
      const StandRecord& record = records_[i];
      const auto wants_more = [&](const StandRecord::Showing& each) {
        return ties[each.page].size() < kMostTiesOfAPage;
      };
      if (record.showings.size() < (record.earlier ? 1U : 2U) ||
          std::ranges::none_of(record.showings, wants_more))
        continue;
      for (const auto& [page, fit] : record.showings) {
        ties[page].push_back({points.size(), fit.warp.centre_px,
                              std::hypot(fit.centre_sigma() * cells * fit.warp.cell_px(), kLeastSigmaPx)});
      }
      const MarkerPoint known = record.earlier.value_or(*record.point);
      const double lean_mm = length(known.slant.value_or(Vec2())) * known.sigma_z_mm;
      points.push_back({known.at_mm, record.earlier ? std::hypot(known.sigma_mm, lean_mm, 0.5) : kAnywhereMm,
                        std::hypot(known.sigma_z_mm, 2 * kBaseSigmaMm)});
    }
  }
  album_.refine(points, ties);
  for (auto& [page, error] : errors_) error.follow(*album_.pages().at(page).calibration);
}

std::optional<std::pair<Sighting, int>> TableLook::best_sighting(const StandRecord& record) const {
  constexpr double kUnknownMm = 1000;
  constexpr double kMostSigmaZMm = 3;
  std::optional<std::pair<Sighting, int>> best;
  std::vector<SightRay> rays;
  for (const StandRecord::Showing& showing : record.showings) {
    const std::optional<Seen> seen = seen_in(showing, record.pose->z_mm);
    if (!seen) continue;
    rays.push_back(seen->ray);
    if (!best || seen->sighting.sigma(kAngle) < best->first.sigma(kAngle))
      best = {seen->sighting, showing.page};
  }
  if (!best) return best;
  const bool has_height = record.earlier && !record.earlier->slant;
  const RayCrossing crossing = has_height
                                   ? cross_rays(rays, record.earlier->at_mm.z, record.earlier->sigma_z_mm)
                                   : cross_rays(rays, 0, kUnknownMm);
  // An earlier height that has been borne out is no surer for that: the errors may be the same.
  const double sigma_z_mm =
      std::max(crossing.sigma_z_mm * std::max(1.0, crossing.worst_sigmas / 2), has_height ? 0.3 : 0);
  if (sigma_z_mm > kMostSigmaZMm) return best;
  Sighting& sighting = best->first;
  const Vec3 point_mm = crossing.point_mm;
  sighting.height = MarkerHeight{point_mm.z, sigma_z_mm};
  sighting.centre_mm = in_plan(sighting.eye_mm) + in_plan(point_mm - sighting.eye_mm) *
                                                      (sighting.eye_mm.z / (sighting.eye_mm.z - point_mm.z));
  return best;
}

void TableLook::place_stands() {
  constexpr double kSameScale = 0.005;
  const double print_scale = album_.pages().rbegin()->second.calibration->print_scale;
  if (std::abs(print_scale / placer_.expected_scale() - 1) > kSameScale) placer_.start_again(print_scale);
  std::vector<std::optional<std::pair<Sighting, int>>> sightings;
  for (const StandRecord& record : records_) {
    sightings.push_back(best_sighting(record));
    if (sightings.back()) placer_.rest(sightings.size() - 1, sightings.back()->first);
  }
  placer_.settle();
  for (std::size_t i = 0; i < records_.size(); ++i) {
    if (!sightings[i]) continue;
    const auto& [sighting, page] = *sightings[i];
    StandRecord& record = records_[i];
    record.pose = stand_pose(record.stand, placer_.at_rest(i), sighting, *album_.pages().at(page).calibration,
                             errors_.at(page), game_.table);
    const MarkerHeight height =
        sighting.height.value_or(MarkerHeight{record.pose->z_mm + record.stand.marker_height_mm,
                                              std::hypot(record.pose->sigma_z_mm, kBaseSigmaMm)});
    const auto showing = std::ranges::find(record.showings, page, &StandRecord::Showing::page);
    record.point = {at_height(sighting.centre_mm - sighting.slant() * height.mm, height.mm), height.sigma_mm,
                    seen_in(*showing, height.mm)->ray.sigma_mm,
                    sighting.height ? std::nullopt : std::optional(sighting.slant())};
  }
}

std::vector<GroundPoint> TableLook::ground_points() const {
  std::vector<GroundPoint> points;
  for (const StandRecord& record : records_) {
    if (!game_.ground || !record.is_seen() || record.point->slant) continue;
    points.push_back({in_plan(record.point->at_mm), record.point->at_mm.z - record.stand.marker_height_mm,
                      std::hypot(record.point->sigma_z_mm, kBaseSigmaMm)});
  }
  return points;
}

PoseFrame TableLook::poses() const {
  PoseFrame frame{.time_s = last_s_, .is_photograph = true, .corrected = corrected_};
  for (std::size_t i = 0; i < records_.size(); ++i) {
    if (records_[i].pose) (i < stand_count_ ? frame.stands : frame.tokens).push_back(*records_[i].pose);
  }
  return frame;
}

}  // namespace vedette
