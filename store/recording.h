#pragma once

// A recording is one SQLite file that holds a log of entries, only ever added to. docs/reference/recording.md
// gives the format, which every later version must go on reading.

#include <deque>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "platform/system.h"
#include "store/database.h"

namespace vedette {

enum class EntryKind {
  kGame,         ///< The game file.
  kRules,        ///< The rule data, whole.
  kSitting,      ///< `vedette run` was started.
  kCalibration,  ///< Where the camera is, from now on.
  kPoses,        ///< The stands that are not where the log last had them.
  kCommand,      ///< A move that the tracker measured, or something that a player entered.
  kEvent,        ///< What a command came to, or something else that happened.
  kPhotograph,   ///< Of the table, or a player's own.
  kAmendment,    ///< A correction to the report.
  kAction,       ///< Who gave a request, and what it changed.
  kGround,       ///< As it was measured.
};

struct Entry {
  EntryKind kind = EntryKind::kEvent;
  double time_s = 0;  ///< Time played, over all sittings.
  std::string json;
  std::string written_at;  ///< In UTC, as 2026-03-14T19:30:05.250Z. If empty, it is when it is added.
  std::string jpeg;        ///< Of a photograph.
};

/// Whether a file is a recording, of any version.
bool is_recording(const std::filesystem::path& path);

/// The photographs are nearly all of a recording's bytes.
enum class PhotographBytes { kLoad, kLeave };

/// The entries in order, `in_terms_of_last_game`, leaving out kinds that a later version added. The game may
/// still be running. Throws InputError.
std::vector<Entry> load_recording(const std::filesystem::path& path,
                                  PhotographBytes bytes = PhotographBytes::kLoad);

/// One photograph's bytes, by its place among the recording's, from 1. Throws InputError.
std::string load_recorded_jpeg(const std::filesystem::path& path, int number);

/// Adds to a recording. What `flush` has written survives a kill or a power cut.
class RecordingWriter {
 public:
  enum class Purpose {
    kPlay,
    kAmend,  ///< The recording must be there already, and its game may still be running.
  };

  /// Creates the file, or opens a recording that is there. Throws InputError, and changes nothing, if the
  /// file is anything else or another game is being played into it.
  explicit RecordingWriter(std::filesystem::path path, Purpose purpose = Purpose::kPlay);
  ~RecordingWriter();
  RecordingWriter(const RecordingWriter&) = delete;
  RecordingWriter& operator=(const RecordingWriter&) = delete;

  /// It changes if another file takes the recording's name.
  const std::filesystem::path& path() const { return path_; }
  /// What has been added so far, without the photographs' bytes.
  std::vector<Entry> entries();

  /// How much room the photographs take.
  std::size_t photograph_bytes() const { return photograph_bytes_; }

  void add(Entry entry);
  /// Writes all that was added since the last call, or none of it. After a failure the entries wait, in
  /// order, for a later call. A file that has been deleted or moved away is first written again, whole.
  void flush();
  /// Why the last `flush` failed, with the cure; empty if it did not.
  const std::string& problem() const { return problem_; }

 private:
  void open();
  void write_again();
  void write(const Entry& entry);
  void write_oldest_batches(std::size_t count);

  std::filesystem::path path_;
  Purpose purpose_;
  std::unique_ptr<SystemHold> lock_;
  std::unique_ptr<Database> database_;
  std::vector<Entry> added_;
  std::deque<std::vector<Entry>> batches_;  ///< What each `flush` has so far failed to write.
  std::size_t photograph_bytes_ = 0;
  std::string problem_;
};

/// Adds corrections or photographs to a recording, all or none. Throws InputError.
void add_to_recording(const std::filesystem::path& path, std::vector<Entry> entries);

}  // namespace vedette
