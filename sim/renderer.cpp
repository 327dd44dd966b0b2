#include "sim/renderer.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include "sim/models.h"
#include "sim/pixel_rays.h"
#include "sim/shader.h"
#include "sim/true_ground.h"

namespace vedette {
namespace {

constexpr int kTilePx = 16;

/// A Fibonacci lattice over a pixel. No two points share a row or a column, so even an edge along an axis is
/// placed to half of 1/count of a pixel.
struct Lattice {
  int count = 1;
  int stride = 0;

  Vec2 offset_px(int i) const { return {(i + 0.5) / count - 0.5, (i * stride % count + 0.5) / count - 0.5}; }
};
constexpr Lattice kForMarkers{34, 21};
constexpr Lattice kForModels{5, 2};

/// A shape or a stroke, and the pixels that it may reach.
template <typename Thing>
struct Boxed {
  const Thing* thing;
  cv::Rect box;
};

struct Tile {
  std::vector<Boxed<Solid>> shapes;
  std::vector<Boxed<Stroke>> strokes;
  std::size_t contents = 0;          ///< The sum of their fingerprints.
  std::optional<std::size_t> drawn;  ///< The contents when it was last drawn.
};

template <typename Thing>
void select_at(cv::Point pixel, const std::vector<Boxed<Thing>>& boxed, std::vector<const Thing*>& selected) {
  selected.clear();
  for (const auto& [thing, box] : boxed) {
    if (box.contains(pixel)) selected.push_back(thing);
  }
}

Hit nearest_hit(std::span<const Solid* const> shapes, const LightRay& ray) {
  Hit hit;
  for (const Solid* shape : shapes) intersect(*shape, ray, hit);
  return hit;
}

bool same_surface(const Hit& one, const Hit& other) {
  return one.shape == other.shape && one.on_toner == other.on_toner;
}

bool is_print(const Solid* shape) { return std::holds_alternative<Print>(shape->geometry); }

/// Draws the pixels of one tile. Only those with an edge in them get more than one ray.
class TileTracer {
 public:
  TileTracer(const Tile& tile, const PixelRays& rays, const Shader& shader)
      : tile_(tile), rays_(rays), shader_(shader) {}

  Colour trace(cv::Point pixel) {
    select_at(pixel, tile_.shapes, shapes_);
    select_at(pixel, tile_.strokes, strokes_);
    const RayBundle pencil = rays_.at(pixel);
    if (shapes_.empty()) return shader_.shade(pencil.centre, {}, strokes_);

    std::array<Hit, 4> corners;
    for (int i = 0; i < 4; ++i) corners[i] = corner_hit(pixel, pencil, i % 2, i / 2);
    const bool plain =
        std::ranges::all_of(corners, [&](const Hit& hit) { return same_surface(hit, corners[0]); });
    if (plain && !near_small_marker(pixel)) {
      Hit hit = corners[0];
      hit.steps = (corners[0].steps + corners[3].steps) / 2;
      return shader_.shade(pencil.centre, hit, strokes_);
    }
    // A base or a hill that is at none of the corners is as good as absent. A musket may not be.
    std::erase_if(shapes_, [&](const Solid* shape) {
      return !is_print(shape) && !std::holds_alternative<Capsule>(shape->geometry) &&
             std::ranges::find(corners, shape, &Hit::shape) == corners.end();
    });
    return average(pencil, std::ranges::any_of(shapes_, is_print) ? kForMarkers : kForModels);
  }

 private:
  const Hit& corner_hit(cv::Point pixel, const RayBundle& pencil, int right, int down) {
    std::optional<Hit>& hit = corners_[pixel.y % kTilePx + down][pixel.x % kTilePx + right];
    if (!hit) hit = nearest_hit(shapes_, pencil.through({right - 0.5, down - 0.5}));
    return *hit;
  }

  /// Where cells are only a few pixels wide, the tip of one that slips between two corners matters.
  bool near_small_marker(cv::Point pixel) const {
    return std::ranges::any_of(tile_.shapes, [&](const Boxed<Solid>& shape) {
      return is_print(shape.thing) && shape.box.contains(pixel) &&
             std::min(shape.box.width, shape.box.height) < 40;
    });
  }

  /// Each surface is shaded once, and counts by its share of the rays.
  Colour average(const RayBundle& pencil, const Lattice& lattice) {
    shaded_.clear();
    Colour sum;
    for (int i = 0; i < lattice.count; ++i) {
      const LightRay ray = pencil.through(lattice.offset_px(i));
      const Hit hit = nearest_hit(shapes_, ray);
      auto known =
          std::ranges::find_if(shaded_, [&](const auto& entry) { return same_surface(entry.first, hit); });
      if (known == shaded_.end()) known = shaded_.emplace(known, hit, shader_.shade(ray, hit, strokes_));
      sum += known->second;
    }
    return sum / lattice.count;
  }

  const Tile& tile_;
  const PixelRays& rays_;
  const Shader& shader_;
  std::array<std::array<std::optional<Hit>, kTilePx + 1>, kTilePx + 1> corners_;
  // These three belong to the pixel in hand, and are kept for their memory.
  std::vector<const Solid*> shapes_;
  std::vector<const Stroke*> strokes_;
  std::vector<std::pair<Hit, Colour>> shaded_;
};

/// A hash of all in a scene that can change every pixel.
std::size_t setting_of(const Scene& scene) {
  const auto& [lens, pose] = scene.camera;
  std::vector<double> numbers{1.0 * lens.width, 1.0 * lens.height, lens.fx, lens.fy, lens.cx, lens.cy};
  numbers.insert(numbers.end(), lens.distortion.begin(), lens.distortion.end());
  for (const Vec3 row : {pose.rotation[0], pose.rotation[1], pose.rotation[2], pose.translation_mm}) {
    numbers.insert(numbers.end(), {row.x, row.y, row.z});
  }
  numbers.push_back(scene.sensor.colour ? 3 : 1);
  return fingerprint(numbers) + Shader::fingerprint_of(scene);
}

}  // namespace

/// The light that reaches one camera in one setting, kept from frame to frame.
class Renderer::Canvas {
 public:
  explicit Canvas(const Scene& scene)
      : setting_(setting_of(scene)),
        camera_(scene.camera),
        rays_(camera_),
        shader_(scene),
        light_(camera_.lens.height, camera_.lens.width, CV_32FC(scene.sensor.colour ? 3 : 1)),
        tile_columns_((light_.cols + kTilePx - 1) / kTilePx),
        tiles_(tile_columns_ * ((light_.rows + kTilePx - 1) / kTilePx)) {}

  bool suits(const Scene& scene) const { return setting_of(scene) == setting_; }

  const cv::Mat& draw(Models models) {
    models_ = std::move(models);
    for (Tile& tile : tiles_) {
      tile.shapes.clear();
      tile.strokes.clear();
      tile.contents = 0;
    }
    for (const Solid& shape : models_.shapes) sort_into_tiles(shape, &Tile::shapes);
    for (const Stroke& stroke : models_.strokes) sort_into_tiles(stroke, &Tile::strokes);
    cv::parallel_for_({0, static_cast<int>(tiles_.size())}, [this](const cv::Range& range) {
      for (int index = range.start; index < range.end; ++index) draw_tile(index);
    });
    return light_;
  }

  /// Sets `in_view` and `under_hand`, by rays to a hundred points of the marker's black square.
  void look_at(TrueStand& stand) const {
    constexpr int kPoints = 10;
    const auto shape = std::ranges::find_if(models_.shapes, [&](const Solid& candidate) {
      const auto* print = std::get_if<Print>(&candidate.geometry);
      return print != nullptr && print->id == stand.marker;
    });
    const auto& print = std::get<Print>(shape->geometry);
    const auto share = [&](int i) { return (print.rim + (i + 0.5) / kPoints) / (1 + 2 * print.rim); };
    const Vec3 eye_mm = camera_.position_mm();
    int seen = 0;
    std::vector<const Solid*> shapes;
    for (int i = 0; i < kPoints * kPoints; ++i) {
      const Vec3 point_mm = print.paper.corner_mm + print.paper.across_mm * share(i % kPoints) +
                            print.paper.down_mm * share(i / kPoints);
      const std::optional<Vec2> exact = camera_.project_if_in_view(point_mm);
      if (!exact) continue;
      const cv::Point pixel{cvRound(exact->x), cvRound(exact->y)};
      select_at(pixel, tiles_[pixel.y / kTilePx * tile_columns_ + pixel.x / kTilePx].shapes, shapes);
      const Solid* first = nearest_hit(shapes, {eye_mm, point_mm - eye_mm}).shape;
      if (first == &*shape) ++seen;
      if (first != nullptr && first->finish == Finish::kHand) stand.under_hand = true;
    }
    stand.in_view = 1.0 * seen / (kPoints * kPoints);
  }

 private:
  template <typename Thing>
  void sort_into_tiles(const Thing& thing, std::vector<Boxed<Thing>> Tile::*list) {
    const cv::Rect box = rays_.box_around(hull_mm(thing));
    const std::size_t mark = fingerprint(thing);
    for (int row = box.y / kTilePx; row * kTilePx < box.br().y; ++row) {
      for (int column = box.x / kTilePx; column * kTilePx < box.br().x; ++column) {
        Tile& tile = tiles_[row * tile_columns_ + column];
        (tile.*list).push_back({&thing, box});
        tile.contents += mark;
      }
    }
  }

  void draw_tile(int index) {
    Tile& tile = tiles_[index];
    if (tile.drawn == tile.contents) return;
    tile.drawn = tile.contents;
    const cv::Rect area =
        cv::Rect(index % tile_columns_ * kTilePx, index / tile_columns_ * kTilePx, kTilePx, kTilePx) &
        cv::Rect({}, light_.size());
    TileTracer tracer(tile, rays_, shader_);
    for (cv::Point pixel = area.tl(); pixel.y < area.br().y; ++pixel.y) {
      for (pixel.x = area.x; pixel.x < area.br().x; ++pixel.x) {
        const Colour colour = tracer.trace(pixel);
        if (light_.channels() == 3) {
          light_.at<Colour>(pixel) = colour;
        } else {
          light_.at<float>(pixel) = 0.114F * colour[0] + 0.587F * colour[1] + 0.299F * colour[2];
        }
      }
    }
  }

  std::size_t setting_;
  Camera camera_;
  PixelRays rays_;
  Shader shader_;
  cv::Mat light_;
  int tile_columns_;
  std::vector<Tile> tiles_;
  Models models_;
};

Renderer::Renderer(Dictionary dictionary) : dictionary_(std::move(dictionary)) {}

Renderer::~Renderer() = default;

Shot Renderer::shoot(const Scene& scene) {
  if (!canvas_ || !canvas_->suits(scene)) canvas_ = std::make_unique<Canvas>(scene);
  const cv::Mat& light = canvas_->draw(build_models(scene, dictionary_));
  Shot shot{develop(light, scene.sensor, scene.look.seed * 100'003 + shots_++)};
  const TrueGround ground(scene);
  for (const Placement& placement : scene.stands) {
    TrueStand stand{.marker = placement.marker,
                    .pose = {placement.pose.position_mm, wrap_heading_deg(placement.pose.heading_deg)},
                    .z_mm = ground.height_mm(placement.pose.position_mm) + placement.lift_mm,
                    .moving = placement.moving || placement.lift_mm > 0};
    canvas_->look_at(stand);
    shot.truth.push_back(stand);
  }
  return shot;
}

}  // namespace vedette
