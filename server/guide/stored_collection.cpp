#include "server/guide/stored_collection.h"

#include <algorithm>

#include "files/army_file.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "model/error.h"
#include "model/file_names.h"

namespace vedette {
namespace {

Json read_kit(const std::optional<std::string>& text) {
  if (!text) return json_object("format", kKitFormat);
  try {
    const JsonNode root = JsonNode::parse(*text, kKitFile);
    root.at("format").choice(std::vector<std::string>{kKitFormat});
    for (const char* list : {"tables", "put_away"}) root.items_of(list);
    for (const char* object : {"next_game", "adopted", "imports"}) {
      if (const JsonNode* part = root.find(object)) part->members();
    }
    return root.json();
  } catch (const InputError& error) {
    throw InputError(error.what() +
                     std::string(" Or delete that file, and it is made again from your games."));
  }
}

}  // namespace

StoredCollection::StoredCollection(GameFolder& folder) : folder_(folder) {
  for (const std::string& file : folder.army_files()) {
    try {
      const JsonNode root = JsonNode::parse(folder.read(file), file);
      read_army(root);
      Json& army = armies[file] = plain_json(root.json());
      if (!army.contains("name")) army["name"] = root.text_or("side", file);
    } catch (const InputError& error) {
      unreadable[file] = error.what();
    }
  }
  kit = read_kit(folder.text_if_there(kKitFile));
  printed = PrintRecord::load(folder.path());
  is_name_taken = [&folder](const std::string& file) { return is_name_in_use(folder.path(), file); };
  stored_ = armies;
  stored_[kKitFile] = kit;
}

std::vector<FileChange> StoredCollection::save() {
  std::vector<FileChange> changes;
  const auto note = [&](const std::string& file, const Json& now) {
    if (!are_alike(now, stored_[file]))
      changes.push_back({file, folder_.text_if_there(file), laid_out_json(now)});
    stored_[file] = now;
  };
  for (const auto& [file, army] : armies) {
    if (!are_alike(army, stored_[file])) read_army(JsonNode::from(army, "The file"));
    note(file, army);
  }
  note(kKitFile, kit);
  printed.save(folder_.path());
  for (const FileChange& change : changes) folder_.put(change.file, change.after);
  return changes;
}

bool StoredCollection::is_put_away(const std::string& file) const {
  return std::ranges::count(items_in(kit, "put_away"), Json(file)) > 0;
}

void StoredCollection::set_put_away(const std::string& file, bool is_away) {
  Json files = is_away ? Json::array({file}) : Json::array();
  for (const Json& other : items_in(kit, "put_away")) {
    if (other != file) files.push_back(other);
  }
  kit["put_away"] = files;
}

Json StoredCollection::armies_json() {
  const auto unit_json = [](const Json& unit) {
    return json_object("id", text_in(unit, "id"), "name", name_in(unit), "side", text_in(unit, "side"),
                       "stands", items_in(unit, "stands").size());
  };
  Json list = Json::array();
  for (auto& [file, army] : armies) {
    const std::vector<MarkerBearer> bearers = bearers_in(army, file);
    const auto unprinted = std::ranges::count_if(
        bearers, [&](const MarkerBearer& bearer) { return printed.needs_printing(bearer); });
    list.push_back(json_object("file", file, "name", text_in(army, "name"), "side", side_in(army), "units",
                               json_array(items_in(army, "units"), unit_json), "markers", bearers.size(),
                               "unprinted", unprinted, "put_away", is_put_away(file)));
  }
  return list;
}

}  // namespace vedette
