#include "server/guide/camera_choices.h"

#include "files/json_build.h"
#include "model/error.h"
#include "model/rounding.h"
#include "model/whole_file.h"
#include "platform/camera_device.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

/// In place of a game file's name.
constexpr const char* kAnyGame = "usual";

}  // namespace

Json CameraChoice::json() const {
  Json json = json_object("source", source);
  if (height_mm) json["height_mm"] = to_thousandths(*height_mm);
  return json;
}

CameraChoice read_camera_choice(const JsonNode& node) {
  CameraChoice choice{node.text_or("source", "")};
  if (const JsonNode* height = node.find("height_mm")) {
    choice.height_mm = height->number();
    if (*choice.height_mm < 200 || *choice.height_mm > 20000) {
      throw InputError("No camera hangs at that height; give from 20 to 2000 cm.");
    }
  }
  return choice;
}

Json webcams_json() {
  return json_array(plugged_cameras(), [](const PluggedCamera& camera) {
    return json_object("source", camera.path, "name", camera.name);
  });
}

CameraChoices::CameraChoices(fs::path file, const std::function<void(const std::string&)>& warn)
    : file_(std::move(file)) {
  if (std::error_code ignored; !fs::exists(file_, ignored)) return;
  try {
    const JsonNode root = JsonNode::load(file_, "list of cameras");
    for (const JsonNode& choice : root.members()) choices_[choice.key()] = read_camera_choice(choice);
  } catch (const InputError&) {
    warn(file_.string() + " cannot be read, so the cameras will have to be chosen again.");
  }
}

CameraChoice CameraChoices::of(const std::string& game_file) const {
  const auto found = choices_.find(choices_.contains(game_file) ? game_file : kAnyGame);
  return found != choices_.end() ? found->second : CameraChoice();
}

void CameraChoices::keep(const std::string& game_file, const CameraChoice& choice, bool is_live) {
  choices_[game_file] = choice;
  if (is_live) choices_[kAnyGame] = choice;
  Json json;
  for (const auto& [name, each] : choices_) json[name] = each.json();
  write_file(file_, json_line(json) + "\n");
}

}  // namespace vedette
