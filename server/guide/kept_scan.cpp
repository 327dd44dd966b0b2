#include "server/guide/kept_scan.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "files/collection/plain_json.h"
#include "files/ground_file.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/terrain_file.h"
#include "model/error.h"
#include "model/whole_file.h"
#include "server/guide/proposals.h"
#include "store/wall_clock.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

constexpr const char* kScanNotesFormat = "vedette-scan/1";
constexpr std::string_view kGroundEnding = ".ground";

/// What says which table a scan is of, and when.
Json scan_occasion(const std::string& file, const Game& game) {
  return json_object("game", file, "table", table_frame_json(game), "checked_s", std::llround(utc_now_s()));
}

}  // namespace

Json table_frame_json(const Game& game) {
  Json table = member_of(plain_json(game.typed->json()), "table");
  if (!table.is_object()) return table;
  table.erase("name");
  for (Json& marker : items_in(table, "markers")) marker.erase("id");
  return table;
}

std::string keep_scan(GameFolder& folder, const std::string& file, const Game& game, const TableScan& scan) {
  std::string stem;
  for (int number = 1; stem.empty() || is_there(folder.path() / (stem + ".json")) ||
                       is_there(folder.path() / (stem + std::string(kGroundEnding)));
       ++number)
    stem = fmt::format("{}.scan-{}", std::filesystem::path(file).stem().string(), number);
  std::string ground = stem + std::string(kGroundEnding);
  write_file(folder.path() / ground, json_line(ground_json(scan.ground, scan.terrain)));
  std::vector<uchar> jpeg;
  cv::imencode(".jpg", scan.picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, 92});
  write_file(folder.path() / (stem + ".jpg"), std::string(jpeg.begin(), jpeg.end()));
  constexpr double kMarkedly = 0.05;
  std::vector<std::string> warnings = scan.warnings;
  if (game.ground && unsure_share(scan.ground) > unsure_share(*game.ground) + kMarkedly)
    warnings.push_back(
        fmt::format("The scan before this one was surer, with {:.0f}% unsure; Undo brings it back.",
                    100 * unsure_share(*game.ground)));
  Json notes = json_object("format", kScanNotesFormat, "warnings", warnings, "terrain",
                           json_array(scan.terrain, piece_json));
  notes.update(scan_occasion(file, game));
  folder.put(stem + ".json", laid_out_json(notes));
  return ground;
}

std::string drop_unfit_ground(Json& game, const GameFolder& folder) {
  if (!game.contains("ground")) return "";
  Table table;
  for (const auto& [key, length_mm] :
       {std::pair{"width_mm", &table.width_mm}, {"depth_mm", &table.depth_mm}}) {
    if (const Json& typed = member_of(member_of(game, "table"), key); typed.is_number()) *length_mm = typed;
  }
  try {
    load_ground(folder.path() / text_in(game, "ground"), table);
    return "";
  } catch (const InputError& error) {
    game.erase("ground");
    return fmt::format(
        "The measured ground has been taken out of this game. {} If you have just changed the table by "
        "mistake, Undo brings it back.",
        error.what());
  }
}

ScanNotes::ScanNotes(const GameFolder& folder, std::string file, const Game& game)
    : folder_(folder), file_(std::move(file)), game_(game) {
  const std::filesystem::path ground = game.typed->text_or("ground", "");
  if (ground.extension() != kGroundEnding || ground.has_parent_path()) return;
  stem_ = ground.stem().string();
  text_ = folder.text_if_there(stem_ + ".json");
}

/// Damaged notes are as good as none.
Json ScanNotes::notes() const {
  try {
    const JsonNode root = JsonNode::parse(text_.value_or("{}"), "");
    read_terrain(root);
    root.at("checked_s").number(0, 1e12);
    return root.json();
  } catch (const InputError&) {
    return Json::object();
  }
}

std::string ScanNotes::doubt() const {
  constexpr double kOneMeetingS = 18 * 3600;
  const Json then = notes();
  if (then.empty()) return "";
  const Json now = scan_occasion(file_, game_);
  if (text_in(then, "game") != file_)
    return fmt::format("The ground was measured for another game, {}.", text_in(then, "game"));
  if (!are_alike(member_of(then, "table"), now["table"]))
    return "The table's markers or its scale have been changed since the ground was measured.";
  if (now["checked_s"].get<double>() - then["checked_s"].get<double>() > kOneMeetingS)
    return "The ground was measured on another day.";
  return "";
}

Json ScanNotes::json() const {
  if (!game_.ground) return {};
  const Json all = notes();
  const std::vector<Terrain> found = read_terrain(JsonNode::from(all, ""));
  const auto proposal_json = [&](const Proposal& proposal) {
    return json_object("number", proposal.found, "shape", piece_json(found[proposal.found]), "replaces",
                       proposal.replaces ? Json(*proposal.replaces) : Json());
  };
  return json_object("doubt", doubt(), "highest_mm", std::lround(std::ranges::max(game_.ground->z_mm)),
                     "unsure_share", unsure_share(*game_.ground), "has_picture",
                     !stem_.empty() && is_there(folder_.path() / (stem_ + ".jpg")), "warnings",
                     json_array(items_in(all, "warnings"), [](const Json& each) { return text_in(each); }),
                     "proposals", json_array(proposals_for(found, game_.terrain), proposal_json));
}

cv::Mat ScanNotes::picture() const {
  const std::filesystem::path path = folder_.path() / (stem_ + ".jpg");
  if (stem_.empty() || !is_there(path)) return {};
  Frame frame;
  load_photograph_into(path, frame);
  return colour_of(frame);
}

FileChange ScanNotes::without_proposals(const std::vector<int>& numbers) const {
  Json all = notes();
  Json left = Json::array();
  int number = 0;
  for (const Json& piece : items_in(all, "terrain")) {
    if (std::ranges::count(numbers, number++) == 0) left.push_back(piece);
  }
  all["terrain"] = left;
  return change_to(all);
}

FileChange ScanNotes::renewed() const {
  Json all = notes();
  all.update(scan_occasion(file_, game_));
  return change_to(all);
}

FileChange ScanNotes::change_to(const Json& changed) const {
  if (!changed.contains("format")) throw InputError("This game has no such scan; reload the page.");
  return {stem_ + ".json", text_, laid_out_json(changed)};
}

}  // namespace vedette
