#include "server/problem/problem_draft.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "calibration/calibration_file.h"
#include "files/ground_file.h"
#include "files/json_build.h"
#include "files/json_node.h"
#include "files/zip_writer.h"
#include "model/error.h"
#include "server/problem/private_text.h"
#include "server/problem/table_crop.h"
#include "store/recording_copy.h"
#include "store/wall_clock.h"

namespace vedette {
namespace {

std::string encoded_grey(const cv::Mat& grey, const char* extension) {
  std::vector<uchar> bytes;
  cv::imencode(extension, grey, bytes);
  return {bytes.begin(), bytes.end()};
}

void change_texts(Json& json, const std::function<std::string(const std::string&)>& change) {
  if (json.is_string()) json = change(json.get<std::string>());
  if (!json.is_structured()) return;
  for (Json& child : json) change_texts(child, change);
}

bool is_same_file(const Game& one, const Game& other) {
  return one.file && other.file && one.file->dump() == other.file->dump();
}

}  // namespace

ProblemDraft::ProblemDraft(const Evidence& evidence, const RunLog& log)
    : user_names_(own_user_names()),
      account_{.version = log.version(),
               .system = system_description(),
               .utc_s = utc_now_s(),
               .watching = evidence.watching} {
  if (evidence.scenario) add_game(*evidence.scenario, evidence.recording);
  if (evidence.searched) {
    account_.moments = evidence.moments;
    account_.is_game_edited = !is_same_file(evidence.searched->game(), evidence.scenario->game());
    add_pictures(evidence.searched->game());
  }
  for (TableMoment& moment : account_.moments) moment.problem = nameless(without_secrets(moment.problem));
  parts_[kAccountPart] = account_text(account_);
  parts_[kLogPart] = nameless(log.text());
  if (!log.previous_text().empty()) parts_[kPreviousLogPart] = nameless(log.previous_text());
}

void ProblemDraft::add_game(const Scenario& scenario, const std::filesystem::path& recording) {
  const Game& game = scenario.game();
  if (game.file) parts_[kGamePart] = nameless_json(game.file->dump());
  parts_[kRulesPart] = nameless_json(scenario.saved_rules());
  if (game.ground) parts_[kGroundPart] = json_line(ground_json(*game.ground));
  if (std::error_code ignored; !std::filesystem::exists(recording, ignored)) return;
  try {
    const std::string blank = encoded_grey(cv::Mat(8, 8, CV_8U, cv::Scalar(128)), ".jpg");
    parts_[kRecordingPart] =
        censored_recording(recording, blank, [&](const std::string& json) { return nameless_json(json); });
  } catch (const InputError& error) {
    left_out_.emplace_back(error.what());
  }
}

void ProblemDraft::add_pictures(const Game& game) {
  for (std::size_t i = 0; i < account_.moments.size(); ++i) {
    TableMoment& moment = account_.moments[i];
    for (std::size_t camera = 0; camera < moment.pictures.size(); ++camera) {
      MomentPicture& picture = moment.pictures[camera];
      const cv::Mat grey = std::exchange(picture.frame.grey, {});
      const bool is_cropped = picture.sees_table && picture.calibration;
      const std::string name = picture_part(i, camera);
      parts_[name] =
          encoded_grey(is_cropped ? cropped_to_table(grey, *picture.calibration, game) : grey, ".png");
      if (picture.calibration) parts_[calibration_part(i, camera)] = calibration_text(*picture.calibration);
      pictures_.push_back(
          {name, picture.camera, account_.utc_s - moment.utc_s, is_cropped, moment.may_show_code});
    }
  }
}

std::string ProblemDraft::nameless(std::string_view text) const {
  return without_user_name(text, user_names_);
}

std::string ProblemDraft::nameless_json(const std::string& text) const {
  if (text.find_first_of("/\\") == std::string::npos) return text;
  Json json = Json::parse(text, nullptr, false);
  if (json.is_discarded()) return nameless(text);
  change_texts(json, [&](const std::string& each) { return nameless(each); });
  return json_line(json);
}

Json ProblemDraft::json() const {
  const auto picture_json = [&](const DraftPicture& picture) {
    return json_object("name", picture.name, "camera", picture.camera, "age_s", picture.age_s, "is_cropped",
                       picture.is_cropped, "may_show_code", picture.may_show_code, "bytes",
                       parts_.at(picture.name).size());
  };
  Json others = Json::array();
  for (const auto& [name, bytes] : parts_) {
    if (std::ranges::count(pictures_, name, &DraftPicture::name) == 0)
      others.push_back(json_object("name", name, "what", part_description(name), "bytes", bytes.size()));
  }
  return json_object("pictures", json_array(pictures_, picture_json), "parts", std::move(others), "left_out",
                     left_out_);
}

const std::string* ProblemDraft::part(const std::string& name) const {
  return parts_.contains(name) ? &parts_.at(name) : nullptr;
}

std::string ProblemDraft::file(const std::string& words, PictureConsent consent) const {
  ProblemAccount account = account_;
  account.words = nameless(without_secrets(words));
  const std::string account_bytes = account_text(account);
  std::vector<ZippedFile> files;
  for (const auto& [name, bytes] : parts_) {
    const auto picture = std::ranges::find(pictures_, name, &DraftPicture::name);
    if (picture == pictures_.end() || (picture->is_doubtful() ? consent.doubtful : consent.cropped))
      files.push_back({name, name == kAccountPart ? account_bytes : bytes});
  }
  return zip_of(files);
}

}  // namespace vedette
