#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "files/roster/limits.h"

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name.
struct zip;

namespace vedette {

/// For a zip that is no roster.
struct ZipTerms {
  std::size_t most_unpacked_mb = kMostUnpackedMb;
  std::string cure;  ///< It ends every complaint.
};

/// A zip file in memory, which must outlast it. Throws InputError if it is damaged or past the limits.
class ZipFile {
 public:
  ZipFile(std::string_view bytes, std::string source, ZipTerms terms = {});

  std::vector<std::string> names() const;
  bool has(const std::string& name) const;
  std::string read(const std::string& name);

 private:
  [[noreturn]] void fail(const std::string& cause, const char* roster_cure) const;
  [[noreturn]] void fail_damaged() const;

  std::string source_;
  ZipTerms terms_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::size_t unpacked_bytes_ = 0;
};

}  // namespace vedette
