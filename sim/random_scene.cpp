#include "sim/random_scene.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "model/dictionary.h"
#include "model/error.h"
#include "sim/club_faults.h"
#include "sim/random_hills.h"

namespace vedette {
namespace {

constexpr double kFullWidthMm = 1828.8;

/// Whether the whole table, and figures on its edge, are in the picture.
bool frames_table(const Camera& camera, const Table& table) {
  for (const double x : {0.0, table.width_mm / 2, table.width_mm}) {
    for (const double y : {0.0, table.depth_mm / 2, table.depth_mm}) {
      if (!camera.project_if_in_view({x, y, table.width_mm / 50})) return false;
    }
  }
  return true;
}

/// Draws from OpenCV's generator, which gives the same numbers with every standard library.
class SceneMaker {
 public:
  explicit SceneMaker(const RandomSceneOptions& options)
      : options_(options),
        size_mm_{options.table_width_mm, options.table_depth_mm},
        random_(0x9E3779B97F4A7C15 * (options.seed + 1ULL)) {}

  Scene make() && {
    scene_.game = {.name = fmt::format("Generated scene {}", options_.seed),
                   .rules = "one-brain-cell",
                   .dictionary = options_.dictionary};
    shuffle_ids();
    lay_table();
    place_camera();
    choose_look();
    if (options_.terrain) lay_terrain();
    if (options_.slopes != Slopes::kNone) lay_rounded_hills();
    if (options_.spare_sheet) lay_sheet();
    lay_clutter();
    if (options_.slopes != Slopes::kNone) man_the_hills();
    for (int attempt = 0; attempt < 5000 && stands_wanted() > 0; ++attempt) try_unit();
    print_sheets();
    if (options_.dim) dim_the_room();
    if (options_.slopes == Slopes::kDrawn) {
      for (const RoundedHill& hill : scene_.rounded_hills)
        scene_.game.terrain.push_back(drawn_by_a_player(hill, random_));
    }
    return std::move(scene_);
  }

 private:
  double between(double least, double most) { return random_.uniform(least, most); }
  Vec2 anywhere() { return {between(0, size_mm_.x), between(0, size_mm_.y)}; }
  int stands_wanted() const {
    return std::min<int>(options_.stands - static_cast<int>(scene_.stands.size()), ids_.size());
  }

  void shuffle_ids() {
    const DictionaryName* dictionary = find_dictionary_name(options_.dictionary);
    if (dictionary == nullptr) {
      throw InputError(fmt::format("Sorry, {}.", unknown_dictionary_problem(options_.dictionary)));
    }
    ids_.resize(dictionary->count);
    std::iota(ids_.begin(), ids_.end(), 0);
    cv::randShuffle(ids_, 1, &random_);
  }

  int take_id() {
    const int id = ids_.back();
    ids_.pop_back();
    return id;
  }

  void lay_table() {
    constexpr double kInsetMm = 40;
    scene_.game.table = {size_mm_.x, size_mm_.y};
    for (const double y : {kInsetMm, size_mm_.y / 2, size_mm_.y - kInsetMm}) {
      for (const double x : {kInsetMm, size_mm_.x / 2, size_mm_.x - kInsetMm}) {
        if (Vec2{x, y} == size_mm_ / 2) continue;
        scene_.game.table.markers.push_back({take_id(), 50, {{x, y}, 90}, 0.25});
        taken_.push_back({{x, y}, 48});
      }
    }
  }

  void place_camera() {
    const bool wide = options_.view == CameraMount::kWide;
    Lens lens{.width = options_.width_px, .height = options_.width_px * 9 / 16};
    lens.fx = lens.fy = lens.width * (wide ? between(0.45, 0.5) : between(0.6, 0.66));
    lens.cx = lens.width * between(0.495, 0.505);
    lens.cy = lens.height * between(0.492, 0.508);
    lens.distortion = {wide ? between(-0.22, -0.15) : between(-0.1, -0.03),
                       wide ? between(0.04, 0.06) : between(0.01, 0.04), between(-5e-4, 5e-4),
                       between(-5e-4, 5e-4), 0};
    const bool tripod = options_.view == CameraMount::kTripod;
    const bool oblique = tripod || options_.view == CameraMount::kOblique;
    const double tilt = radians(oblique ? between(tripod ? 38 : 25, tripod ? 46 : 45) : between(1, 5));
    const Vec2 towards_camera = direction(oblique ? between(262, 278) : between(0, 360));
    const Vec3 backwards = at_height(towards_camera * std::sin(tilt), std::cos(tilt));
    const Vec3 target_mm = at_height(size_mm_ / 2 + towards_camera * (oblique ? size_mm_.y / 10 : 0), 0);
    const double roll_deg = between(-1.5, 1.5);
    double away_mm = (wide ? 1080 : 1500) * size_mm_.x / kFullWidthMm;
    do {
      scene_.camera = camera_looking_at(lens, target_mm + backwards * away_mm, target_mm, roll_deg);
      away_mm *= 1.02;
    } while (!frames_table(scene_.camera, scene_.game.table));
  }

  void choose_look() {
    scene_.look = {.cloth = static_cast<Cloth>(random_.uniform(0, 3)),
                   .figure_height_mm = between(22, 36),
                   .rim = between(0.1, 0.2),
                   .seed = options_.seed};
    scene_.light = {.level = between(0.7, 1.05),
                    .unevenness = between(0.05, 0.35),
                    .lamp_mm = anywhere(),
                    .glare = between(0, 0.04)};
    scene_.sensor = {.blur_px = between(0.4, 0.9),
                     .noise = between(0.006, 0.018),
                     .gamma = between(1.9, 2.5),
                     .sharpening = std::max(0.0, between(-0.3, 0.8)),
                     .jpeg_quality = random_.uniform(80, 96)};
  }

  void dim_the_room() {
    Light& light = scene_.light;
    light.level = between(0.35, 0.55);
    light.unevenness = between(0.4, 0.65);
    light.glare = between(0.1, 0.25);
    for (int i = 0; i < 2; ++i) light.shadows.push_back({anywhere(), between(80, 200), between(0.3, 0.55)});
    for (std::size_t i = 0; i < scene_.stands.size(); i += 5) {
      const Vec2 through_mm = scene_.stands[i].pose.to_table({between(-5, 5), between(-14, -4)});
      const Vec2 reach_mm = direction(between(0, 180)) * 200;
      light.projected.push_back({through_mm - reach_mm, through_mm + reach_mm, 3, between(0.2, 0.5)});
    }
    scene_.sensor.noise = between(0.018, 0.03);
  }

  void lay_terrain() {
    const auto at = [&](double x, double y) {
      return Vec2{size_mm_.x * (x + between(-0.02, 0.02)), size_mm_.y * (y + between(-0.02, 0.02))};
    };
    const auto blob = [&](Vec2 centre_mm, double size) {
      std::vector<Vec2> outline_mm;
      for (int corner = 0; corner < 9; ++corner) {
        const Vec2 out = direction(corner * 40) * (size * between(0.85, 1.1));
        outline_mm.push_back(centre_mm + Vec2{out.x * size_mm_.x, out.y * size_mm_.y});
      }
      return outline_mm;
    };
    const Vec2 wood_mm = at(0.2, 0.74);
    const std::vector<Vec2> hedge_mm{at(0.56, 0.3), at(0.68, 0.28)};
    scene_.game.terrain = {
        {"Near hill", TerrainKind::kHill, blob(at(0.22, 0.28), 0.12), std::round(between(30, 45))},
        {"Far hill", TerrainKind::kHill, blob(at(0.77, 0.72), 0.12), std::round(between(18, 30))},
        {"Wood", TerrainKind::kWoods, blob(wood_mm, 0.075)},
        {"Road", TerrainKind::kRoad, {{0, size_mm_.y * 0.58}, at(0.5, 0.5), {size_mm_.x, size_mm_.y * 0.42}}},
        {"Hedge", TerrainKind::kHedge, hedge_mm}};
    if (options_.slopes != Slopes::kNone) {
      std::erase_if(scene_.game.terrain, is_raised);
      scene_.game.terrain.push_back(
          {"Knoll", TerrainKind::kHill, blob(at(0.83, 0.23), 0.085), std::round(between(18, 45))});
    }
    taken_.push_back({wood_mm, 0.07 * size_mm_.x + 30});
    for (int i = 0; i <= 10; ++i) taken_.push_back({hedge_mm[0] + (hedge_mm[1] - hedge_mm[0]) * i / 10, 16});
  }

  void lay_rounded_hills() {
    const auto lay = [&](const char* name, double x, double y) {
      const Vec2 centre_mm{size_mm_.x * (x + between(-0.03, 0.03)), size_mm_.y * (y + between(-0.02, 0.02))};
      scene_.rounded_hills.push_back(random_hill(name, centre_mm, scene_.game.table, random_));
    };
    lay("Near hill", 0.24, 0.29);
    lay("Far hill", 0.76, 0.71);
  }

  void man_the_hills() {
    for (int attempt = 0;
         attempt < 1000 && stands_wanted() > 0 && 3 * std::ssize(scene_.stands) < options_.stands;
         ++attempt) {
      try_unit(&scene_.rounded_hills[scene_.game.units.size() % scene_.rounded_hills.size()]);
    }
  }

  Vec2 somewhere_on(const RoundedHill& hill) {
    return hill.pose.to_table({hill.radii_mm.x * between(-0.6, 0.6), hill.radii_mm.y * between(-0.6, 0.6)});
  }

  bool is_off_rounded_hills(Vec2 centre_mm, double radius_mm) const {
    return std::ranges::all_of(scene_.rounded_hills, [&](const RoundedHill& hill) {
      return distance(centre_mm, hill.pose.position_mm) >
             radius_mm + std::max(hill.radii_mm.x, hill.radii_mm.y);
    });
  }

  /// Keeps a place for the sheet, which cannot be printed until there is a roster.
  void lay_sheet() {
    SpareSheet sheet{.ids = std::vector<int>(std::clamp(options_.stands, 0, 15)),
                     .marker_mm = options_.marker_mm};
    const double radius_mm = length(sheet.size_mm()) / 2;
    for (int attempt = 0; attempt < 2000 && scene_.sheets.empty(); ++attempt) {
      sheet.pose = {anywhere(), between(0, 360)};
      if (!has_room(sheet.pose.position_mm, radius_mm) ||
          !is_off_rounded_hills(sheet.pose.position_mm, radius_mm))
        continue;
      taken_.push_back({sheet.pose.position_mm, radius_mm});
      scene_.sheets.push_back(sheet);
    }
  }

  void print_sheets() {
    for (SpareSheet& sheet : scene_.sheets) {
      sheet.ids.resize(std::min(sheet.ids.size(), scene_.stands.size()));
      for (std::size_t i = 0; i < sheet.ids.size(); ++i) sheet.ids[i] = scene_.stands[i].marker;
    }
  }

  /// Whether there is room for a circle, with nothing in it and no edge of a flat-topped hill.
  bool has_room(Vec2 centre_mm, double radius_mm) const {
    const double ground_mm = ground_height_mm(scene_.game.terrain, centre_mm);
    for (int heading_deg = 0; heading_deg < 360; heading_deg += 30) {
      const Vec2 edge = centre_mm + direction(heading_deg) * (radius_mm + 2);
      if (edge.x < 0 || edge.y < 0 || edge.x > size_mm_.x || edge.y > size_mm_.y) return false;
      if (ground_height_mm(scene_.game.terrain, edge) != ground_mm) return false;
    }
    return std::ranges::none_of(taken_, [&](const Circle& circle) {
      return distance(circle.centre_mm, centre_mm) < circle.radius_mm + radius_mm;
    });
  }

  void lay_clutter() {
    const std::size_t dice =
        2 + static_cast<int>(8 * size_mm_.x * size_mm_.x / (kFullWidthMm * kFullWidthMm));
    const double radius_mm = std::max(12.0, options_.marker_mm);
    for (int attempt = 0; attempt < 500 && scene_.dice.size() < dice; ++attempt) {
      const Pose pose{anywhere(), between(0, 360)};
      if (!has_room(pose.position_mm, radius_mm)) continue;
      taken_.push_back({pose.position_mm, radius_mm});
      if (std::ssize(scene_.strays) < options_.strays && !ids_.empty()) {
        scene_.strays.push_back({take_id(), options_.marker_mm, pose, 0.25});
      } else {
        scene_.dice.push_back(pose);
      }
    }
  }

  /// Adds a unit in line or in column at a random place, on `hill` if one is given, if there is room for it
  /// there.
  void try_unit(const RoundedHill* hill = nullptr) {
    const int count = std::min(random_.uniform(2, 5), stands_wanted());
    const bool in_column = random_.uniform(0, 5) == 0;
    const bool mounted = random_.uniform(0, 6) == 0;
    const double paper_mm = options_.marker_mm * 1.4;
    Stand stand{.width_mm = std::max(mounted ? 50.0 : 60.0, paper_mm),
                .depth_mm = std::max(40.0, std::ceil(paper_mm) + 16) + (mounted ? 10 : 0),
                .marker_mm = options_.marker_mm};
    stand.marker_offset_mm = {0, std::ceil((paper_mm - stand.depth_mm) / 2)};
    const double radius_mm = std::hypot(stand.width_mm, stand.depth_mm) / 2;
    const Vec2 step_mm = in_column ? Vec2{0, -stand.depth_mm - 3} : Vec2{stand.width_mm + 3, 0};
    const Pose first{hill != nullptr ? somewhere_on(*hill) : anywhere(), between(0, 360)};
    std::vector<Pose> poses;
    for (int i = 0; i < count; ++i) {
      poses.push_back({first.to_table(step_mm * i + Vec2{between(-0.5, 0.5), between(-0.5, 0.5)}),
                       wrap_heading_deg(first.heading_deg + between(-1.5, 1.5))});
      if (!has_room(poses.back().position_mm, radius_mm)) return;
    }

    const std::size_t number = scene_.game.units.size() + 1;
    Unit unit{.id = fmt::format("u{}", number),
              .name = fmt::format("Unit {}", number),
              .side = number % 2 == 1 ? "British" : "French",
              .type = mounted ? "horse" : "regulars",
              .weapon = mounted ? "none" : "musket",
              .formation = in_column ? "column" : "line",
              .figures = count * (mounted ? 2 : 3)};
    for (const Pose& pose : poses) {
      stand.marker = take_id();
      unit.stands.push_back(stand);
      scene_.stands.push_back({stand.marker, pose});
      taken_.push_back({pose.position_mm, radius_mm});
    }
    scene_.game.units.push_back(std::move(unit));
  }

  struct Circle {
    Vec2 centre_mm;
    double radius_mm;
  };

  const RandomSceneOptions& options_;
  Vec2 size_mm_;
  cv::RNG random_;
  std::vector<int> ids_;  ///< Those not yet used.
  std::vector<Circle> taken_;
  Scene scene_;
};

}  // namespace

Scene random_scene(const RandomSceneOptions& options) {
  Scene scene = SceneMaker(options).make();
  if (options.printed_mat) scene.look.cloth = Cloth::kCobbles;
  if (options.homemade) make_at_home(scene);
  if (options.phone) film_with_a_phone(scene);
  if (options.sun) let_in_the_sun(scene);
  if (options.hard_shadows) cast_hard_shadows(scene);
  if (options.glare) add_glare(scene);
  return scene;
}

}  // namespace vedette
