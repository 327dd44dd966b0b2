#include "files/lens_file.h"

#include <nlohmann/json.hpp>

#include "files/json_checks.h"

namespace vedette {

Json lens_json(const Lens& lens) {
  return {{"width", lens.width},
          {"height", lens.height},
          {"fx", lens.fx},
          {"fy", lens.fy},
          {"cx", lens.cx},
          {"cy", lens.cy},
          {"distortion", lens.distortion},
          {"rms_px", lens.rms_px}};
}

Lens read_lens(const JsonNode& node) {
  constexpr int kWidest = 32768;
  refuse_misspelt_keys(node, {"width", "height", "fx", "fy", "cx", "cy", "distortion"});
  Lens lens;
  lens.width = node.at("width").integer(16, kWidest);
  lens.height = node.at("height").integer(16, kWidest);
  lens.fx = node.at("fx").number(10, 1e6);
  lens.fy = node.at("fy").number(lens.fx / 4, lens.fx * 4);
  lens.cx = node.at("cx").number(-lens.width, 2 * lens.width);
  lens.cy = node.at("cy").number(-lens.height, 2 * lens.height);
  std::size_t index = 0;
  for (const JsonNode& term : node.at("distortion").items()) {
    if (index < lens.distortion.size()) {
      lens.distortion[index++] = term.number(-1000, 1000);
    } else if (term.number() != 0) {
      term.fail(
          "only five distortion terms are supported; make the file again with `vedette calibrate lens`");
    }
  }
  lens.rms_px = node.number_or("rms_px", 0, 0, 1000);
  return lens;
}

Lens load_lens(const std::filesystem::path& path) { return read_lens(JsonNode::load(path, "lens file")); }

}  // namespace vedette
