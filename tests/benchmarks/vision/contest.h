#pragma once

#include <string>
#include <vector>

#include "sim/score.h"
#include "tests/benchmarks/vision/footage.h"

namespace vedette {

struct ContestOptions {
  std::string detectors;  ///< Words, between commas, from the names of those to run. Empty runs them all.
  int threads = 1;
  int repeats = 3;        ///< A still is timed this often, and the quickest counts.
  bool give_lens = true;  ///< To Vedette, but for club tables. The rivals always have the true camera.
  bool pooled = true;     ///< Or else each scene has its own rows, and Vedette's misses are listed.
};

/// The time that some calls took together.
struct Timing {
  double wall_ms = 0;
  double cpu_ms = 0;
  int calls = 0;

  Timing& operator+=(const Timing& other) {
    return *this = {wall_ms + other.wall_ms, cpu_ms + other.cpu_ms, calls + other.calls};
  }
};

/// Runs every detector on the same frames, and pools the results by kind of scene.
class Contest {
 public:
  explicit Contest(ContestOptions options) : options_(std::move(options)) {}

  /// Names each scene on standard error as it comes to it.
  void run(std::vector<Listing> listings);
  /// A Markdown table.
  std::string report() const;

 private:
  struct Entry {
    std::string detector;
    Score score;
    Timing frames;
    Timing first_frames;  ///< Vedette's, which include the calibration.
  };
  struct Row {
    std::string title;
    std::vector<Entry> entries;
  };

  Entry& entry(const std::string& title, const std::string& detector);
  void run_still(const Footage& footage, const std::string& title, bool is_club);
  void run_video(const Footage& footage, const std::string& title);
  static std::string report_line(const Row& row, const Entry& entry);

  ContestOptions options_;
  std::vector<Row> rows_;
  std::string misses_;
};

/// Whether `name` holds any of the words, which are between commas. No words at all choose every name.
bool is_chosen(const std::string& name, const std::string& words);

}  // namespace vedette
