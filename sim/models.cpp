#include "sim/models.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "model/outlines.h"
#include "sim/true_ground.h"

namespace vedette {
namespace {

constexpr double kPaperMm = 0.02;  // Keeps a marker in front of what it lies on.
constexpr double kTreeMm = 87;

/// Shadows, stains and projected lines reach no higher, which keeps down the pixels that they are tried at.
double ceiling_mm(const Scene& scene) {
  double highest_mm = 70;
  for (const RoundedHill& hill : scene.rounded_hills) highest_mm = std::max(highest_mm, hill.height_mm + 45);
  for (const SteppedHill& hill : scene.stepped_hills)
    highest_mm = std::max(highest_mm, hill.layers.back().top_mm + 45);
  return highest_mm;
}

/// A model's own frame: right, forward and up from a point, and perhaps scaled.
struct Footing {
  Pose pose;
  double z_mm = 0;
  double scale = 1;

  Vec3 operator()(double right, double forward, double up) const {
    return at_height(pose.to_table(Vec2{right, forward} * scale), z_mm + up * scale);
  }
};

/// How far forward of its centre a base ends, `right_mm` along its front.
double front_edge_mm(const Stand& stand, double right_mm) {
  const double radius_mm = stand.round ? std::min(stand.width_mm, stand.depth_mm) / 2 : 0;
  const double into_curve_mm =
      std::clamp(std::abs(right_mm) - (stand.width_mm / 2 - radius_mm), 0.0, radius_mm);
  return stand.depth_mm / 2 - radius_mm + std::sqrt(radius_mm * radius_mm - into_curve_mm * into_curve_mm);
}

class Modeller {
 public:
  Modeller(const Scene& scene, const Dictionary& dictionary)
      : scene_(scene), dictionary_(dictionary), ground_(scene), ceiling_mm_(ceiling_mm(scene)) {}

  Models build() && {
    add_table();
    for (const Terrain& piece : ground_.terrain()) add_terrain(piece);
    for (const Plateau& face : ground_.stepped_faces())
      models_.shapes.push_back({face, {1.05F, 1.15F, 1.25F}, Finish::kCloth});
    for (const Scenery& scenery : scene_.scenery) add_scenery(scenery);
    for (const Placement& placement : scene_.stands) add_stand(placement);
    for (const TableMarker& marker : scene_.game.table.markers) add_loose_marker(marker);
    for (const TableMarker& marker : scene_.strays) add_loose_marker(marker);
    for (const SpareSheet& sheet : scene_.sheets) add_sheet(sheet);
    for (const Pose& pose : scene_.dice) on_the_ground(pose, [&] { add_die(pose); });
    if (scene_.hand) add_hand(*scene_.hand);
    for (const HillSurface& hill : ground_.rounded_hills())
      models_.shapes.push_back({hill, Colour::all(1), Finish::kCloth});
    add_light(scene_.light);
    return std::move(models_);
  }

 private:
  double ground_mm(Vec2 point_mm) const { return ground_.height_mm(point_mm); }
  /// Each model draws from its own numbers, so that it looks the same whatever else is on the table.
  cv::RNG random_for(double key) const { return {fingerprint({key, 1.0 * scene_.look.seed})}; }

  void rod(Vec3 from_mm, Vec3 to_mm, double radius_mm, const Colour& colour, Finish finish = Finish::kPlain) {
    models_.shapes.push_back({Capsule{from_mm, to_mm, radius_mm}, colour, finish});
  }

  void shadow(Vec3 from_mm, Vec3 to_mm, double radius_mm, double softness_mm) {
    const auto fallen = [](Vec3 point) { return in_plan(point) + kShadowSlope * point.z; };
    models_.strokes.push_back({Stroke::Kind::kShadow, fallen(from_mm), fallen(to_mm), radius_mm, softness_mm,
                               0.4, std::min(std::max(from_mm.z, to_mm.z), ceiling_mm_)});
  }

  void block(std::span<const Vec2> outline_mm, double bottom_mm, double top_mm, const Colour& colour,
             Finish finish) {
    models_.shapes.push_back({Plateau{{outline_mm.begin(), outline_mm.end()}, top_mm}, colour, finish});
    for (std::size_t i = 0; i < outline_mm.size(); ++i) {
      const Vec2 edge = outline_mm[(i + 1) % outline_mm.size()] - outline_mm[i];
      const Panel wall{at_height(outline_mm[i], bottom_mm), at_height(edge, 0), {0, 0, top_mm - bottom_mm}};
      models_.shapes.push_back({wall, colour, finish});
    }
  }

  /// Calls `add`, which builds something level, and leans that on the ground under `pose`.
  template <typename Add>
  void on_the_ground(const Pose& pose, Add add) {
    const std::size_t first = models_.shapes.size();
    add();
    const Vec2 slope = ground_.slope(pose.position_mm);
    if (slope == Vec2{}) return;
    const Rigid3 lean =
        leaning_from_level(at_height(pose.position_mm, ground_mm(pose.position_mm)), pose.heading_deg, slope);
    for (Solid& shape : std::span(models_.shapes).subspan(first)) transform(shape, lean);
  }

  /// Calls `add` on short pieces of a line. A long slanting one would be tested at far too many pixels.
  template <typename Add>
  static void in_pieces(std::span<const Vec2> line_mm, double longest_mm, Add add) {
    for (std::size_t i = 1; i < line_mm.size(); ++i) {
      const Vec2 leg = line_mm[i] - line_mm[i - 1];
      const int pieces = 1 + static_cast<int>(length(leg) / longest_mm);
      for (int piece = 0; piece < pieces; ++piece) {
        add(line_mm[i - 1] + leg * piece / pieces, line_mm[i - 1] + leg * (piece + 1) / pieces);
      }
    }
  }

  void add_table() {
    constexpr double kEdgeMm = 18;
    const double right = scene_.game.table.width_mm + kEdgeMm / 4;
    const double far = scene_.game.table.depth_mm + kEdgeMm / 4;
    const double near = -kEdgeMm / 4;
    const std::vector<Vec2> edge{{near, near}, {right, near}, {right, far}, {near, far}, {near, near}};
    in_pieces(edge, 200, [&](Vec2 from, Vec2 to) {
      rod(at_height(from, -kEdgeMm), at_height(to, -kEdgeMm), kEdgeMm, rgb(0x9A6A3C));
    });
  }

  void barrier(std::span<const Vec2> line_mm, double height_mm, double radius_mm, const Colour& colour) {
    in_pieces(line_mm, 40, [&](Vec2 from, Vec2 to) {
      const double z_mm = ground_mm(from) + height_mm - radius_mm;
      rod(at_height(from, z_mm), at_height(to, z_mm), radius_mm, colour, Finish::kMottled);
      shadow(at_height(from, z_mm), at_height(to, z_mm), radius_mm + 2, 4);
    });
  }

  void stain(std::span<const Vec2> line_mm, double radius_mm, const Colour& colour) {
    in_pieces(line_mm, 120, [&](Vec2 from, Vec2 to) {
      models_.strokes.push_back({Stroke::Kind::kStain, from, to, radius_mm, 4, 1, ceiling_mm_, colour});
    });
  }

  void add_scenery(const Scenery& scenery) {
    const Terrain& piece = scenery.piece;
    const Colour colour = rgb(scenery.colour);
    const double radius_mm = scenery.width_mm / 2;
    if (piece.kind == TerrainKind::kBuilding) {
      add_house(piece.points_mm, piece.height_mm, colour);
    } else if (is_area(piece.kind)) {
      models_.shapes.push_back({Plateau{piece.points_mm, kPaperMm / 2}, colour, Finish::kFelt});
      if (piece.height_mm > 0) add_trees(piece.points_mm, piece.height_mm / kTreeMm);
    } else if (piece.kind == TerrainKind::kHedge) {
      for (const double share : {0.55, 1.0})
        barrier(piece.points_mm, share * piece.height_mm, radius_mm, colour);
    } else if (piece.height_mm > 0) {
      add_wall(piece.points_mm, piece.height_mm, radius_mm, colour);
    } else {
      stain(piece.points_mm, radius_mm, colour);
    }
  }

  void add_wall(std::span<const Vec2> line_mm, double height_mm, double half_mm, const Colour& colour) {
    in_pieces(line_mm, 60, [&](Vec2 from, Vec2 to) {
      const Vec2 side = right_of(to - from) * (half_mm / distance(from, to));
      block(std::array{from - side, to - side, to + side, from + side}, 0, height_mm, colour,
            Finish::kMottled);
      shadow(at_height(from, height_mm - 1), at_height(to, height_mm - 1), half_mm, 3);
    });
  }

  void add_house(const std::vector<Vec2>& corners_mm, double ridge_mm, const Colour& tiles) {
    const double eaves_mm = 0.6 * ridge_mm;
    block(corners_mm, 0, eaves_mm, rgb(0xD8CDB4), Finish::kMottled);
    // A face cannot be quite upright, so the gables lean in a little.
    const Vec2 inwards = (corners_mm[1] - corners_mm[0]) * 0.01;
    const Vec2 start = (corners_mm[0] + corners_mm[3]) / 2 + inwards;
    const Vec2 end = (corners_mm[1] + corners_mm[2]) / 2 - inwards;
    for (const Plateau& face :
         sloping_sides(corners_mm, eaves_mm, std::array{start, end, end, start}, ridge_mm))
      models_.shapes.push_back({face, tiles, Finish::kMottled});
    const double half_mm = distance(corners_mm[0], corners_mm[3]) / 2;
    shadow(at_height(start + inwards * 25, eaves_mm), at_height(end - inwards * 25, eaves_mm), half_mm + 3,
           5);
  }

  void add_terrain(const Terrain& piece) {
    const auto patch = [&](const Colour& colour, Finish finish) {
      const double z_mm = ground_mm(piece.points_mm.front()) + kPaperMm / 2;
      block(piece.points_mm, 0, z_mm, colour, finish);
    };
    switch (piece.kind) {
      case TerrainKind::kHill:
        return add_hill(piece);
      case TerrainKind::kWoods:
        patch({0.5F, 0.5F, 0.7F}, Finish::kCloth);
        return add_trees(piece.points_mm);
      case TerrainKind::kBuilding:
      case TerrainKind::kTown:
        return block(piece.points_mm, 0, ground_mm(piece.points_mm.front()) + 55, rgb(0x8C5A46),
                     Finish::kMottled);
      case TerrainKind::kRough:
      case TerrainKind::kBridge:
      case TerrainKind::kFord:
        return patch(rgb(0x857A62), Finish::kMottled);
      case TerrainKind::kWater:
        return patch(rgb(0x47708F), Finish::kPlain);
      case TerrainKind::kHedge:
        return barrier(piece.points_mm, 18, 9, rgb(0x35582A));
      case TerrainKind::kWall:
      case TerrainKind::kFortification:
        return barrier(piece.points_mm, 12, 6, rgb(0x96938A));
      case TerrainKind::kFence:
        return barrier(piece.points_mm, 14, 1.5, rgb(0x6E5236));
      case TerrainKind::kRoad:
        return stain(piece.points_mm, 32, rgb(0xB09A74));
      case TerrainKind::kStream:
        return stain(piece.points_mm, 20, rgb(0x47708F));
    }
  }

  void add_hill(const Terrain& hill) {
    block(hill.points_mm, 0, hill.height_mm, {1.05F, 1.15F, 1.25F}, Finish::kCloth);
    std::vector<Vec2> foot_mm = hill.points_mm;
    foot_mm.push_back(foot_mm.front());
    in_pieces(foot_mm, 60, [&](Vec2 from, Vec2 to) { shadow(at_height(from, 1), at_height(to, 1), 7, 8); });
  }

  void add_trees(const std::vector<Vec2>& outline_mm, double scale = 1) {
    cv::RNG random = random_for(outline_mm.front().x);
    const Vec2 centre_mm = centre_of(outline_mm);
    for (const Vec2 corner : outline_mm) {
      const Vec2 place_mm = centre_mm + (corner - centre_mm) * random.uniform(0.3, 0.8);
      const Footing tree{
          {place_mm, random.uniform(0.0, 360.0)}, ground_mm(place_mm), scale * random.uniform(0.8, 1.2)};
      const Colour leaves = rgb(0x3C6B2C) * random.uniform(0.7F, 1.2F);
      rod(tree(0, 0, 0), tree(0, 0, 45), 4, rgb(0x4E3A26));
      for (const Vec3 bough : {tree(0, 0, 68), tree(14, 4, 52), tree(-10, 12, 50), tree(-4, -14, 54)}) {
        rod(bough, bough, 19 * tree.scale, leaves, Finish::kMottled);
      }
      shadow(tree(0, 0, 45), tree(0, 0, 65), 28 * tree.scale, 10);
    }
  }

  void add_marker(int id, double size_mm, const Pose& pose, double z_mm, const StandFlaws& work = {}) {
    const double half_mm = size_mm * scene_.look.print_scale * (0.5 + scene_.look.rim);
    const Footing paper{pose, z_mm, half_mm};
    const Vec3 corner = paper(-1, 1, 0);
    const Panel panel{corner, paper(1, 1, 0) - corner, paper(-1, -1, 0) - corner};
    models_.shapes.push_back({Print{panel, scene_.look.rim, id, dictionary_.side, dictionary_.codes.at(id),
                                    scene_.look.ink_bleed_mm / size_mm, work.trimmed},
                              Colour::all(scene_.look.paper)});
    if (work.tip_deg == 0) return;
    const Vec2 slope = direction(pose.heading_deg + work.tip_towards_deg) * std::tan(radians(work.tip_deg));
    transform(models_.shapes.back(), leaning_from_level(paper(0, 0, 0), pose.heading_deg, slope));
  }

  void add_loose_marker(const TableMarker& marker) {
    const double z_mm = ground_mm(marker.pose.position_mm) + std::max(marker.height_mm, kPaperMm);
    on_the_ground(marker.pose, [&] { add_marker(marker.id, marker.size_mm, marker.pose, z_mm); });
  }

  void add_sheet(const SpareSheet& sheet) {
    const double z_mm = ground_mm(sheet.pose.position_mm) + 0.1;
    const Vec2 size_mm = sheet.size_mm();
    const std::vector<Vec2> edge_mm = outline_mm({.width_mm = size_mm.x, .depth_mm = size_mm.y}, sheet.pose);
    models_.shapes.push_back({Plateau{edge_mm, z_mm}, Colour::all(scene_.look.paper)});
    for (int i = 0; i < std::ssize(sheet.ids); ++i) {
      const auto [row, column] = std::div(i, SpareSheet::kColumns);
      const Vec2 place_mm{(column + 0.75) * sheet.pitch_mm() - size_mm.x / 2,
                          size_mm.y / 2 - (row + 0.75) * sheet.pitch_mm()};
      add_marker(sheet.ids[i], sheet.marker_mm, {sheet.pose.to_table(place_mm), sheet.pose.heading_deg},
                 z_mm + kPaperMm);
    }
  }

  void add_stand(const Placement& placement) {
    for (const Unit& unit : scene_.game.units) {
      const auto stand = std::ranges::find(unit.stands, placement.marker, &Stand::marker);
      if (stand == unit.stands.end()) continue;
      if (placement.lift_mm > 0) return add_stand(unit, *stand, placement);
      return on_the_ground(placement.pose, [&] { add_stand(unit, *stand, placement); });
    }
    throw std::invalid_argument(fmt::format("No stand of the game has marker {}.", placement.marker));
  }

  void add_stand(const Unit& unit, const Stand& stand, const Placement& placement) {
    const Pose& pose = placement.pose;
    const double bottom_mm = ground_mm(pose.position_mm) + placement.lift_mm;
    const StandFlaws& work = placement.handiwork;
    const double paper_mm = stand.marker_mm * scene_.look.print_scale * (1 + 2 * scene_.look.rim);
    const double marker_z_mm = bottom_mm + std::max(stand.marker_height_mm + work.thicker_mm, 2 * kPaperMm);
    const double dip_mm = paper_mm / std::sqrt(2) * std::abs(std::sin(radians(work.tip_deg)));
    const double top_mm = std::min(bottom_mm + 3 + work.thicker_mm, marker_z_mm - kPaperMm - dip_mm);
    block(outline_mm(stand, pose), bottom_mm, top_mm, rgb(0x6A7A38), Finish::kMottled);
    Pose glued = stand.marker_pose(pose);
    glued.heading_deg += work.crooked_deg;
    add_marker(stand.marker, stand.marker_mm, glued, marker_z_mm, work);
    if (scene_.look.figure_height_mm <= 0) return;

    cv::RNG random = random_for(stand.marker);
    const Colour coat = unit.side == scene_.game.units.front().side ? rgb(0xC22A24) : rgb(0x3850B0);
    const int files = std::max(1, static_cast<int>(stand.width_mm / (unit.type == "horse" ? 25 : 18)));
    for (int file = 0; file < files; ++file) {
      const double right_mm = ((file + 0.5) / files - 0.5) * stand.width_mm + random.uniform(-1.5, 1.5);
      const Vec2 place_mm{right_mm, front_edge_mm(stand, right_mm) - random.uniform(7.0, 10.0)};
      Footing figure{{pose.to_table(place_mm), pose.heading_deg + random.uniform(-20.0, 20.0)},
                     top_mm,
                     scene_.look.figure_height_mm / 30};
      if (unit.type == "artillery" && file == files / 2) {
        add_gun(figure);
        continue;
      }
      if (unit.type == "horse") {
        add_horse(figure, random);
        figure.z_mm += 9 * figure.scale;
      }
      add_soldier(figure, coat, random);
    }
    if (!work.second_rank) return;
    for (const double side : {-1.0, 1.0}) {
      const Vec2 place_mm =
          stand.marker_offset_mm + Vec2{side * (paper_mm / 2 + random.uniform(3.5, 8.0)), 0};
      if (std::abs(place_mm.x) > stand.width_mm / 2) continue;
      const Pose stance{pose.to_table(place_mm), pose.heading_deg + random.uniform(-20.0, 20.0)};
      add_soldier({stance, top_mm, scene_.look.figure_height_mm / 30}, coat, random);
    }
  }

  void add_soldier(const Footing& at, const Colour& coat, cv::RNG& random) {
    rod(at(0, 0, 2), at(0, 0, 12), 2.8 * at.scale, rgb(0xD8D2C0));
    rod(at(0, 0, 14), at(0, 0, 20), 3.6 * at.scale, coat);
    rod(at(-3.2, 0, 20), at(3.2, 0, 20), 2.3 * at.scale, coat);
    rod(at(0, 0.4, 25), at(0, 0.4, 25), 2.3 * at.scale, rgb(0xD9A382));
    rod(at(-1.6, 0, 28), at(1.6, 0, 28), 2 * at.scale, rgb(0x1E1C1C));
    const bool shouldered = random.uniform(0, 2) == 0;
    const Vec3 muzzle = shouldered ? at(-4, random.uniform(-11.0, -3.0), 37) : at(1, 18, 23);
    rod(shouldered ? at(-4, 3, 12) : at(3, -2, 20), muzzle, 0.7 * at.scale, rgb(0x5A4430));
    shadow(at(0, 0, 0), at(0, 0, 27), 3.5 * at.scale, 2);
  }

  void add_horse(const Footing& at, cv::RNG& random) {
    const Colour hide = random.uniform(0, 3) == 0 ? rgb(0xD5D2CA) : rgb(0x5C3A22);
    rod(at(0, -7, 14), at(0, 8, 14), 4.6 * at.scale, hide);
    rod(at(0, 9, 16), at(0, 16, 24), 2.6 * at.scale, hide);
    for (const double leg : {-7.0, 7.0}) rod(at(0, leg, 1), at(0, leg, 12), 2.2 * at.scale, hide);
    shadow(at(0, -7, 14), at(0, 12, 16), 4.6 * at.scale, 2);
  }

  void add_gun(const Footing& at) {
    rod(at(0, -5, 11), at(0, 17, 13), 2.2 * at.scale, rgb(0xB8923C));
    for (const double wheel : {-6.5, 6.5})
      rod(at(wheel, -3, 6), at(wheel, 7, 6), 2 * at.scale, rgb(0x555A60));
    shadow(at(0, -3, 8), at(0, 12, 10), 5 * at.scale, 2);
  }

  void add_die(const Pose& pose) {
    cv::RNG random = random_for(pose.heading_deg);
    const bool dark = random.uniform(0, 3) == 0;
    const Colour light = rgb(0xEAE8E0);
    const Colour black = rgb(0x202024);
    const Footing die{pose, ground_mm(pose.position_mm)};
    block(corners_mm({.width_mm = 16, .depth_mm = 16}, pose), die.z_mm, die.z_mm + 16, dark ? black : light,
          Finish::kPlain);
    const auto pip = [&](double right, double forward) {
      rod(die(right, forward, 15), die(right, forward, 15), 1.9, dark ? light : black);
    };
    const int pips = random.uniform(1, 7);
    if (pips % 2 == 1) pip(0, 0);
    for (int pair = 0; pair < pips / 2; ++pair) {
      const double forward = std::array{4.5, -4.5, 0.0}[pair];
      pip(4.5, forward);
      pip(-4.5, -forward);
    }
    shadow(die(0, 0, 0), die(0, 0, 15), 9, 3);
  }

  void add_hand(const Hand& hand) {
    const Footing at{hand.palm, hand.height_mm};
    const auto limb = [&](Vec3 from, Vec3 to, double radius_mm, std::uint32_t colour = 0xDDA588) {
      rod(from, to, radius_mm, rgb(colour), Finish::kHand);
      shadow(from, to, radius_mm, 8 + to.z / 8);
    };
    for (int finger = 0; finger < 4; ++finger) {
      const double right = 20 * (finger - 1.5);
      const double reach = std::array{108.0, 118.0, 111.0, 92.0}[finger];
      limb(at(right * 0.55, -45, 6), at(right * 0.95, 35, 2), 16);
      limb(at(right, 35, 4), at(right * 1.15, reach, -12), 9.5);
    }
    limb(at(-22, -30, 2), at(-55, 10, -4), 14);
    limb(at(-55, 10, -4), at(-64, 48, -12), 10.5);
    limb(at(0, -55, 8), at(0, -170, 50), 29);
    for (int piece = 0; piece < 6; ++piece) {
      const double back = 190 + 120 * piece;
      limb(at(0, -back, back * 0.3), at(0, -back - 120, (back + 120) * 0.3), 38 + piece, 0x44546A);
    }
  }

  void add_light(const Light& light) {
    for (const Shadow& patch : light.shadows) {
      models_.strokes.push_back({Stroke::Kind::kShadow, patch.centre_mm, patch.centre_mm, patch.radius_mm,
                                 patch.radius_mm / 5, patch.depth, ceiling_mm_});
    }
    for (const LightPatch& patch : light.patches) {
      models_.strokes.push_back({Stroke::Kind::kPatch, patch.from_mm, patch.to_mm, patch.width_mm / 2,
                                 patch.softness_mm, patch.gain, ceiling_mm_});
    }
    for (const Reflection& spot : light.reflections) {
      models_.strokes.push_back({Stroke::Kind::kReflection, spot.centre_mm, spot.centre_mm, spot.radius_mm,
                                 spot.radius_mm, spot.strength, ceiling_mm_});
    }
    for (const ProjectedLine& line : light.projected) {
      in_pieces(std::array{line.from_mm, line.to_mm}, 40, [&](Vec2 from, Vec2 to) {
        models_.strokes.push_back({Stroke::Kind::kBeam, from, to, line.width_mm / 2, 1, line.brightness,
                                   ceiling_mm_, Colour{0.4F, 1.05F, 1.1F}});
      });
    }
  }

  const Scene& scene_;
  const Dictionary& dictionary_;
  TrueGround ground_;
  double ceiling_mm_;
  Models models_;
};

}  // namespace

Models build_models(const Scene& scene, const Dictionary& dictionary) {
  return Modeller(scene, dictionary).build();
}

}  // namespace vedette
