#include "store/amendments.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/json_text.h"
#include "model/error.h"
#include "model/words.h"
#include "store/entries.h"

namespace vedette {
namespace {

constexpr int kMost = 1'000'000;
constexpr std::size_t kLongestText = 20'000;

const std::vector<std::string>& part_names() {
  static const std::vector<std::string> names{"title", "introduction", "conclusion"};
  return names;
}

void lay_over(const JsonNode& node, Amendment& amendment) {
  amendment.text = node.text_or("text", amendment.text);
  amendment.heading = node.text_or("heading", amendment.heading);
  amendment.strike = node.boolean_or("strike", amendment.strike);
  if (const JsonNode* turn = node.find("to_turn")) amendment.to_turn = turn->integer(0, kMost);
  if (const JsonNode* hits = node.find("hits")) amendment.hits = hits->integer(0, kMost);
  if (const JsonNode* note = node.find("add_note")) amendment.notes.push_back(note->text());
}

int within(const JsonNode& node, int least, std::ptrdiff_t most, std::string_view what) {
  const int number = node.integer(-kMost, kMost);
  if (number >= least && number <= most) return number;
  throw InputError(fmt::format(
      "The recording has no {} {}; `vedette amend` with only its name lists what it has.", what, number));
}

/// The number and the kind of the event that a request names.
std::pair<int, std::string> named_event(const JsonNode& request, std::span<const Entry> entries) {
  const JsonNode* given = request.find("event");
  const int wanted =
      given != nullptr
          ? within(*given, 1, std::ranges::count(entries, EntryKind::kEvent, &Entry::kind), "event")
          : 0;
  const std::string command = request.text_or("of", "");
  int number = 0;
  for (const Entry& entry : entries) {
    if (entry.kind != EntryKind::kEvent || (++number != wanted && wanted != 0)) continue;
    const RecordedEvent event = read_event(parse_entry(entry));
    // A move that begins a turn is meant, and not the turn.
    const bool is_meant =
        request.find("kind") != nullptr ? event.kind == request.at("kind").text() : event.kind != "turn";
    const bool says_so = request.text_or("says", event.text) == event.text;
    if (wanted != 0 || (!command.empty() && event.command == command && is_meant && says_so))
      return {number, event.kind};
  }
  throw InputError(
      fmt::format(R"(No event came of a command "{}"; give the id under "command" in the event.)", command));
}

/// Writes down what is amended, and returns the changes that it allows.
std::vector<std::string> name_subject(const JsonNode& request, std::span<const Entry> entries,
                                      JsonObject& json) {
  const auto is_given = [&](const char* key) { return request.find(key) != nullptr; };
  if (std::ranges::count_if(std::array{"event", "of", "photograph", "turn", "part"}, is_given) != 1) {
    throw InputError(
        "Say what to amend: one event, one photograph, one turn, or the title, introduction or conclusion.");
  }
  if (is_given("part")) {
    json.text("part", part_names()[request.at("part").choice(part_names())]);
    return {"text"};
  }
  if (is_given("turn")) {
    json.number("turn", within(request.at("turn"), 0, last_turn_of(entries), "turn"));
    return {"text", "heading", "add_note"};
  }
  if (is_given("photograph")) {
    json.number("photograph",
                within(request.at("photograph"), 1,
                       std::ranges::count(entries, EntryKind::kPhotograph, &Entry::kind), "photograph"));
    return {"text", "strike", "to_turn"};
  }
  const std::pair<int, std::string> event = named_event(request, entries);
  json.number("event", event.first);
  if (event.second == "volley" || event.second == "melee" || event.second == "casualty")
    return {"text", "strike", "to_turn", "hits"};
  return {"text", "strike", "to_turn"};
}

std::string checked_change(const JsonNode& change, std::span<const Entry> entries, const std::string& key) {
  if (key == "strike") return change.boolean() ? "true" : "false";
  if (key == "to_turn") return std::to_string(within(change, 0, last_turn_of(entries), "turn"));
  if (key == "hits") return std::to_string(change.integer(0, 1000));
  if (letter_count(change.text()) > kLongestText)
    throw InputError(fmt::format("The text is over {} letters long; shorten it.", kLongestText));
  return json_string(trimmed(change.text()));
}

}  // namespace

Amendments amendments_of(std::span<const Entry> entries) {
  Amendments amendments;
  for (const Entry& entry : entries) {
    if (entry.kind != EntryKind::kAmendment) continue;
    const JsonNode node = parse_entry(entry);
    if (const JsonNode* event = node.find("event"))
      lay_over(node, amendments.events[event->integer(0, kMost)]);
    if (const JsonNode* photograph = node.find("photograph"))
      lay_over(node, amendments.photographs[photograph->integer(0, kMost)]);
    if (const JsonNode* turn = node.find("turn")) lay_over(node, amendments.turns[turn->integer(0, kMost)]);
    if (const JsonNode* part = node.find("part")) lay_over(node, amendments.parts[part->text()]);
  }
  return amendments;
}

Entry amendment_entry(const JsonNode& request, std::span<const Entry> entries) {
  const std::vector<std::string> changes{"text", "heading", "add_note", "strike", "to_turn", "hits"};
  std::vector<std::string> keys{"id", "command", "event", "of", "kind", "says", "photograph", "turn", "part"};
  keys.insert(keys.end(), changes.begin(), changes.end());
  request.allow_only(keys);

  JsonObject json;
  if (const JsonNode* id = request.find("id")) json.text("request", id->text());
  const std::vector<std::string> allowed = name_subject(request, entries, json);
  bool changes_something = false;
  for (const std::string& key : changes) {
    const JsonNode* change = request.find(key);
    if (change == nullptr) continue;
    if (std::ranges::count(allowed, key) == 0) {
      throw InputError(
          fmt::format(R"(That has no "{}" to change; give one of: {}.)", key, fmt::join(allowed, ", ")));
    }
    json.json(key, checked_change(*change, entries, key));
    changes_something = true;
  }
  if (!changes_something)
    throw InputError(fmt::format("That changes nothing; give one of: {}.", fmt::join(allowed, ", ")));
  return {EntryKind::kAmendment, entries.back().time_s, json.dump()};
}

std::vector<Entry> load_corrections(const std::filesystem::path& path, std::span<const Entry> entries) {
  const JsonNode file = JsonNode::load(path, "file of corrections");
  if (file.find("corrections") == nullptr)
    file.fail("these are no corrections; give the file that \"Save corrections\" in the report saved");
  file.allow_only({"format", "recording", "corrections"});
  if (file.text_or("recording", recording_stamp(entries)) != recording_stamp(entries)) {
    throw InputError(fmt::format("{} was saved from the report of another game; give that game's recording.",
                                 path.string()));
  }
  std::vector<Entry> corrections;
  for (const JsonNode& each : file.items_of("corrections"))
    corrections.push_back(amendment_entry(each, entries));
  return corrections;
}

std::string recording_stamp(std::span<const Entry> entries) {
  return entries.empty() ? "" : entries.front().written_at;
}

}  // namespace vedette
