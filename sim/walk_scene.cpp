// The tables that walk.h promises.

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "model/polyline.h"
#include "sim/random_scene.h"
#include "sim/true_ground.h"
#include "sim/walk.h"

namespace vedette {
namespace {

/// Where a piece goes, in shares of the table's width and depth.
struct Plot {
  Vec2 centre;
  Vec2 radii;
};

constexpr std::array<Plot, 3> kHillPlots{
    {{{0.26, 0.27}, {0.15, 0.17}}, {{0.76, 0.73}, {0.14, 0.16}}, {{0.7, 0.15}, {0.07, 0.09}}}};

/// Lays the same plan on every table, shaken and perhaps mirrored, so that no two pieces overlap.
class TableDresser {
 public:
  TableDresser(Scene& scene, unsigned seed)
      : scene_(scene),
        size_mm_{scene.game.table.width_mm, scene.game.table.depth_mm},
        model_scale_(std::clamp(size_mm_.x / 1800, 0.5, 1.0)),
        random_(0xD1B54A32D192ED03 * (seed + 1ULL)),
        mirrored_(seed % 2 == 0) {}

  void lay_hill(HillKind kind, const Plot& plot, const std::string& name) {
    const Vec2 centre_mm = near(plot.centre);
    Vec2 radii_mm = in_mm(plot.radii) * between(0.85, 1);
    if (kind == HillKind::kStepped) return lay_stepped_hill(name, centre_mm, radii_mm);
    if (kind == HillKind::kRidge) radii_mm = {1.35 * radii_mm.x, 0.48 * radii_mm.y};
    RoundedHill hill{.name = name,
                     .pose = {centre_mm, between(78, 102)},
                     .radii_mm = radii_mm,
                     .height_mm = between(30, 65),
                     .profile = static_cast<HillProfile>(random_.uniform(0, 4)),
                     .lopsided = {between(-0.1, 0.1), between(-0.1, 0.1)}};
    hill.height_mm *= std::min(1.0, 0.7 / HillSurface(hill).steepest());
    scene_.rounded_hills.push_back(hill);
  }

  void lay_scenery(bool trees) {
    const auto lay = [&](const char* name, TerrainKind kind, std::vector<Vec2> points_mm, double height_mm,
                         double width_mm, std::uint32_t colour) {
      scene_.scenery.push_back({{name, kind, std::move(points_mm), std::round(height_mm)}, width_mm, colour});
    };
    const auto felt = [&](const Plot& plot) { return blob(near(plot.centre), in_mm(plot.radii), 14); };
    using enum TerrainKind;
    lay("Stream", kStream, line({{0.57, 0}, {0.53, 0.2}, {0.55, 0.42}, {0.53, 0.66}, {0.44, 1}}), 0,
        40 * model_scale_, 0x47708F);
    lay("Road", kRoad, line({{0, 0.6}, {0.28, 0.54}, {0.5, 0.53}, {0.72, 0.46}, {1, 0.41}}), 0,
        62 * model_scale_, scene_.look.cloth == Cloth::kDesert ? 0x80623E : 0xB09A74);
    const double trees_mm = between(75, 95) * model_scale_;
    lay("Wood", kWoods, felt({{0.16, 0.79}, {0.085, 0.12}}), trees ? trees_mm : 0, 0, 0x2C4426);
    lay("Rough", kRough, felt({{0.88, 0.28}, {0.065, 0.07}}), 0, 0, 0x7A5638);
    lay("Pond", kWater, felt({{0.31, 0.89}, {0.045, 0.05}}), 0, 0, 0x3A6494);
    const Pose house{near({0.37, 0.7}), between(60, 120)};
    const Vec2 half_mm = Vec2{between(55, 70), between(35, 45)} * model_scale_;
    lay("House", kBuilding,
        {house.to_table(half_mm * -1), house.to_table({half_mm.x, -half_mm.y}), house.to_table(half_mm),
         house.to_table({-half_mm.x, half_mm.y})},
        between(65, 90) * model_scale_, 0, 0x9A4A34);
    lay("Hedge", kHedge, line({{0.61, 0.36}, {0.69, 0.32}, {0.77, 0.33}}), between(20, 28), 16, 0x35582A);
    lay("Wall", kWall, line({{0.81, 0.08}, {0.82, 0.16}, {0.94, 0.15}}), between(14, 20), 9, 0x96938A);
  }

 private:
  double between(double least, double most) { return random_.uniform(least, most); }
  Vec2 in_mm(Vec2 shares) const { return {shares.x * size_mm_.x, shares.y * size_mm_.y}; }

  /// A point on the table's edge stays there.
  Vec2 near(Vec2 shares) {
    const auto shaken = [&](double share) {
      return share > 0 && share < 1 ? share + between(-0.012, 0.012) : share;
    };
    return in_mm({shaken(mirrored_ ? 1 - shares.x : shares.x), shaken(shares.y)});
  }

  std::vector<Vec2> line(std::vector<Vec2> shares) {
    for (Vec2& point : shares) point = near(point);
    return shares;
  }

  std::vector<Vec2> blob(Vec2 centre_mm, Vec2 radii_mm, int corners) {
    const std::array phases_deg{between(0, 360), between(0, 360)};
    std::vector<Vec2> outline_mm;
    for (int corner = 0; corner < corners; ++corner) {
      const double turn_deg = 360.0 * corner / corners;
      const Vec2 out = direction(turn_deg) * (0.9 + 0.06 * direction(2 * turn_deg + phases_deg[0]).x +
                                              0.08 * direction(3 * turn_deg + phases_deg[1]).x);
      outline_mm.push_back(centre_mm + Vec2{out.x * radii_mm.x, out.y * radii_mm.y});
    }
    return outline_mm;
  }

  void lay_stepped_hill(const std::string& name, Vec2 centre_mm, Vec2 radii_mm) {
    const int layers = random_.uniform(2, 4);
    const double thickness_mm = std::round(between(15, layers == 2 ? 26 : 21));
    const double bevel_mm = thickness_mm * between(0.3, 0.6);
    const std::vector<Vec2> foot_mm = blob(centre_mm, radii_mm, 24);
    const Vec2 summit_mm =
        centre_mm + Vec2{between(-0.2, 0.2) * radii_mm.x, between(-0.15, 0.15) * radii_mm.y};
    SteppedHill hill{name};
    for (int level = 0; level < layers; ++level) {
      HillLayer layer{.top_mm = (level + 1) * thickness_mm};
      for (const Vec2 corner_mm : foot_mm) {
        const Vec2 out_mm = (corner_mm - summit_mm) * (1 - 0.85 * level / layers);
        layer.foot_mm.push_back(summit_mm + out_mm);
        layer.brow_mm.push_back(summit_mm + out_mm * std::max(0.7, 1 - bevel_mm / length(out_mm)));
      }
      hill.layers.push_back(std::move(layer));
    }
    scene_.stepped_hills.push_back(std::move(hill));
  }

  Scene& scene_;
  Vec2 size_mm_;
  double model_scale_;
  cv::RNG random_;
  bool mirrored_;
};

bool is_in_the_way(const Scenery& scenery, Vec2 centre_mm, double radius_mm) {
  const Terrain& piece = scenery.piece;
  if (piece.height_mm == 0) return false;
  if (is_area(piece.kind) && encloses(piece.points_mm, centre_mm)) return true;
  return distance_to_line(centre_mm, piece.points_mm, is_area(piece.kind)) < radius_mm + scenery.width_mm / 2;
}

/// Whether something round would lie on even ground there, clear of the models.
bool can_rest(const Scene& scene, const TrueGround& ground, Vec2 centre_mm, double radius_mm) {
  for (int heading_deg = 0; heading_deg < 360; heading_deg += 20) {
    const Vec2 out_mm = direction(heading_deg) * radius_mm;
    const double even_mm = ground.height_mm(centre_mm) + dot(ground.slope(centre_mm), out_mm);
    if (std::abs(ground.height_mm(centre_mm + out_mm) - even_mm) > 4) return false;
  }
  return std::ranges::none_of(
      scene.scenery, [&](const Scenery& scenery) { return is_in_the_way(scenery, centre_mm, radius_mm); });
}

/// Takes away the dice and stands that cannot rest where they are, and all but `stands` of the rest.
void make_room(Scene& scene, int stands) {
  const TrueGround ground(scene);
  std::erase_if(scene.dice, [&](const Pose& die) {
    return stands == 0 || !can_rest(scene, ground, die.position_mm, 13);
  });
  std::erase_if(scene.stands,
                [&](const Placement& stand) { return !can_rest(scene, ground, stand.pose.position_mm, 36); });
  scene.stands.resize(std::min<std::size_t>(scene.stands.size(), stands));
  for (Unit& unit : scene.game.units) {
    std::erase_if(unit.stands, [&](const Stand& stand) {
      return std::ranges::count(scene.stands, stand.marker, &Placement::marker) == 0;
    });
  }
  std::erase_if(scene.game.units, [](const Unit& unit) { return unit.stands.empty(); });
}

}  // namespace

Scene walk_scene(const WalkSceneOptions& options) {
  Scene scene = random_scene({.seed = options.seed,
                              .stands = 2 * options.stands,
                              .table_width_mm = options.table_width_mm,
                              .table_depth_mm = options.table_depth_mm,
                              .terrain = false,
                              .strays = 0});
  scene.look.cloth = options.cloth;
  scene.sensor.colour = true;
  TableDresser dresser(scene, options.seed);
  if (options.scenery) dresser.lay_scenery(options.trees);
  for (std::size_t i = 0; i < options.hills.size(); ++i)
    dresser.lay_hill(options.hills[i], kHillPlots.at(i), fmt::format("Hill {}", i + 1));
  make_room(scene, options.stands);
  return scene;
}

std::vector<Terrain> true_terrain(const Scene& scene) {
  std::vector<Terrain> terrain;
  for (const RoundedHill& hill : scene.rounded_hills) {
    terrain.push_back({hill.name, TerrainKind::kHill, {}, hill.height_mm});
    for (int turn_deg = 0; turn_deg < 360; turn_deg += 10) {
      const Vec2 out = direction(turn_deg);
      terrain.back().points_mm.push_back(
          hill.pose.to_table({out.x * hill.radii_mm.x, out.y * hill.radii_mm.y}));
    }
  }
  for (const SteppedHill& hill : scene.stepped_hills)
    terrain.push_back(
        {hill.name, TerrainKind::kHill, hill.layers.front().foot_mm, hill.layers.back().top_mm});
  for (const Scenery& scenery : scene.scenery) terrain.push_back(scenery.piece);
  return terrain;
}

}  // namespace vedette
