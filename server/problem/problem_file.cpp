#include "server/problem/problem_file.h"

#include <fmt/format.h>

#include "calibration/calibration_file.h"
#include "files/game_file.h"
#include "files/ground_file.h"
#include "files/json_build.h"
#include "files/lens_file.h"
#include "files/poses_json.h"
#include "files/roster/zip.h"
#include "model/error.h"
#include "store/wall_clock.h"
#include "tracker/fusion.h"
#include "vision/photograph.h"
#include "vision/sources/picture_size.h"

namespace vedette {
namespace {

constexpr std::size_t kMostMomentsInAFile = 8;
constexpr double kMostMegapixelsInAFile = 300;
constexpr const char* kAskAgain = "ask for it again, as \"Report a problem\" saved it";

const std::vector<std::string>& watching_names() {
  static const std::vector<std::string> names{"guide", "game", "hand_held"};
  return names;
}

std::map<std::string, std::string> describe_parts() {
  std::map<std::string, std::string> parts{
      {kAccountPart, "Your words, Vedette's version, the system, and where Vedette found each stand"},
      {kGamePart, "The game: its table, its terrain, both armies, and any names of players"},
      {kRulesPart, "The rules that it is played by"},
      {kGroundPart, "The scanned heights of the table"},
      {kRecordingPart, "The recording so far, with hidden units and notes, but no photographs"},
      {kLogPart, "The log of what Vedette has said since it was started"},
      {kPreviousLogPart, "The log of the time before"}};
  for (std::size_t moment = 0; moment < kMostMomentsInAFile; ++moment) {
    for (std::size_t camera = 0; camera < Fusion::kMostCameras; ++camera) {
      parts[picture_part(moment, camera)] = "A picture of the table";
      parts[calibration_part(moment, camera)] = "Where a camera was";
    }
  }
  return parts;
}

Json moment_picture_json(const MomentPicture& picture) {
  Json json = json_object("camera", picture.camera, "sees_table", picture.sees_table, "is_photograph",
                          picture.frame.is_photograph);
  if (picture.frame.focal) json["focal"] = *picture.frame.focal;
  if (picture.lens) json["lens"] = lens_json(*picture.lens);
  if (picture.camera_height_mm) json["camera_height_mm"] = *picture.camera_height_mm;
  return json;
}

Json moment_json(const TableMoment& moment) {
  return json_object("at", utc_text(moment.utc_s), "pictures",
                     json_array(moment.pictures, moment_picture_json), "problem", moment.problem, "stands",
                     stands_json(moment.stands));
}

MomentPicture read_moment_picture(const JsonNode& node) {
  MomentPicture picture{.camera = node.at("camera").text(),
                        .frame = {.is_photograph = node.boolean_or("is_photograph", false)},
                        .sees_table = node.boolean_or("sees_table", false)};
  if (const JsonNode* focal = node.find("focal")) picture.frame.focal = focal->number(0.01, 100);
  if (const JsonNode* lens = node.find("lens")) picture.lens = read_lens(*lens);
  if (const JsonNode* height = node.find("camera_height_mm"))
    picture.camera_height_mm = height->number(200, 20000);
  return picture;
}

std::span<const JsonNode> no_more_than(std::size_t most, const JsonNode& node, const char* key) {
  if (node.items_of(key).size() > most) node.fail(fmt::format("it has over {} {}; {}", most, key, kAskAgain));
  return node.items_of(key);
}

ProblemAccount read_account(const JsonNode& root) {
  if (root.text_or("format", "") != kProblemFormat)
    root.fail(fmt::format("its format is not {}; open it with the Vedette that saved it", kProblemFormat));
  ProblemAccount account{root.text_or("words", ""),
                         root.text_or("version", ""),
                         root.text_or("system", ""),
                         read_utc_s(root.text_or("at", "")),
                         static_cast<Watching>(root.at("watching").choice(watching_names())),
                         root.boolean_or("is_game_edited", false)};
  for (const JsonNode& node : no_more_than(kMostMomentsInAFile, root, "moments")) {
    TableMoment moment{.utc_s = read_utc_s(node.text_or("at", "")),
                       .stands = read_stand_poses(node.at("stands")),
                       .problem = node.text_or("problem", "")};
    for (const JsonNode& picture : no_more_than(Fusion::kMostCameras, node, "pictures"))
      moment.pictures.push_back(read_moment_picture(picture));
    account.moments.push_back(std::move(moment));
  }
  return account;
}

/// Puts the parts together.
class ProblemReader {
 public:
  ProblemReader(const ProblemParts& parts, const std::string& source) : parts_(parts), source_(source) {}

  ProblemAccount account() {
    ProblemAccount account = read_account(json_of(kAccountPart));
    for (std::size_t i = 0; i < account.moments.size(); ++i) {
      for (std::size_t camera = 0; camera < account.moments[i].pictures.size(); ++camera) {
        MomentPicture& picture = account.moments[i].pictures[camera];
        if (parts_.contains(picture_part(i, camera))) picture.frame.grey = grey_of(picture_part(i, camera));
        if (const std::string name = calibration_part(i, camera); parts_.contains(name))
          picture.calibration = std::make_shared<TableCalibration>(read_calibration(json_of(name)));
      }
    }
    return account;
  }

  std::optional<Game> game() const {
    if (!parts_.contains(kGamePart)) return std::nullopt;
    const JsonNode root = json_of(kGamePart);
    for (const char* key : {"armies", "ground"}) {
      if (const JsonNode* node = root.find(key))
        node->fail(fmt::format("\"{}\" names a file outside the zip; {}", key, kAskAgain));
    }
    Game game = read_game(root);
    if (parts_.contains(kGroundPart))
      game.ground = std::make_shared<const HeightMap>(read_ground(json_of(kGroundPart)));
    return game;
  }

 private:
  std::string place_of(const std::string& name) const { return fmt::format("{} in {}", name, source_); }
  JsonNode json_of(const std::string& name) const { return JsonNode::parse(parts_.at(name), place_of(name)); }

  cv::Mat grey_of(const std::string& name) {
    const std::string& bytes = parts_.at(name);
    const std::optional<double> pixels = bytes.starts_with("\x89PNG") && picture_kind(bytes) != nullptr
                                             ? claimed_pixels(bytes, picture_kind(bytes))
                                             : std::nullopt;
    if (!pixels) throw InputError(fmt::format("{} is no PNG; {}.", place_of(name), kAskAgain));
    megapixels_ += *pixels / 1e6;
    if (megapixels_ > kMostMegapixelsInAFile) {
      throw InputError(fmt::format("The pictures in {} have over {} megapixels; {}.", source_,
                                   kMostMegapixelsInAFile, kAskAgain));
    }
    Frame frame;
    read_photograph_into(bytes, place_of(name), frame);
    return frame.grey;
  }

  const ProblemParts& parts_;
  const std::string& source_;
  double megapixels_ = 0;
};

}  // namespace

std::string picture_part(std::size_t moment, std::size_t camera) {
  return fmt::format("moment-{}-camera-{}.png", moment + 1, camera + 1);
}

std::string calibration_part(std::size_t moment, std::size_t camera) {
  return fmt::format("moment-{}-camera-{}.json", moment + 1, camera + 1);
}

std::string part_description(const std::string& name) {
  static const std::map<std::string, std::string> descriptions = describe_parts();
  return descriptions.contains(name) ? descriptions.at(name) : "";
}

std::string account_text(const ProblemAccount& account) {
  const Json json = json_object(
      "format", kProblemFormat, "words", account.words, "version", account.version, "system", account.system,
      "at", utc_text(account.utc_s), "watching", watching_names()[static_cast<std::size_t>(account.watching)],
      "is_game_edited", account.is_game_edited, "moments", json_array(account.moments, moment_json));
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

OpenedProblem open_problem(std::string_view bytes, const std::string& source) {
  ZipFile zip(bytes, source, {kMostProblemMb, kAskAgain});
  OpenedProblem problem;
  for (const std::string& name : zip.names()) {
    if (part_description(name).empty()) {
      ++problem.other_files;
    } else {
      problem.parts[name] = zip.read(name);
    }
  }
  if (!problem.parts.contains(kAccountPart))
    throw InputError(fmt::format("{} has no {}; {}.", source, kAccountPart, kAskAgain));
  ProblemReader reader(problem.parts, source);
  problem.account = reader.account();
  problem.game = reader.game();
  return problem;
}

}  // namespace vedette
