#include "files/projector_file.h"

#include "files/json_build.h"
#include "files/json_checks.h"
#include "files/json_edit.h"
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

Json vector_json(Vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

Json projector_json(const Projector& projector) {
  return json_object("format", kFormat, "width", std::lround(projector.picture_px.x), "height",
                     std::lround(projector.picture_px.y), "position_mm", vector_json(projector.position_mm),
                     "picture_from_cloth", json_array(projector.picture_from_cloth, vector_json),
                     "distortion", projector.distortion);
}

std::string projector_text(const Projector& projector) { return laid_out_json(projector_json(projector)); }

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
