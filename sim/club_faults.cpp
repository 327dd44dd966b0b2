#include "sim/club_faults.h"

#include <algorithm>

#include <opencv2/core.hpp>

namespace vedette {
namespace {

enum class Fault { kHome = 1, kPhone, kSun, kShadows, kGlare };

cv::RNG random_for_fault(const Scene& scene, Fault fault) {
  return {0xD1B54A32D192ED03 * (scene.look.seed * 8ULL + static_cast<int>(fault))};
}

/// A point within the black square of every sixth placed stand, starting with stand `first`.
std::vector<Vec2> points_on_markers_mm(const Scene& scene, std::size_t first, cv::RNG& random) {
  std::vector<Vec2> points_mm;
  for (std::size_t i = first; i < scene.stands.size(); i += 6) {
    for (const Unit& unit : scene.game.units) {
      const auto stand = std::ranges::find(unit.stands, scene.stands[i].marker, &Stand::marker);
      if (stand == unit.stands.end()) continue;
      const Vec2 share{random.uniform(-0.3, 0.3), random.uniform(-0.3, 0.3)};
      points_mm.push_back(stand->marker_pose(scene.stands[i].pose).to_table(share * stand->marker_mm));
    }
  }
  return points_mm;
}

}  // namespace

void make_at_home(Scene& scene) {
  cv::RNG random = random_for_fault(scene, Fault::kHome);
  scene.look.rim = 0.2;
  scene.look.paper = random.uniform(0.62, 0.78);
  scene.look.ink = random.uniform(0.06, 0.11);
  scene.look.ink_bleed_mm = random.uniform(0.06, 0.2);
  for (const Unit& unit : scene.game.units) {
    const bool second_rank = unit.type != "horse" && random.uniform(0, 3) > 0;
    const double thicker_mm = random.uniform(-0.7, 1.7);
    for (Placement& placement : scene.stands) {
      if (std::ranges::count(unit.stands, placement.marker, &Stand::marker) == 0) continue;
      StandFlaws& work = placement.handiwork;
      work = {.thicker_mm = thicker_mm + random.uniform(-0.3, 0.3),
              .crooked_deg = random.uniform(-1.2, 1.2),
              .tip_deg = random.uniform(0.0, 5.0),
              .tip_towards_deg = random.uniform(0.0, 360.0),
              .second_rank = second_rank};
      for (double& trim : work.trimmed) trim = random.uniform(0.0, 0.13);
    }
  }
}

void film_with_a_phone(Scene& scene) {
  cv::RNG random = random_for_fault(scene, Fault::kPhone);
  Sensor& sensor = scene.sensor;
  sensor.noise_reduction = random.uniform(6.0, 14.0);
  sensor.tone_mapping = random.uniform(0.3, 0.6);
  sensor.sharpening = random.uniform(0.8, 1.4);
  sensor.sharpening_px = random.uniform(1.1, 1.7);
  sensor.jpeg_quality = random.uniform(65, 85);
}

void let_in_the_sun(Scene& scene) {
  constexpr double kGain = 5;
  constexpr double kBarMm = 35;
  cv::RNG random = random_for_fault(scene, Fault::kSun);
  const Table& table = scene.game.table;
  const Pose window{{table.width_mm * random.uniform(0.35, 0.65), table.depth_mm * random.uniform(0.4, 0.6)},
                    random.uniform(60.0, 120.0)};
  const Vec2 pane_mm{table.width_mm * 0.15, table.depth_mm * 0.38};
  const double softness_mm = random.uniform(2.0, 6.0);
  for (const double column : {-1.0, 0.0, 1.0}) {
    const double right_mm = column * (pane_mm.x + kBarMm);
    for (const double row : {-1.0, 1.0}) {
      scene.light.patches.push_back({window.to_table({right_mm, row * kBarMm / 2}),
                                     window.to_table({right_mm, row * (kBarMm / 2 + pane_mm.y)}), pane_mm.x,
                                     softness_mm, kGain});
    }
  }
  scene.sensor.exposure *= random.uniform(0.3, 0.45);
}

void cast_hard_shadows(Scene& scene) {
  cv::RNG random = random_for_fault(scene, Fault::kShadows);
  for (const Vec2 point_mm : points_on_markers_mm(scene, 0, random)) {
    const Pose edge{point_mm, random.uniform(0.0, 360.0)};
    const Vec2 half_mm{random.uniform(10.0, 35.0), random.uniform(50.0, 120.0)};
    scene.light.patches.push_back({edge.to_table({half_mm.x, -half_mm.y}), edge.to_table(half_mm),
                                   2 * half_mm.x, random.uniform(0.8, 2.0), random.uniform(0.25, 0.55)});
  }
}

void add_glare(Scene& scene) {
  cv::RNG random = random_for_fault(scene, Fault::kGlare);
  for (const Vec2 point_mm : points_on_markers_mm(scene, 1, random)) {
    const double radius_mm = random.uniform(10.0, 30.0);
    const Vec2 aside_mm = direction(random.uniform(0.0, 360.0)) * (0.8 * radius_mm);
    scene.light.reflections.push_back({point_mm + aside_mm, radius_mm, random.uniform(0.25, 0.7)});
  }
}

}  // namespace vedette
