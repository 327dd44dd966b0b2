#include "tests/benchmarks/vision/contest.h"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <sstream>
#include <thread>

#include <fmt/format.h>

#include "model/error.h"
#include "model/text.h"
#include "tests/benchmarks/vision/rivals.h"
#include "tracker/tracker.h"
#include "vision/opencv_aruco.h"
#include "vision/source.h"

namespace vedette {
namespace {

constexpr const char* kVedette = "Vedette";

template <typename Action>
Timing timed(Action action) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  action();
  const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
  return {wall.count(), 1000.0 * (std::clock() - cpu_start) / CLOCKS_PER_SEC, 1};
}

template <typename Trial>
Timing quickest(int repeats, Trial trial) {
  Timing best = trial();
  for (int i = 1; i < repeats; ++i) {
    const Timing next = trial();
    best = {std::min(best.wall_ms, next.wall_ms), std::min(best.cpu_ms, next.cpu_ms), 1};
  }
  return best;
}

struct Pool {
  const char* words;  ///< As for `is_chosen`.
  const char* title;
};
constexpr std::array<Pool, 14> kPools{{{"4k-overhead", "4K overhead, 16 and 12 mm"},
                                       {"1080p-overhead-16", "1080p overhead, 16 mm"},
                                       {"1080p-overhead-12", "1080p overhead, 12 mm"},
                                       {"4k-oblique,4k-wide", "4K oblique and wide"},
                                       {"-dim-", "dim, 4K and 1080p"},
                                       {"-photograph-", "1080p on a photograph, 16 mm"},
                                       {"-homemade,-cobbles,-phone", "club: homemade, cobbles and phone"},
                                       {"-sun", "club: sun"},
                                       {"-glare", "club: glare, strays and a spare sheet"},
                                       {"1080p-slopes", "club: 1080p slopes, hills drawn"},
                                       {"1080p-undrawn", "club: 1080p slopes, hills left out"},
                                       {"4k-slopes", "club: 4K slopes, hills drawn"},
                                       {"4k-undrawn", "club: 4K slopes, hills left out"},
                                       {"4k-tripod", "club: 4K tripod"}}};

/// The number of kPools if the scene is in none.
std::size_t pool_of(const std::string& name) {
  return std::ranges::find_if(kPools, [&](const Pool& pool) { return is_chosen(name, pool.words); }) -
         kPools.begin();
}

bool is_generated(const std::string& name) { return name.starts_with("generated"); }

/// Visits the frames of a video while its decoder's thread is idle, or that would be timed too.
template <typename Visit>
void for_each_frame(const std::filesystem::path& video, Visit visit) {
  constexpr std::size_t kBatch = 60;
  const std::unique_ptr<Source> source = open_source(video.string());
  for (std::optional<Frame> next = source->next(); next;) {
    std::vector<Frame> batch;
    for (; next && batch.size() < kBatch; next = source->next()) batch.push_back(*next);
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    std::ranges::for_each(batch, visit);
  }
}

std::vector<Rival> chosen_rivals(const Game& game, const ContestOptions& options) {
  std::vector<Rival> rivals = make_rivals(load_dictionary(game.dictionary), options.threads);
  std::erase_if(rivals, [&](const Rival& rival) { return !is_chosen(rival.name, options.detectors); });
  return rivals;
}

TrackerOptions tracker_options(const Footage& footage, const ContestOptions& options) {
  return {.lens = options.give_lens ? std::optional(footage.camera.lens) : std::nullopt};
}

/// A line for each stand of a frame that was in view and not found, or that was wrong or overconfident.
std::string list_misses(const std::string& title, const Truth& truth, const Tracked& tracked) {
  if (!tracked.problem.empty()) return fmt::format("- {}: {}\n", title, tracked.problem);
  const auto line = [&](int marker, const std::string& what) {
    return fmt::format("- {}, frame {}: marker {} {}\n", title, tracked.poses.frame, marker, what);
  };
  std::string lines;
  for (const StandPose& report : tracked.poses.stands) {
    if (std::ranges::count(truth, report.marker, &TrueStand::marker) == 0)
      lines += line(report.marker, "is not there");
  }
  for (const TrueStand& stand : truth) {
    std::vector<StandPose> reports = tracked.poses.stands;
    std::erase_if(reports, [&](const StandPose& report) { return report.marker != stand.marker; });
    Score alone;
    alone.add(std::span(&stand, 1), reports);
    if (alone.overconfident > 0) {
      lines += line(stand.marker, fmt::format("is {:.1f} mm out, with a sigma of {:.2f}", alone.worst_mm,
                                              reports.front().sigma_mm));
    }
    if (alone.wrong > 0 || alone.found.share() == 0 || alone.partly_found.share() == 0) {
      lines +=
          line(stand.marker, fmt::format("{}, with {:.0f}% in view",
                                         alone.wrong > 0 ? "is wrong" : "was missed", 100 * stand.in_view));
    }
  }
  return lines;
}

std::string figure(double value, int decimals, const char* unit = "") {
  return std::isfinite(value) ? fmt::format("{:.{}f}{}", value, decimals, unit) : "";
}

std::string percent(const Tally& tally) { return figure(100 * tally.share(), 1, "%"); }

std::string wall_and_cpu(double wall, double cpu) {
  return std::isfinite(wall) ? fmt::format("{:.1f} ({:.1f})", wall, cpu) : "";
}

Timing mean(const Timing& timing) { return {timing.wall_ms / timing.calls, timing.cpu_ms / timing.calls, 1}; }

}  // namespace

bool is_chosen(const std::string& name, const std::string& words) {
  std::istringstream list(lower_case(words));
  for (std::string word; std::getline(list, word, ',');) {
    if (lower_case(name).find(trimmed(word)) != std::string::npos) return true;
  }
  return words.empty();
}

Contest::Entry& Contest::entry(const std::string& title, const std::string& detector) {
  auto row = std::ranges::find(rows_, title, &Row::title);
  if (row == rows_.end()) row = rows_.insert(row, {title});
  const auto known = std::ranges::find(row->entries, detector, &Entry::detector);
  return known != row->entries.end() ? *known : row->entries.emplace_back(Entry{detector});
}

void Contest::run(std::vector<Listing> listings) {
  std::ranges::stable_sort(
      listings, {}, [](const Listing& it) { return std::pair(is_generated(it.name), pool_of(it.name)); });
  for (const Listing& listing : listings) {
    fmt::print(stderr, "{}\n", listing.name);
    std::string title = listing.name;
    if (const std::size_t pool = pool_of(listing.name); options_.pooled && pool < kPools.size()) {
      title = fmt::format("{}{}", is_generated(listing.name) ? "generated: " : "", kPools[pool].title);
    }
    const Footage footage = listing.load();
    footage.still.empty() ? run_video(footage, title) : run_still(footage, title, listing.is_club());
    if (rows_.empty()) throw InputError("No detector was chosen: see --help for their names.");
  }
}

void Contest::run_still(const Footage& footage, const std::string& title, bool is_club) {
  const Truth& truth = footage.truth.at(0);
  if (is_chosen(kVedette, options_.detectors)) {
    Entry& result = entry(title, kVedette);
    const Frame frame{.grey = footage.still, .is_photograph = true};
    TrackerOptions given = is_club ? TrackerOptions{} : tracker_options(footage, options_);
    Tracker tracker(footage.game, given);
    Tracked tracked;
    result.first_frames += timed([&] { tracked = tracker.update(frame); });
    result.score.add(truth, tracked.poses.stands);
    if (!options_.pooled) misses_ += list_misses(title, truth, tracked);
    given.calibration = tracker.calibration();
    if (given.calibration) {
      result.frames += quickest(options_.repeats, [&] {
        Tracker calibrated(footage.game, given);
        return timed([&] { calibrated.update(frame); });
      });
    }
  }
  for (const Rival& rival : chosen_rivals(footage.game, options_)) {
    Entry& result = entry(title, rival.name);
    std::vector<DetectedMarker> markers;
    result.frames +=
        quickest(options_.repeats, [&] { return timed([&] { markers = rival.detect(footage.still); }); });
    result.score.add(truth, place_stands(markers, footage.game, footage.camera, is_club ? truth : Truth{}));
  }
}

void Contest::run_video(const Footage& footage, const std::string& title) {
  // The rivals are slow and keep nothing from frame to frame, and their true camera is lost at a knock.
  constexpr int kSampleEvery = 20;
  const std::string sample = fmt::format("{}, one frame in {} until a knock", title, kSampleEvery);
  const std::vector<Rival> rivals = chosen_rivals(footage.game, options_);
  Tracker tracker(footage.game, tracker_options(footage, options_));
  bool knocked = false;
  for_each_frame(footage.video, [&](const Frame& frame) {
    const Truth& truth = footage.truth.at(frame.index);
    knocked = knocked || std::ranges::any_of(truth, &TrueStand::knocked);
    const bool in_sample = !knocked && frame.index % kSampleEvery == kSampleEvery / 2;
    if (is_chosen(kVedette, options_.detectors)) {
      Entry& result = entry(title, kVedette);
      Timing& timing = tracker.calibration() ? result.frames : result.first_frames;
      Tracked tracked;
      timing += timed([&] { tracked = tracker.update(frame); });
      result.score.add(truth, tracked.poses.stands);
      if (!options_.pooled) misses_ += list_misses(title, truth, tracked);
      // Its time is always that of the whole film, since it spreads its search over frames.
      const Timing whole_film = result.frames;
      entry(sample, kVedette).frames = whole_film;
      if (in_sample) entry(sample, kVedette).score.add(truth, tracked.poses.stands);
    }
    if (!in_sample) return;
    for (const Rival& rival : rivals) {
      Entry& result = entry(sample, rival.name);
      std::vector<DetectedMarker> markers;
      result.frames += timed([&] { markers = rival.detect(frame.grey); });
      result.score.add(truth, place_stands(markers, footage.game, footage.camera));
    }
  });
}

std::string Contest::report_line(const Row& row, const Entry& entry) {
  const Score& score = entry.score;
  const Timing frame = mean(entry.frames);
  const auto yardstick = std::ranges::find(row.entries, kOpenCvDefault, &Entry::detector);
  const Timing opencv = mean(yardstick != row.entries.end() ? yardstick->frames : Timing{});
  const Timing first = mean(entry.first_frames);
  const bool is_first = &entry == &row.entries.front();
  const auto if_has_sigmas = [&](const std::string& cell) { return entry.detector == kVedette ? cell : ""; };
  return fmt::format(
      "| {} | {} | {} | {} | {} | {} | {} | {} | {} | {} | {} | {} | {} | {} | {} | {} |\n",
      is_first ? fmt::format("{} ({} + {})", row.title, score.found.total, score.partly_found.total) : "",
      entry.detector, percent(score.found), percent(score.partly_found), percent(score.held), score.wrong,
      if_has_sigmas(std::to_string(score.overconfident)), figure(score.worst_mm, 1),
      figure(score.position_mm.p95(), 2), figure(score.heading_deg.p95(), 2),
      figure(score.distance_mm.p95(), 2), if_has_sigmas(figure(score.sigma_mm.p95(), 2)),
      if_has_sigmas(percent(score.within_two_sigma)), wall_and_cpu(frame.wall_ms, frame.cpu_ms),
      wall_and_cpu(opencv.wall_ms / frame.wall_ms, opencv.cpu_ms / frame.cpu_ms),
      wall_and_cpu(first.wall_ms, first.cpu_ms));
}

std::string Contest::report() const {
  std::string text = fmt::format(
      "Threads: {}. Vedette calibrates itself, {} the lens; the rivals are given the true camera and the "
      "hills.\n"
      "On club tables Vedette has no lens, and the rivals are given every stand's true height.\n"
      "Errors are 95th percentiles. Times are in milliseconds, with CPU time in brackets, and leave out "
      "decoding.\n"
      "Vedette's time for a still is a full search of a new frame, fits included, by a new tracker that is "
      "given\n"
      "the calibration. For a video it is the mean frame of a game in progress. Speed is against {}.\n\n"
      "| Scenes (visible + partly hidden stands) | Detector | Found | Partly hidden | Held | Wrong | "
      "Overconfident | Worst, mm | Position, mm "
      "| Heading, degrees | Distance, mm | Sigma, mm | Within 2 sigma | Time a frame | Speed | First frame, "
      "calibrating "
      "|\n"
      "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
      options_.threads, options_.give_lens ? "with" : "without", kOpenCvDefault);
  for (const Row& row : rows_) {
    for (const Entry& result : row.entries) text += report_line(row, result);
  }
  return misses_.empty() ? text : text + "\n" + misses_;
}

}  // namespace vedette
