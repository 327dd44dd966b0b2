#include "datasets/renderer.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include "datasets/models.h"
#include "datasets/shader.h"

namespace vedette {
namespace {

constexpr int kTilePx = 16;
/// Rays are found exactly on a grid of this pitch. Between its points they are under 0.01 pixels out.
constexpr int kGridPx = 4;

/// A Fibonacci lattice over a pixel. No two points share a row or a column, so even an edge along an axis is
/// placed to half of 1/count of a pixel.
struct Lattice {
  int count = 1;
  int stride = 0;

  Vec2 offset_px(int i) const { return {(i + 0.5) / count - 0.5, (i * stride % count + 0.5) / count - 0.5}; }
};
constexpr Lattice kForMarkers{34, 21};
constexpr Lattice kForModels{5, 2};

/// A plateau needs one ray: its edges are also those of the panels below it.
Lattice lattice_for(std::span<const Shape* const> shapes) {
  Lattice lattice;
  for (const Shape* shape : shapes) {
    if (std::holds_alternative<Print>(shape->geometry)) return kForMarkers;
    if (!std::holds_alternative<Plateau>(shape->geometry)) lattice = kForModels;
  }
  return lattice;
}

/// A shape or a stroke, and the pixels that it may reach.
template <typename Thing>
struct Boxed {
  const Thing* thing;
  cv::Rect box;
};

struct Tile {
  std::vector<Boxed<Shape>> shapes;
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

Hit nearest_hit(std::span<const Shape* const> shapes, const Ray& ray) {
  Hit hit;
  for (const Shape* shape : shapes) intersect(*shape, ray, hit);
  return hit;
}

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
        eye_mm_(camera_.position_mm()),
        shader_(scene),
        light_(camera_.lens.height, camera_.lens.width, CV_32FC(scene.sensor.colour ? 3 : 1)),
        grid_columns_(light_.cols / kGridPx + 2),
        tile_columns_((light_.cols + kTilePx - 1) / kTilePx),
        tiles_(tile_columns_ * ((light_.rows + kTilePx - 1) / kTilePx)) {
    for (int row = 0; row < light_.rows / kGridPx + 2; ++row) {
      for (int column = 0; column < grid_columns_; ++column) {
        const std::optional<Vec2> ideal = camera_.lens.to_ideal(Vec2{1.0 * column, 1.0 * row} * kGridPx);
        grid_.push_back(ideal ? camera_.camera_from_table.unrotate(at_height(*ideal, 1)) : Vec3{0, 0, 1});
        if (ideal)
          widest_ = {std::max(widest_.x, std::abs(ideal->x)), std::max(widest_.y, std::abs(ideal->y))};
      }
    }
  }

  bool suits(const Scene& scene) const { return setting_of(scene) == setting_; }

  const cv::Mat& draw(Models models) {
    models_ = std::move(models);
    for (Tile& tile : tiles_) {
      tile.shapes.clear();
      tile.strokes.clear();
      tile.contents = 0;
    }
    for (const Shape& shape : models_.shapes) sort_into_tiles(shape, &Tile::shapes);
    for (const Stroke& stroke : models_.strokes) sort_into_tiles(stroke, &Tile::strokes);
    cv::parallel_for_({0, static_cast<int>(tiles_.size())}, [this](const cv::Range& range) {
      for (int index = range.start; index < range.end; ++index) draw_tile(index);
    });
    return light_;
  }

  /// Sets `in_view` and `under_hand`, by rays to a hundred points of the marker's black square.
  void look_at(TrueStand& stand) const {
    constexpr int kPoints = 10;
    const auto shape = std::ranges::find_if(models_.shapes, [&](const Shape& candidate) {
      const auto* print = std::get_if<Print>(&candidate.geometry);
      return print != nullptr && print->id == stand.marker;
    });
    const auto& print = std::get<Print>(shape->geometry);
    const auto share = [&](int i) { return (print.rim + (i + 0.5) / kPoints) / (1 + 2 * print.rim); };
    int seen = 0;
    std::vector<const Shape*> shapes;
    for (int i = 0; i < kPoints * kPoints; ++i) {
      const Vec3 point_mm = print.paper.corner_mm + print.paper.across_mm * share(i % kPoints) +
                            print.paper.down_mm * share(i / kPoints);
      const std::optional<Vec2> exact = camera_.project_if_in_view(point_mm);
      if (!exact) continue;
      const cv::Point pixel{cvRound(exact->x), cvRound(exact->y)};
      select_at(pixel, tiles_[pixel.y / kTilePx * tile_columns_ + pixel.x / kTilePx].shapes, shapes);
      const Shape* first = nearest_hit(shapes, {eye_mm_, point_mm - eye_mm_}).shape;
      if (first == &*shape) ++seen;
      if (first != nullptr && first->finish == Finish::kHand) stand.under_hand = true;
    }
    stand.in_view = 1.0 * seen / (kPoints * kPoints);
  }

 private:
  /// The pixels that may see the hull of some points.
  cv::Rect box_around(const std::vector<Vec3>& points_mm) const {
    // Lines are straight before the lens bends them, and far outside the view it folds them back.
    Vec2 low = widest_;
    Vec2 high = widest_ * -1;
    for (const Vec3 point_mm : points_mm) {
      const Vec3 ahead = camera_.camera_from_table * point_mm;
      const Vec2 ideal = in_plan(ahead) / std::max(ahead.z, 1.0);
      low = {std::min(low.x, std::max(ideal.x, -widest_.x)), std::min(low.y, std::max(ideal.y, -widest_.y))};
      high = {std::max(high.x, std::min(ideal.x, widest_.x)), std::max(high.y, std::min(ideal.y, widest_.y))};
    }
    cv::Rect box;
    for (const double x : {low.x, std::clamp(0.0, low.x, high.x), high.x}) {
      for (const double y : {low.y, std::clamp(0.0, low.y, high.y), high.y}) {
        const Vec2 pixel = camera_.lens.to_pixel({x, y});
        box |= cv::Rect(cvFloor(pixel.x), cvFloor(pixel.y), 2, 2);
      }
    }
    return box & cv::Rect({}, light_.size());
  }

  template <typename Thing>
  void sort_into_tiles(const Thing& thing, std::vector<Boxed<Thing>> Tile::*list) {
    const cv::Rect box = box_around(hull_mm(thing));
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
    std::vector<const Shape*> shapes;
    std::vector<const Stroke*> strokes;
    for (cv::Point pixel = area.tl(); pixel.y < area.br().y; ++pixel.y) {
      for (pixel.x = area.x; pixel.x < area.br().x; ++pixel.x) {
        select_at(pixel, tile.shapes, shapes);
        select_at(pixel, tile.strokes, strokes);
        const Colour colour = trace(pixel, shapes, strokes);
        if (light_.channels() == 3) {
          light_.at<Colour>(pixel) = colour;
        } else {
          light_.at<float>(pixel) = colour.dot({0.114F, 0.587F, 0.299F});
        }
      }
    }
  }

  /// The mean light over a pixel. Each surface in it is shaded once, and counts by its share of the rays.
  Colour trace(cv::Point pixel, std::span<const Shape* const> shapes,
               std::span<const Stroke* const> strokes) const {
    const Vec3* above = &grid_[pixel.y / kGridPx * grid_columns_ + pixel.x / kGridPx];
    const Vec3* below = above + grid_columns_;
    const double across = 1.0 * (pixel.x % kGridPx) / kGridPx;
    const Vec3 top = above[0] + (above[1] - above[0]) * across;
    const Vec3 by_y = (below[0] + (below[1] - below[0]) * across - top) * (1.0 / kGridPx);
    const Ray centre{eye_mm_, top + by_y * (pixel.y % kGridPx)};
    const Lattice lattice = lattice_for(shapes);
    if (lattice.count == 1) return shader_.shade(centre, nearest_hit(shapes, centre), strokes);

    const Vec3 by_x = (above[1] - above[0]) * (1.0 / kGridPx);
    std::array<std::pair<Hit, Colour>, kForMarkers.count> shaded;
    auto* shaded_end = shaded.data();
    Colour sum;
    for (int i = 0; i < lattice.count; ++i) {
      const Vec2 offset = lattice.offset_px(i);
      const Ray ray{eye_mm_, centre.step + by_x * offset.x + by_y * offset.y};
      const Hit hit = nearest_hit(shapes, ray);
      auto* known = std::find_if(shaded.data(), shaded_end, [&](const auto& entry) {
        return entry.first.shape == hit.shape && entry.first.on_toner == hit.on_toner;
      });
      if (known == shaded_end) *shaded_end++ = {hit, shader_.shade(ray, hit, strokes)};
      sum += known->second;
    }
    return sum / lattice.count;
  }

  std::size_t setting_;
  Camera camera_;
  Vec3 eye_mm_;
  Shader shader_;
  cv::Mat light_;
  int grid_columns_;
  std::vector<Vec3> grid_;  ///< The directions of rays, in the table frame.
  Vec2 widest_;             ///< The largest undistorted x and y in view.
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
  for (const Placement& placement : scene.stands) {
    TrueStand stand{
        .marker = placement.marker,
        .pose = {placement.pose.position_mm, wrap_heading_deg(placement.pose.heading_deg)},
        .z_mm = ground_height_mm(scene.game.terrain, placement.pose.position_mm) + placement.lift_mm,
        .moving = placement.moving || placement.lift_mm > 0};
    canvas_->look_at(stand);
    shot.truth.push_back(stand);
  }
  return shot;
}

}  // namespace vedette
