#include "store/database.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace vedette {
namespace {

namespace fs = std::filesystem;

/// A path as a URI, so that no character of a name has a meaning for SQLite.
std::string uri_of(const fs::path& path) {
  std::string uri = "file:";
  for (const char letter : fs::absolute(path).lexically_normal().generic_string()) {
    uri += letter == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return uri;
}

/// With a write-ahead log even a reader makes files beside the database, which it cannot do on read-only
/// media and cannot tidy away beside a read-only file. If there is no log to read, it need not.
bool is_sealed(const fs::path& path, sqlite3* handle) {
  std::error_code ignored;
  if (fs::exists(path.string() + "-wal", ignored)) return false;
  return sqlite3_db_readonly(handle, "main") == 1 ||
         sqlite3_exec(handle, "PRAGMA schema_version", nullptr, nullptr, nullptr) != SQLITE_OK;
}

}  // namespace

double Database::Row::number(int column) const { return sqlite3_column_double(statement_, column); }

std::string Database::Row::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return bytes == nullptr ? std::string() : std::string(bytes, sqlite3_column_bytes(statement_, column));
}

Database::Database(const fs::path& path, Access access) : handle_(nullptr, sqlite3_close) {
  const auto open = [&](const std::string& query) {
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(
        (uri_of(path) + query).c_str(), &handle,
        SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE | (access == Access::kWrite ? SQLITE_OPEN_CREATE : 0),
        nullptr);
    handle_.reset(handle);
    check(status);
    sqlite3_busy_timeout(handle, 5000);
  };
  // A reader asks for writing too: on closing, that folds in the log that a killed writer left.
  open("");
  if (access == Access::kWrite) return;
  if (is_sealed(path, handle_.get())) open("?immutable=1");
  run("PRAGMA query_only = ON");
}

void Database::run(const std::string& sql, const std::vector<Value>& values,
                   const std::function<void(const Row&)>& on_row) {
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &prepared, nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
  int place = 0;
  for (const Value& value : values) {
    ++place;
    if (const auto* text = std::get_if<std::string>(&value)) {
      check(sqlite3_bind_text64(prepared, place, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8));
    } else if (const auto* blob = std::get_if<Blob>(&value)) {
      check(sqlite3_bind_blob64(prepared, place, blob->bytes.data(), blob->bytes.size(), SQLITE_STATIC));
    } else {
      check(sqlite3_bind_double(prepared, place, std::get<double>(value)));
    }
  }
  int status = sqlite3_step(prepared);
  for (; status == SQLITE_ROW; status = sqlite3_step(prepared)) {
    if (on_row) on_row(Row(prepared));
  }
  if (status != SQLITE_DONE) check(status);
}

std::int64_t Database::integer(const std::string& sql) {
  double answer = 0;
  run(sql, {}, [&](const Row& row) { answer = row.number(0); });
  return static_cast<std::int64_t>(answer);
}

bool Database::has_lost_its_file() const {
  int has_moved = 0;
  sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  return has_moved != 0;
}

void Database::transaction(const std::function<void()>& changes) {
  run("BEGIN IMMEDIATE");
  try {
    changes();
    run("COMMIT");
  } catch (...) {
    // After a full disk SQLite has rolled back already, so this may fail.
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Database::check(int status) const {
  using Cause = DatabaseError::Cause;
  if (status == SQLITE_OK) return;
  throw DatabaseError(sqlite3_errmsg(handle_.get()), status == SQLITE_CORRUPT ? Cause::kDamage
                                                     : status == SQLITE_BUSY  ? Cause::kLock
                                                                              : Cause::kOther);
}

}  // namespace vedette
