#include "files/collection/print_record.h"

#include <algorithm>

#include "files/army_file.h"
#include "files/collection/plain_json.h"
#include "files/json_build.h"
#include "files/json_edit.h"
#include "files/marker_choice.h"
#include "files/table_file.h"
#include "model/error.h"
#include "model/whole_file.h"

namespace vedette {
namespace {

constexpr const char* kPrintedFormat = "vedette-printed/1";

std::filesystem::path record_path(const std::filesystem::path& folder) {
  return folder / "kit" / "printed.json";
}

IssuedMarker read_issued_marker(const JsonNode& node) {
  IssuedMarker marker{.owner = node.at("owner").text(),
                      .dictionary = read_dictionary_name(node.at("dictionary")),
                      .id = node.at("id").integer(0, 100000),
                      .holder = node.text_or("holder", ""),
                      .place = node.at("place").integer(0, 100000),
                      .is_given_up = node.boolean_or("given_up", false)};
  for (const JsonNode& look : node.items_of("printed_as")) marker.printed_as.push_back(look.text());
  if (const JsonNode* old = node.find("replaces")) marker.replaces = old->integer(0, 100000);
  return marker;
}

Json issued_marker_json(const IssuedMarker& marker) {
  return without_blanks(json_object("owner", marker.owner, "dictionary", marker.dictionary, "id", marker.id,
                                    "holder", marker.holder, "place", marker.place, "printed_as",
                                    marker.printed_as, "given_up", marker.is_given_up, "replaces",
                                    marker.replaces ? Json(*marker.replaces) : Json()));
}

}  // namespace

PrintRecord PrintRecord::load(const std::filesystem::path& folder) {
  PrintRecord record;
  if (std::error_code ignored; !exists(record_path(folder), ignored)) return record;
  try {
    const JsonNode root = JsonNode::load(record_path(folder), "list of printed markers");
    root.at("format").choice(std::vector<std::string>{kPrintedFormat});
    for (const JsonNode& node : root.items_of("markers")) record.markers_.push_back(read_issued_marker(node));
  } catch (const InputError& error) {
    throw InputError(error.what() +
                     std::string(" Or delete that file: every marker then counts as printed."));
  }
  record.saved_ = record.text();
  return record;
}

std::string PrintRecord::text() const {
  return laid_out_json(
      json_object("format", kPrintedFormat, "markers", json_array(markers_, issued_marker_json)));
}

void PrintRecord::save(const std::filesystem::path& folder) {
  const std::string now = text();
  if (now == saved_) return;
  std::error_code ignored;  // Writing says what is wrong.
  create_directories(record_path(folder).parent_path(), ignored);
  write_file(record_path(folder), now);
  saved_ = now;
}

const IssuedMarker* PrintRecord::find(const MarkerBearer& bearer) const {
  const std::optional<int> id = bearer.id();
  const auto found = std::ranges::find_if(markers_, [&](const IssuedMarker& marker) {
    return marker.id == id && marker.owner == bearer.owner && marker.holder == bearer.holder &&
           are_one_family(marker.dictionary, bearer.dictionary);
  });
  return found != markers_.end() ? &*found : nullptr;
}

bool PrintRecord::was_printed(const MarkerBearer& bearer) const {
  const IssuedMarker* marker = find(bearer);
  return bearer.id() && !bearer.owner.empty() && (marker == nullptr || !marker->printed_as.empty());
}

bool PrintRecord::needs_printing(const MarkerBearer& bearer) const {
  const IssuedMarker* marker = find(bearer);
  return marker != nullptr && std::ranges::count(marker->printed_as, bearer.look) == 0;
}

IssuedMarker& PrintRecord::entry_of(const MarkerBearer& bearer) {
  if (const IssuedMarker* known = find(bearer)) return markers_[known - markers_.data()];
  return markers_.emplace_back(
      IssuedMarker{bearer.owner, bearer.dictionary, *bearer.id(), bearer.holder, bearer.place});
}

void PrintRecord::note(const MarkerBearer& bearer) {
  if (bearer.id() && !bearer.owner.empty() && find(bearer) == nullptr)
    entry_of(bearer).printed_as = {bearer.look};
}

void PrintRecord::issue(MarkerBearer& bearer, int id, const std::string& dictionary) {
  std::optional<int> replaces;
  if (bearer.id() && !bearer.owner.empty()) {
    note(bearer);
    IssuedMarker& old = entry_of(bearer);
    old.is_given_up = true;
    replaces = old.printed_as.empty() ? old.replaces : old.id;
  }
  bearer.set_id(id);
  bearer.dictionary = dictionary;
  if (!bearer.owner.empty()) entry_of(bearer).replaces = replaces;
}

void PrintRecord::note_printed(std::span<const MarkerBearer> bearers, std::span<const int> only) {
  for (const MarkerBearer& bearer : bearers) {
    if (needs_printing(bearer) && (only.empty() || std::ranges::count(only, *bearer.id()) > 0))
      entry_of(bearer).printed_as.push_back(bearer.look);
  }
}

void PrintRecord::note_swapped(std::span<const MarkerBearer> bearers) {
  for (const MarkerBearer& bearer : bearers) {
    if (find(bearer) != nullptr) entry_of(bearer).replaces.reset();
  }
}

void note_printed_from(const std::filesystem::path& game_or_army, std::span<const int> only) {
  const std::filesystem::path folder = game_or_army.parent_path();
  PrintRecord record = PrintRecord::load(folder);
  if (record.markers().empty()) return;
  const JsonNode root = JsonNode::load(game_or_army, "game or army file");
  Json file = plain_json(root.json());
  record.note_printed(bearers_in(file, is_army(root) ? game_or_army.filename().string() : ""), only);
  for (const std::filesystem::path& path : army_paths(root, folder)) {
    Json army = plain_json(JsonNode::load(path, "army file").json());
    record.note_printed(bearers_in(army, path.filename().string()), only);
  }
  record.save(folder);
}

}  // namespace vedette
