#include "record/storage/recording.h"

#include <algorithm>
#include <array>
#include <system_error>

#include <fmt/format.h>

#include "model/error.h"
#include "platform/system.h"
#include "record/storage/wall_clock.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kApplicationId = 0x56445454;  // "VDTT"
constexpr std::int64_t kFormatVersion = 2;
constexpr std::array<std::string_view, 9> kKindNames{"game",    "rules", "sitting",    "calibration", "poses",
                                                     "command", "event", "photograph", "amendment"};

/// Whether the database is a recording that this version knows. Throws if it is a later version's.
bool holds_log(Database& database, const fs::path& path) {
  if (database.integer("PRAGMA application_id") != kApplicationId) return false;
  if (database.integer("PRAGMA user_version") > kFormatVersion) {
    throw InputError(fmt::format("{} was recorded by a later Vedette; update this one.", path.string()));
  }
  return true;
}

bool has_photographs(Database& database) {
  return database.integer("SELECT count(*) FROM sqlite_master WHERE name = 'photographs'") > 0;
}

std::vector<Entry> read_entries(Database& database, bool with_photographs) {
  std::vector<Entry> entries;
  database.run(with_photographs && has_photographs(database)
                   ? "SELECT kind, time_s, json, written_at, jpeg FROM log LEFT JOIN photographs USING (seq) "
                     "ORDER BY seq"
                   : "SELECT kind, time_s, json, written_at, NULL FROM log ORDER BY seq",
               {}, [&](const Database::Row& row) {
                 const auto* name = std::find(kKindNames.begin(), kKindNames.end(), row.text(0));
                 if (name == kKindNames.end()) return;
                 entries.push_back({static_cast<EntryKind>(name - kKindNames.begin()), row.number(1),
                                    row.text(2), row.text(3), row.text(4)});
               });
  return entries;
}

/// Brings a new file, or one of an earlier format, up to this one.
void raise_format(Database& database) {
  database.run(fmt::format("PRAGMA user_version = {}", kFormatVersion));
  database.run(
      "CREATE TABLE IF NOT EXISTS photographs (seq INTEGER PRIMARY KEY REFERENCES log, jpeg BLOB NOT NULL)");
}

void create_log(Database& database) {
  database.transaction([&] {
    database.run(fmt::format("PRAGMA application_id = {}", kApplicationId));
    database.run(
        "CREATE TABLE log (seq INTEGER PRIMARY KEY, time_s REAL NOT NULL, "
        "written_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')), "
        "kind TEXT NOT NULL, json TEXT NOT NULL)");
    raise_format(database);
  });
}

[[noreturn]] void fail_to_record(const fs::path& path, std::string_view cause) {
  throw InputError(
      fmt::format("Cannot record to {} ({}); give --record a new name in a folder you can write to.",
                  path.string(), cause));
}

/// Keeps two games from writing to one file. SQLite's own locks last only for a transaction.
std::unique_ptr<SystemHold> claim_recording(const fs::path& path) {
  try {
    if (std::unique_ptr<SystemHold> claim = claim_file(path)) return claim;
  } catch (const std::system_error& error) {
    fail_to_record(path, error.code().message());
  }
  throw InputError(fmt::format("Another Vedette is recording to {}; stop it, or give --record another name.",
                               path.string()));
}

}  // namespace

bool is_recording(const fs::path& path) {
  std::error_code ignored;
  try {
    return fs::is_regular_file(path, ignored) &&
           Database(path, Database::Access::kRead).integer("PRAGMA application_id") == kApplicationId;
  } catch (const DatabaseError&) {
    return false;
  }
}

std::vector<Entry> load_recording(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    throw InputError(fmt::format("There is no recording {}; check its name and folder.", path.string()));
  }
  std::string cause = "not a recording";
  try {
    Database database(path, Database::Access::kRead);
    if (holds_log(database, path)) return read_entries(database, true);
  } catch (const DatabaseError& error) {
    cause = error.what();
  }
  throw InputError(fmt::format("Cannot read {} ({}); give a file that `vedette run --record` wrote.",
                               path.string(), cause));
}

RecordingWriter::RecordingWriter(fs::path path, Purpose purpose) : path_(std::move(path)) {
  if (purpose == Purpose::kPlay) lock_ = claim_recording(path_);
  if (purpose == Purpose::kAmend && !is_recording(path_)) load_recording(path_);  // It says what is wrong.
  try {
    // SQLite takes a file of one byte for an empty database, and would write over it.
    std::error_code ignored;
    if (fs::file_size(path_, ignored) == 1) fail_to_record(path_, "it holds something else");
    database_ = std::make_unique<Database>(path_, Database::Access::kWrite);
    const bool is_new = !holds_log(*database_, path_);
    if (is_new && database_->integer("SELECT count(*) FROM sqlite_master") > 0) {
      fail_to_record(path_, "it holds something else");
    }
    database_->run("PRAGMA journal_mode = WAL");
    database_->run("PRAGMA synchronous = FULL");
    // Writes are rare, so each is folded into the file at once: a copy made without the log is then whole.
    database_->run("PRAGMA wal_autocheckpoint = 1");
    if (is_new) create_log(*database_);
    if (has_photographs(*database_))
      photograph_bytes_ = database_->integer("SELECT sum(length(jpeg)) FROM photographs");
  } catch (const DatabaseError& error) {
    fail_to_record(path_, error.what());
  }
}

RecordingWriter::~RecordingWriter() = default;

std::vector<Entry> RecordingWriter::entries() {
  try {
    std::vector<Entry> entries = read_entries(*database_, false);
    for (const Entry& entry : waiting_)
      entries.push_back({entry.kind, entry.time_s, entry.json, entry.written_at});
    return entries;
  } catch (const DatabaseError& error) {
    fail_to_record(path_, error.what());
  }
}

void RecordingWriter::add(Entry entry) {
  if (entry.written_at.empty()) entry.written_at = utc_text(utc_now_s());
  photograph_bytes_ += entry.jpeg.size();
  waiting_.push_back(std::move(entry));
}

void RecordingWriter::write(std::span<const Entry> entries) {
  if (database_->integer("PRAGMA user_version") < kFormatVersion) raise_format(*database_);
  for (const Entry& entry : entries) {
    const std::string kind(kKindNames[static_cast<std::size_t>(entry.kind)]);
    database_->run("INSERT INTO log (time_s, written_at, kind, json) VALUES (?, ?, ?, ?)",
                   {entry.time_s, entry.written_at, kind, entry.json});
    if (entry.jpeg.empty()) continue;
    database_->run("INSERT INTO photographs (seq, jpeg) VALUES (last_insert_rowid(), ?)",
                   {Database::Blob{entry.jpeg}});
  }
}

void RecordingWriter::flush() {
  if (waiting_.empty()) return;
  try {
    database_->transaction([&] { write(waiting_); });
    waiting_.clear();
    problem_.clear();
  } catch (const DatabaseError& error) {
    problem_ = fmt::format("The game is not being saved to {} ({}); make room on the disk before you stop.",
                           path_.filename().string(), error.what());
  }
}

}  // namespace vedette
