#include "model/projector.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/camera.h"
#include "model/json_checks.h"
#include "model/words.h"

namespace vedette {
namespace {

constexpr std::string_view kFormat = "vedette-projector/1";
constexpr std::string_view kDamaged = "this is damaged; run `vedette calibrate projector` again";

std::span<const JsonNode> exactly(std::size_t count, const JsonNode& list) {
  if (list.items().size() != count) list.fail(kDamaged);
  return list.items();
}

Vec3 read_vector(const JsonNode& list) {
  const std::span<const JsonNode> items = exactly(3, list);
  return {items[0].number(-1e6, 1e6), items[1].number(-1e6, 1e6), items[2].number(-1e6, 1e6)};
}

std::string vector_text(Vec3 v) { return fmt::format("[{:.9g}, {:.9g}, {:.9g}]", v.x, v.y, v.z); }

}  // namespace

Vec2 Projector::share_at(Vec3 point_mm) const {
  constexpr double kPastTheCorners = 1.5;
  const double onward = position_mm.z / std::max(position_mm.z - point_mm.z, 1.0);
  const Vec3 on_cloth = at_height(in_plan(position_mm + (point_mm - position_mm) * onward), 1);
  // Far outside the picture a point can pass the horizon, or the distortion fold back, and it would return.
  const auto& [across, down, depth] = picture_from_cloth;
  const Vec2 ideal = Vec2{dot(across, on_cloth), dot(down, on_cloth)} / std::max(dot(depth, on_cloth), 1e-2);
  const Vec2 near = ideal / std::max(1.0, length(ideal) / kPastTheCorners);
  const Lens lens{
      .fx = 1, .fy = 1, .distortion = {distortion[0], distortion[1], distortion[2], distortion[3]}};
  const Vec2 bent = lens.to_pixel(near) + (ideal - near);
  return {0.5 + bent.x / 2, 0.5 + bent.y / 2 * picture_px.x / picture_px.y};
}

bool Projector::lights(Vec3 point_mm) const {
  const Vec2 share = share_at(point_mm);
  return share.x >= 0 && share.x <= 1 && share.y >= 0 && share.y <= 1;
}

std::string projector_text(const Projector& projector) {
  const auto& [across, down, depth] = projector.picture_from_cloth;
  return fmt::format(
      "{{\"format\": \"{}\", \"width\": {:.0f}, \"height\": {:.0f}, \"position_mm\": {}, "
      "\"picture_from_cloth\": [{}, {}, {}], \"distortion\": [{:.9g}]}}",
      kFormat, projector.picture_px.x, projector.picture_px.y, vector_text(projector.position_mm),
      vector_text(across), vector_text(down), vector_text(depth), fmt::join(projector.distortion, ", "));
}

Projector read_projector(const JsonNode& root) {
  refuse_misspelt_keys(root,
                       {"format", "width", "height", "position_mm", "picture_from_cloth", "distortion"});
  if (!same_word(root.text_or("format", ""), kFormat)) {
    root.fail("this is not a projector file; give one made by `vedette calibrate projector`");
  }
  Projector projector{.picture_px = {root.at("width").number(16, 32768), root.at("height").number(16, 32768)},
                      .position_mm = read_vector(root.at("position_mm"))};
  if (projector.position_mm.z < 50) root.at("position_mm").fail(kDamaged);
  const JsonNode& rows = root.at("picture_from_cloth");
  for (std::size_t row = 0; row < 3; ++row)
    projector.picture_from_cloth[row] = read_vector(exactly(3, rows)[row]);
  const auto& [across, down, depth] = projector.picture_from_cloth;
  if (std::abs(dot(cross(across, down), depth)) < 1e-12) rows.fail(kDamaged);
  for (std::size_t term = 0; term < 4; ++term) {
    projector.distortion[term] = exactly(4, root.at("distortion"))[term].number(-1, 1);
  }
  return projector;
}

Projector load_projector(const std::filesystem::path& path) {
  return read_projector(JsonNode::load(path, "projector file"));
}

}  // namespace vedette
