#include "tracker/sightings.h"

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>

#include "calibration/calibration_file.h"
#include "files/json_checks.h"
#include "files/poses_json.h"

namespace vedette {
namespace {

constexpr double kLargest = 1e6;

std::array<double, 9> read_covariance(const JsonNode& list) {
  cv::Matx33d matrix;
  if (list.items().size() != 9) list.fail("a covariance has nine numbers; give x, y and heading, by rows");
  for (int i = 0; i < 9; ++i) matrix.val[i] = list.items()[i].number(-kLargest, kLargest);
  const bool positive = matrix(0, 0) > 0 && cv::determinant(matrix.get_minor<2, 2>(0, 0)) > 0 &&
                        cv::determinant(matrix) > 1e-30;
  if (!positive || cv::norm(matrix - matrix.t()) > 1e-3 * cv::norm(matrix))
    list.fail("this is no covariance; it must be symmetric, with variances above 0");
  return std::to_array(matrix.val);
}

Warning read_stand_warning(const JsonNode& node) {
  refuse_misspelt_keys(node, {"text", "markers", "subject"});
  Warning warning{.sentence = node.at("text").text(), .subject = node.text_or("subject", "")};
  for (const JsonNode& marker : node.at("markers").items())
    warning.markers.push_back(marker.integer(0, static_cast<int>(kLargest)));
  return warning;
}

}  // namespace

std::string sightings_json(const CameraSightings& sightings, double sent_s) {
  std::vector<StandPose> poses;
  poses.reserve(sightings.stands.size());
  for (const StandSighting& sighting : sightings.stands) poses.push_back(sighting.stand);
  Json stands = stands_json(poses);
  for (std::size_t i = 0; i < poses.size(); ++i) {
    stands[i]["covariance"] = sightings.stands[i].covariance;
    stands[i]["weight"] = sightings.stands[i].weight;
  }
  Json warnings = Json::array();
  Json stand_warnings = Json::array();
  for (const Warning& warning : sightings.warnings) {
    if (warning.markers.empty()) {
      warnings.push_back(warning.sentence);
    } else {
      stand_warnings.push_back(
          {{"text", warning.sentence}, {"markers", warning.markers}, {"subject", warning.subject}});
    }
  }
  const Json message{{"format", kSightingsFormat},
                     {"camera", sightings.camera},
                     {"frame", sightings.frame},
                     {"captured_s", sightings.captured_s},
                     {"sent_s", sent_s},
                     {"photograph", sightings.is_photograph},
                     {"stands", std::move(stands)},
                     {"lifted", stands_json(sightings.lifted)},
                     {"survey", marker_map_json(sightings.survey)},
                     {"problem", sightings.problem},
                     {"warnings", std::move(warnings)},
                     {"stand_warnings", std::move(stand_warnings)},
                     {"knock", sightings.knock}};
  return json_line(message);
}

CameraSightings read_sightings(const JsonNode& root, double now_s) {
  refuse_misspelt_keys(root, {"format", "camera", "frame", "captured_s", "sent_s", "photograph", "stands",
                              "lifted", "survey", "problem", "warnings", "stand_warnings", "knock"});
  const double captured_s = root.at("captured_s").number();
  const double sent_s = root.find("sent_s") != nullptr ? root.at("sent_s").number() : captured_s;
  CameraSightings sightings{.camera = root.at("camera").text(),
                            .frame = static_cast<int>(root.number_or("frame", 0, 0, 2e9)),
                            .captured_s = now_s - std::clamp(sent_s - captured_s, 0.0, kLargest),
                            .is_photograph = root.boolean_or("photograph", false),
                            .survey = read_marker_map(root.items_of("survey")),
                            .problem = root.text_or("problem", ""),
                            .knock = root.text_or("knock", "")};
  const JsonNode& stands = root.at("stands");
  const std::vector<StandPose> poses = read_stand_poses(stands);
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const JsonNode& node = stands.items()[i];
    refuse_misspelt_keys(node, {"covariance", "weight"});
    sightings.stands.push_back(
        {poses[i], read_covariance(node.at("covariance")), node.number_or("weight", 1, 1e-6, 1)});
  }
  if (const JsonNode* lifted = root.find("lifted")) sightings.lifted = read_stand_poses(*lifted);
  for (const JsonNode& warning : root.items_of("warnings")) sightings.warnings.push_back({warning.text()});
  for (const JsonNode& warning : root.items_of("stand_warnings"))
    sightings.warnings.push_back(read_stand_warning(warning));
  return sightings;
}

}  // namespace vedette
