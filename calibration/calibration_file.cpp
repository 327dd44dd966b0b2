#include "calibration/calibration_file.h"

#include <nlohmann/json.hpp>

#include "model/lens_file.h"

namespace vedette {
namespace {

constexpr const char* kFormat = "vedette-table/1";

std::array<double, 3> numbers_of(Vec3 v) { return {v.x, v.y, v.z}; }

template <std::size_t kCount>
std::array<double, kCount> read_numbers(const JsonNode& list) {
  if (list.items().size() != kCount) list.fail("this list is damaged; run `vedette calibrate table` again");
  std::array<double, kCount> numbers{};
  for (std::size_t i = 0; i < kCount; ++i) numbers[i] = list.items()[i].number(-1e6, 1e6);
  return numbers;
}

Vec3 read_vector(const JsonNode& list) {
  const auto [x, y, z] = read_numbers<3>(list);
  return {x, y, z};
}

Rigid3 read_camera_from_table(const JsonNode& root) {
  const JsonNode& rows = root.at("rotation");
  Rigid3 pose;
  auto& [right, down, ahead] = pose.rotation;
  for (std::size_t i = 0; i < 3 && rows.items().size() == 3; ++i)
    pose.rotation[i] = read_vector(rows.items()[i]);
  const double fault =
      length(cross(right, down) - ahead) + length(cross(down, ahead) - right) + std::abs(length(ahead) - 1);
  if (rows.items().size() != 3 || fault > 1e-4)
    rows.fail("this is not a rotation; run `vedette calibrate table` again");
  const Vec3 position_mm = read_vector(root.at("position_mm"));
  if (position_mm.z < 50)
    root.at("position_mm").fail("the camera is not above the table; run `vedette calibrate table` again");
  pose.translation_mm = pose.rotate(position_mm) * -1;
  return pose;
}

nlohmann::ordered_json calibration_json(const TableCalibration& calibration) {
  const Camera& camera = calibration.camera;
  const auto& [right, down, ahead] = camera.camera_from_table.rotation;
  return {{"format", kFormat},
          {"lens", lens_json(camera.lens)},
          {"position_mm", numbers_of(camera.position_mm())},
          {"rotation", {numbers_of(right), numbers_of(down), numbers_of(ahead)}},
          {"mirrored", calibration.mirrored},
          {"print_scale", calibration.print_scale},
          {"roughness_mm", calibration.roughness_mm},
          {"table_markers", marker_map_json(calibration.table_markers)},
          {"doubts", calibration.doubts}};
}

}  // namespace

nlohmann::ordered_json marker_map_json(const MarkerMap& map) {
  auto list = nlohmann::ordered_json::array();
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
  nlohmann::ordered_json file = calibration_json(calibrations.front());
  for (const TableCalibration& other : calibrations.subspan(1))
    file["other_cameras"].push_back(calibration_json(other));
  return file.dump(1) + "\n";
}

TableCalibration read_calibration(const JsonNode& root) {
  if (root.text_or("format", "") != kFormat) {
    root.fail("this is not a table calibration; give a file made by `vedette calibrate table`");
  }
  root.allow_only({"format", "lens", "position_mm", "rotation", "mirrored", "print_scale", "roughness_mm",
                   "table_markers", "doubts", "other_cameras"});
  TableCalibration calibration{.camera = {read_lens(root.at("lens")), read_camera_from_table(root)},
                               .mirrored = root.boolean_or("mirrored", false),
                               .print_scale = root.number_or("print_scale", 1, 0.5, 2),
                               .roughness_mm = root.number_or("roughness_mm", 0, 0, 1000)};
  calibration.table_markers = read_marker_map(root.items_of("table_markers"));
  for (const JsonNode& doubt : root.items_of("doubts")) {
    calibration.doubts.push_back(read_numbers<std::tuple_size_v<CameraChange>>(doubt));
  }
  return calibration;
}

TableCalibration load_calibration(const std::filesystem::path& path) {
  return read_calibration(JsonNode::load(path, "calibration file"));
}

std::vector<TableCalibration> load_calibrations(const std::filesystem::path& path) {
  const JsonNode root = JsonNode::load(path, "calibration file");
  std::vector<TableCalibration> calibrations{read_calibration(root)};
  for (const JsonNode& other : root.items_of("other_cameras"))
    calibrations.push_back(read_calibration(other));
  return calibrations;
}

}  // namespace vedette
