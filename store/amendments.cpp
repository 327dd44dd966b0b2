#include "store/amendments.h"

#include <algorithm>

#include <fmt/format.h>

#include "files/event_json.h"
#include "files/json_build.h"
#include "files/request_json.h"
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

int listed(int number, int least, std::ptrdiff_t most, std::string_view what) {
  if (number >= least && number <= most) return number;
  throw InputError(fmt::format(
      "The recording has no {} {}; `vedette amend` with only its name lists what it has.", what, number));
}

/// The event that a request names, and its number among all of the recording's.
std::pair<int, Event> named_event(const Amend& request, std::span<const Entry> entries, Audience audience,
                                  const std::function<bool(const Event&)>& is_heard) {
  int number = 0;
  int counted = 0;
  for (const Entry& entry : entries) {
    if (entry.kind != EntryKind::kEvent) continue;
    ++number;
    Event event = read_event(parse_entry(entry));
    const bool is_told = audience == Audience::kUmpire || !event.secret;
    if (is_told && ++counted == request.event) return {number, event};
    // A move that begins a turn is meant, and not the turn.
    const bool is_meant = request.kind ? event.kind == request.kind : event.kind != "turn";
    if (!event.command.empty() && event.command == request.of && is_meant &&
        request.says.value_or(event.text) == event.text && (is_told || (is_heard && is_heard(event))))
      return {number, event};
  }
  if (request.event) listed(*request.event, 1, counted, "event");
  throw InputError("The recording has no such event; choose one from the Log.");
}

/// Writes down what is amended, and returns the changes that it allows.
std::vector<std::string> name_subject(const Amend& request, std::span<const Entry> entries,
                                      const std::optional<Event>& event, Json& json) {
  if (request.part) {
    const std::string part = plain_word(*request.part);
    if (std::ranges::count(part_names(), part) == 0)
      throw InputError(
          fmt::format("The report has no part \"{}\"; {}.", shortened(part), suggest(part, part_names())));
    json["part"] = part;
    return {"text"};
  }
  if (request.turn) {
    json["turn"] = listed(*request.turn, 0, last_turn_of(entries), "turn");
    return {"text", "heading", "add_note"};
  }
  if (request.photograph) {
    json["photograph"] =
        listed(*request.photograph, 1, std::ranges::count(entries, EntryKind::kPhotograph, &Entry::kind),
               "photograph");
  }
  if (event && (event->kind == "volley" || event->kind == "melee" || event->kind == "casualty"))
    return {"text", "strike", "to_turn", "hits"};
  return {"text", "strike", "to_turn"};
}

Json changes_of(const Amend& request, std::span<const Entry> entries) {
  Json changes = Json::object();
  for (const auto& [key, text] :
       {std::pair("text", request.text), {"heading", request.heading}, {"add_note", request.add_note}}) {
    if (text && letter_count(*text) > kLongestText)
      throw InputError(fmt::format("The text is over {} letters long; shorten it.", kLongestText));
    if (text) changes[key] = trimmed(*text);
  }
  if (request.strike) changes["strike"] = *request.strike;
  if (request.to_turn) changes["to_turn"] = listed(*request.to_turn, 0, last_turn_of(entries), "turn");
  if (request.hits && (*request.hits < 0 || *request.hits > 1000))
    throw InputError("Give a number of hits from 0 to 1000.");
  if (request.hits) changes["hits"] = *request.hits;
  return changes;
}

}  // namespace

Amendments amendments_of(std::span<const Entry> entries) {
  Amendments amendments;
  const std::set<std::string> undone = undone_requests(entries);
  for (const Entry& entry : entries) {
    if (entry.kind != EntryKind::kAmendment) continue;
    const JsonNode node = parse_entry(entry);
    if (undone.contains(node.text_or("request", ""))) continue;
    if (const JsonNode* event = node.find("event"))
      lay_over(node, amendments.events[event->integer(0, kMost)]);
    if (const JsonNode* photograph = node.find("photograph"))
      lay_over(node, amendments.photographs[photograph->integer(0, kMost)]);
    if (const JsonNode* turn = node.find("turn")) lay_over(node, amendments.turns[turn->integer(0, kMost)]);
    if (const JsonNode* part = node.find("part")) lay_over(node, amendments.parts[part->text()]);
  }
  return amendments;
}

AmendmentEntry amendment_entry(const Amend& request, std::span<const Entry> entries, Audience audience,
                               const std::string& request_id,
                               const std::function<bool(const Event&)>& is_heard) {
  const std::array subjects{request.event.has_value(), request.of.has_value(), request.photograph.has_value(),
                            request.turn.has_value(), request.part.has_value()};
  if (std::ranges::count(subjects, true) != 1) {
    throw InputError(
        "Say what to amend: one event, one photograph, one turn, or the title, introduction or conclusion.");
  }
  Json json = Json::object();
  if (!request_id.empty()) json["request"] = request_id;
  std::optional<Event> event;
  if (request.event || request.of)
    std::tie(json["event"], event) = named_event(request, entries, audience, is_heard);
  const std::vector<std::string> allowed = name_subject(request, entries, event, json);
  const Json changes = changes_of(request, entries);
  if (changes.empty())
    throw InputError(fmt::format("That changes nothing; give one of: {}.", fmt::join(allowed, ", ")));
  for (const auto& change : changes.items()) {
    if (std::ranges::count(allowed, change.key()) == 0) {
      throw InputError(fmt::format(R"(That has no "{}" to change; give one of: {}.)", change.key(),
                                   fmt::join(allowed, ", ")));
    }
  }
  json.update(changes);
  return {{EntryKind::kAmendment, entries.back().time_s, json_line(json)}, event};
}

Corrections load_corrections(const std::filesystem::path& path, std::span<const Entry> entries) {
  const JsonNode file = JsonNode::load(path, "file of corrections");
  if (file.find("corrections") == nullptr)
    file.fail("these are no corrections; give the file that \"Save corrections\" in the report saved");
  file.allow_only({"format", "recording", "keep_secrets", "corrections"});
  if (file.text_or("recording", recording_stamp(entries)) != recording_stamp(entries)) {
    throw InputError(fmt::format("{} was saved from the report of another game; give that game's recording.",
                                 path.string()));
  }
  Corrections corrections{file.boolean_or("keep_secrets", false) ? Audience::kPlayers : Audience::kUmpire};
  for (const JsonNode& each : file.items_of("corrections")) {
    each.allow_only(amend_keys());
    corrections.entries.push_back(amendment_entry(read_amend(each), entries, corrections.audience).entry);
  }
  return corrections;
}

std::string recording_stamp(std::span<const Entry> entries) {
  return entries.empty() ? "" : entries.front().written_at;
}

}  // namespace vedette
