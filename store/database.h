#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the library's own names.
struct sqlite3;
struct sqlite3_stmt;
// NOLINTEND(readability-identifier-naming)

namespace vedette {

/// SQLite's own words for what went wrong.
class DatabaseError : public std::runtime_error {
 public:
  enum class Cause {
    kOther,
    kDamage,  ///< The file is a database, but is cut short or garbled.
    kLock,    ///< Another program is writing to it.
  };

  DatabaseError(const std::string& words, Cause why) : std::runtime_error(words), cause(why) {}

  Cause cause;
};

/// As much of SQLite as a recording needs. Every failure throws DatabaseError.
class Database {
 public:
  enum class Access { kRead, kWrite };
  struct Blob {
    std::string_view bytes;
  };
  using Value = std::variant<double, std::string, Blob>;

  /// One row of a query's answer.
  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    double number(int column) const;
    /// Or the bytes of a blob.
    std::string text(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  /// For writing, the file is created if need be.
  Database(const std::filesystem::path& path, Access access);

  /// Runs one statement, with `values` in place of its question marks.
  void run(const std::string& sql, const std::vector<Value>& values = {},
           const std::function<void(const Row&)>& on_row = {});
  /// The answer of a query that gives one whole number.
  std::int64_t integer(const std::string& sql);
  /// Whether its file has been deleted, moved or replaced since it was opened.
  bool has_lost_its_file() const;

  /// Keeps all that `changes` does, or none of it.
  void transaction(const std::function<void()>& changes);

 private:
  void check(int status) const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace vedette
