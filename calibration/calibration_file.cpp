#include "calibration/calibration_file.h"

#include <nlohmann/json.hpp>

#include "files/lens_file.h"

namespace vedette {
namespace {

constexpr const char* kFormat = "vedette-table/1";
constexpr double kFarthestMm = 1e5;

[[noreturn]] void fail_damaged(const JsonNode& node, const std::string& cause) {
  node.fail(cause + "; run `vedette calibrate table` again");
}

std::array<double, 3> numbers_of(Vec3 v) { return {v.x, v.y, v.z}; }

Vec3 read_vector(const JsonNode& list) {
  const std::span<const JsonNode> items = list.items();
  if (items.size() != 3) fail_damaged(list, "this list is damaged");
  const auto read = [&](std::size_t i) { return items[i].number(-kFarthestMm, kFarthestMm); };
  return {read(0), read(1), read(2)};
}

std::vector<CameraChange> read_doubts(std::span<const JsonNode> lists) {
  constexpr std::size_t kMostDoubts = 64;  // A calibration has one for each term, and two for a survey.
  constexpr double kLargestTerm = 100;     // But for a shift.
  std::vector<CameraChange> doubts;
  for (const JsonNode& list : lists) {
    CameraChange& doubt = doubts.emplace_back();
    if (list.items().size() != doubt.size() || doubts.size() > kMostDoubts)
      fail_damaged(list, "this list is damaged");
    for (int term = 0; term < std::ssize(doubt); ++term) {
      const double most = term >= kCameraShift && term < kFocal ? kFarthestMm : kLargestTerm;
      doubt[term] = list.items()[term].number(-most, most);
    }
  }
  return doubts;
}

Rigid3 read_camera_from_table(const JsonNode& root) {
  const JsonNode& rows = root.at("rotation");
  Rigid3 pose;
  auto& [right, down, ahead] = pose.rotation;
  for (std::size_t i = 0; i < 3 && rows.items().size() == 3; ++i)
    pose.rotation[i] = read_vector(rows.items()[i]);
  const double fault =
      length(cross(right, down) - ahead) + length(cross(down, ahead) - right) + std::abs(length(ahead) - 1);
  if (rows.items().size() != 3 || fault > 1e-4) fail_damaged(rows, "this is not a rotation");
  const Vec3 position_mm = read_vector(root.at("position_mm"));
  if (position_mm.z < 50) fail_damaged(root.at("position_mm"), "the camera is not above the table");
  if (ahead.z >= 0) fail_damaged(rows, "the camera looks away from the table");
  pose.translation_mm = pose.rotate(position_mm) * -1;
  return pose;
}

Json calibration_json(const TableCalibration& calibration) {
  const Camera& camera = calibration.camera;
  const auto& [right, down, ahead] = camera.camera_from_table.rotation;
  Json file{{"format", kFormat},
            {"lens", lens_json(camera.lens)},
            {"position_mm", numbers_of(camera.position_mm())},
            {"rotation", {numbers_of(right), numbers_of(down), numbers_of(ahead)}},
            {"mirrored", calibration.mirrored},
            {"print_scale", calibration.print_scale},
            {"roughness_mm", calibration.roughness_mm},
            {"height_sigma", calibration.height_sigma},
            {"table_markers", marker_map_json(calibration.table_markers)},
            {"doubts", calibration.doubts}};
  if (calibration.scale_sigma) file["scale_sigma"] = *calibration.scale_sigma;
  return file;
}

}  // namespace

Json marker_map_json(const MarkerMap& map) {
  Json list = Json::array();
  for (const TableMarker& marker : map) {
    list.push_back({{"id", marker.id},
                    {"x_mm", marker.pose.position_mm.x},
                    {"y_mm", marker.pose.position_mm.y},
                    {"heading_deg", marker.pose.heading_deg}});
  }
  return list;
}

MarkerMap read_marker_map(std::span<const JsonNode> items) {
  MarkerMap map;
  for (const JsonNode& node : items) {
    const Vec2 position_mm{node.at("x_mm").number(-1e6, 1e6), node.at("y_mm").number(-1e6, 1e6)};
    map.push_back({.id = node.at("id").integer(0, 100000),
                   .pose = {position_mm, node.at("heading_deg").number(0, 360)}});
  }
  return map;
}

std::string calibration_text(const TableCalibration& calibration) {
  return calibration_text({&calibration, 1});
}

std::string calibration_text(std::span<const TableCalibration> calibrations) {
  Json file = calibration_json(calibrations.front());
  for (const TableCalibration& other : calibrations.subspan(1))
    file["other_cameras"].push_back(calibration_json(other));
  return file.dump(1) + "\n";
}

TableCalibration read_calibration(const JsonNode& root) {
  if (root.text_or("format", "") != kFormat) {
    root.fail("this is not a table calibration; give a file made by `vedette calibrate table`");
  }
  root.allow_only({"format", "lens", "position_mm", "rotation", "mirrored", "print_scale", "roughness_mm",
                   "table_markers", "doubts", "other_cameras", "scale_sigma", "height_sigma"});
  TableCalibration calibration{.camera = {read_lens(root.at("lens")), read_camera_from_table(root)},
                               .mirrored = root.boolean_or("mirrored", false),
                               .print_scale = root.number_or("print_scale", 1, 0.5, 2),
                               .height_sigma = root.number_or("height_sigma", 0, 0, 100),
                               .roughness_mm = root.number_or("roughness_mm", 0, 0, 1000)};
  for (const JsonNode& marker : root.items_of("table_markers"))
    marker.allow_only({"id", "x_mm", "y_mm", "heading_deg"});
  calibration.table_markers = read_marker_map(root.items_of("table_markers"));
  if (const JsonNode* sigma = root.find("scale_sigma")) calibration.scale_sigma = sigma->number(0, 1);
  calibration.doubts = read_doubts(root.items_of("doubts"));
  return calibration;
}

std::vector<TableCalibration> load_calibrations(const std::filesystem::path& path) {
  const JsonNode root = JsonNode::load(path, "calibration file");
  std::vector<TableCalibration> calibrations{read_calibration(root)};
  for (const JsonNode& other : root.items_of("other_cameras")) {
    if (const JsonNode* nested = other.find("other_cameras"))
      fail_damaged(*nested, "only the first camera lists others");
    calibrations.push_back(read_calibration(other));
  }
  return calibrations;
}

}  // namespace vedette
