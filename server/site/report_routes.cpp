#include "server/site/report_routes.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>

#include "battle/log/secrets.h"
#include "files/json_build.h"
#include "files/request_json.h"
#include "model/error.h"
#include "platform/interrupt.h"
#include "report/exports/html_report.h"
#include "report/exports/report_items.h"
#include "report/prose/account.h"
#include "report/story/amendment_check.h"
#include "server/game/players_photograph.h"
#include "server/site/report_download.h"

namespace vedette {
namespace {

/// Does one piece of work at a time, so that however many pages ask, they take one core and few threads.
class WorkLine {
 public:
  WebReply take_turn(const std::function<WebReply()>& work) {
    constexpr int kMostInLine = 6;
    const std::shared_ptr<void> place(nullptr, [this](void*) { --in_line_; });
    if (++in_line_ > kMostInLine)
      return refusal(503, "Vedette is busy with other reports; try again in a minute.");
    const std::lock_guard lock(mutex_);
    return work();
  }

 private:
  std::mutex mutex_;
  std::atomic<int> in_line_ = 0;
};

bool is_secret_entry(const Entry& entry) { return entry.json.find(R"("secret":true)") != std::string::npos; }

/// It changes whenever the audience's report may have, and for no secret.
int news_in(std::span<const Entry> entries, Audience audience) {
  int news = 0;
  std::vector<bool> is_event_heard;
  for (const Entry& entry : entries) {
    bool is_heard = audience == Audience::kUmpire || !is_secret_entry(entry);
    if (entry.kind == EntryKind::kEvent) {
      is_event_heard.push_back(is_heard);
    } else if (entry.kind == EntryKind::kAmendment) {
      const JsonNode amendment = parse_entry(entry);
      const JsonNode* event = amendment.find("event");
      const int number = event != nullptr ? event->integer(0, 1'000'000) : 0;
      if (number >= 1 && number <= std::ssize(is_event_heard)) is_heard = is_event_heard[number - 1];
    } else if (entry.kind != EntryKind::kPhotograph) {
      continue;
    }
    news += is_heard ? 1 : 0;
  }
  return news;
}

bool has_request(std::span<const Entry> entries, const std::string& id) {
  return std::ranges::any_of(entries, [&](const Entry& entry) {
    return (entry.kind == EntryKind::kAmendment || entry.kind == EntryKind::kPhotograph) &&
           parse_entry(entry).text_or("request", "") == id;
  });
}

std::string id_of_change(const WebRequest& request) {
  constexpr std::size_t kLongestId = 100;
  std::string id = request.text("id");
  const auto is_plain = [](char letter) { return letter > ' ' && letter < 127; };
  if (id.empty() || id.size() > kLongestId || !std::ranges::all_of(id, is_plain))
    throw InputError("This change has no usable id; give each its own, in plain letters and digits.");
  return id;
}

class ReportDesk {
 public:
  explicit ReportDesk(ReportSource source) : source_(std::move(source)) {}

  WebReply download(const WebRequest& request) {
    const std::filesystem::path path = source_.recording(request);
    const Audience audience = audience_asked(request);
    const std::string job = request.text("job");
    const std::shared_ptr<void> done(nullptr, [&](void*) {
      const std::lock_guard lock(jobs_mutex_);
      jobs_.erase(job);
    });
    return (asks_for_film(request) ? films_ : exports_).take_turn([&] {
      return report_download(tell_story(load_recording(path), audience), request, [&](int made, int parts) {
        if (interrupted()) throw InputError("Vedette is being stopped; ask again when it is running.");
        const std::lock_guard lock(jobs_mutex_);
        jobs_[job] = 1.0 * made / std::max(1, parts);
      });
    });
  }

  WebReply progress(const WebRequest& request) {
    const std::lock_guard lock(jobs_mutex_);
    const auto found = jobs_.find(request.text("job"));
    return json_reply(json_object("share", found == jobs_.end() ? 0.0 : found->second));
  }

  WebReply news(const WebRequest& request) {
    const std::vector<Entry> entries = load_recording(source_.recording(request), PhotographBytes::kLeave);
    return json_reply(summary_json(request, entries));
  }

  WebReply contents(const WebRequest& request) {
    const std::filesystem::path path = source_.recording(request);
    const bool wants_page = request.integer("page", 0, 0, 1) == 1;
    return pages_.take_turn([&] {
      const std::vector<Entry> entries =
          load_recording(path, wants_page ? PhotographBytes::kLoad : PhotographBytes::kLeave);
      const Story story = tell_story(entries, audience_of_editor(request));
      const Account account = write_account(story);
      Json json = summary_json(request, entries);
      add_members(json, "last_turn", story.turns.back().number, "items", report_items_json(story, account));
      if (wants_page) json["html"] = report_body_html(story, account);
      return json_reply(json);
    });
  }

  WebReply picture(const WebRequest& request) {
    const std::filesystem::path path = source_.recording(request);
    const int number = request.integer("number", 0, 1, 1'000'000);
    if (std::ranges::count(photographs_of(load_recording(path, PhotographBytes::kLeave)), number,
                           &RecordedPhotograph::number) == 0)
      throw InputError("The recording has no such photograph; choose one from the report.");
    return {load_recorded_jpeg(path, number), "image/jpeg"};
  }

  WebReply amend(const WebRequest& request) {
    const JsonNode node = JsonNode::parse(request.body, "The command");
    node.allow_only(amend_keys());
    const Amend change = read_amend(node);
    return change_recording(request, {change, id_of_change(request)}, [&](std::span<const Entry> entries) {
      const Scenario scenario = recorded_scenario(entries);
      const auto is_heard = [&](const Event& event) {
        return may_hear(scenario.game(), request.seat, event);
      };
      return checked_amendment(change, entries, audience_of_editor(request), id_of_change(request), is_heard)
          .entry;
    });
  }

  WebReply add_photograph(const WebRequest& request) {
    const std::string id = id_of_change(request);
    AddPhotograph photograph;
    WebReply read = pages_.take_turn([&] {
      photograph = photograph_request(request.body, request.text("caption"));
      return WebReply{};
    });
    if (read.status != 200) return read;
    photograph.turn = request.integer("turn", 0, 0, 1'000'000);
    return change_recording(request, {photograph, id}, [&](std::span<const Entry> entries) {
      check_turn(*photograph.turn, last_turn_of(entries));
      return photograph_entry({.turn = photograph.turn,
                               .caption = photograph.caption,
                               .request = id,
                               .jpeg = from_base64(photograph.jpeg_base64)},
                              entries.back().time_s);
    });
  }

 private:
  /// With no game running, whoever sets games up could take the umpire's seat anyway.
  bool may_see_secrets(const Seat& seat) const { return seat.is_umpire() || (seat.hosts && !source_.submit); }

  Audience audience_asked(const WebRequest& request) const {
    if (request.integer("secrets", request.seat.is_umpire() ? 1 : 0, 0, 1) == 0) return Audience::kPlayers;
    if (may_see_secrets(request.seat)) return Audience::kUmpire;
    throw InputError("Only the umpire's report has the hidden units; ask for it without them.");
  }

  /// A running game numbers the events as the seat does.
  Audience audience_of_editor(const WebRequest& request) const {
    if (!source_.submit) return audience_asked(request);
    return request.seat.is_umpire() ? Audience::kUmpire : Audience::kPlayers;
  }

  Json summary_json(const WebRequest& request, std::span<const Entry> entries) const {
    const Scenario scenario = recorded_scenario(entries);
    const bool has_secrets =
        may_see_secrets(request.seat) && (std::ranges::any_of(scenario.game().units, &Unit::hidden) ||
                                          std::ranges::any_of(entries, is_secret_entry));
    const Audience audience = audience_of_editor(request);
    // Saved files are named by it, so it is never a title that only the umpire may know.
    const std::string title = title_of(scenario.game(), amendments_of(entries, Audience::kPlayers));
    return json_object("news", news_in(entries, audience), "name", title, "has_secrets", has_secrets,
                       "shows_secrets", has_secrets && audience == Audience::kUmpire);
  }

  /// `entry_for` checks the change. A change that is sent again is made once.
  WebReply change_recording(const WebRequest& request, const Request& change,
                            const std::function<Entry(std::span<const Entry>)>& entry_for) {
    const std::filesystem::path path = source_.recording(request);
    return changes_.take_turn([&] {
      const std::vector<Entry> entries = load_recording(path, PhotographBytes::kLeave);
      recorded_scenario(entries);  // It refuses a recording with no game.
      if (has_request(entries, change.id)) return WebReply{};
      Entry entry = entry_for(entries);
      if (source_.submit) return source_.submit(change, request.seat);
      add_to_recording(path, {std::move(entry)});
      return WebReply{};
    });
  }

  ReportSource source_;
  WorkLine films_, exports_, pages_, changes_;
  std::mutex jobs_mutex_;
  std::map<std::string, double>
      jobs_;  ///< The share that has been made of each export, by the page's name for it.
};

}  // namespace

Routes report_routes(ReportSource source) {
  const std::string path = source.path;
  const Privilege needs = source.needs;
  const auto desk = std::make_shared<ReportDesk>(std::move(source));
  const auto to = [&](WebReply (ReportDesk::*answer)(const WebRequest&)) {
    return std::bind_front(answer, desk);
  };
  return {{"GET", path, needs, to(&ReportDesk::download)},
          {"GET", path + "/progress", needs, to(&ReportDesk::progress)},
          {"GET", path + "/news", needs, to(&ReportDesk::news)},
          {"GET", path + "/contents", needs, to(&ReportDesk::contents)},
          {"GET", path + "/photograph", needs, to(&ReportDesk::picture)},
          {"POST", path + "/amend", needs, to(&ReportDesk::amend)},
          {"POST", path + "/photograph", needs, to(&ReportDesk::add_photograph), kPhotographBytes}};
}

}  // namespace vedette
