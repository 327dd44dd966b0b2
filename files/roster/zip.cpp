#include "files/roster/zip.h"

#include <array>

#include <fmt/format.h>
#include <zip.h>

#include "model/error.h"

namespace vedette {

ZipFile::ZipFile(std::string_view bytes, std::string source, ZipTerms terms)
    : source_(std::move(source)), terms_(std::move(terms)), archive_(nullptr, zip_discard) {
  zip_source_t* buffer = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (buffer != nullptr) archive_.reset(zip_open_from_source(buffer, ZIP_RDONLY, nullptr));
  if (!archive_) {
    zip_source_free(buffer);
    fail_damaged();
  }
  if (static_cast<std::size_t>(zip_get_num_entries(archive_.get(), 0)) > kMostZippedFiles)
    fail(fmt::format("holds over {} files", kMostZippedFiles), "give the list by itself");
}

void ZipFile::fail(const std::string& cause, const char* roster_cure) const {
  throw InputError(
      fmt::format("{} {}; {}.", source_, cause, terms_.cure.empty() ? roster_cure : terms_.cure));
}

void ZipFile::fail_damaged() const { fail("is damaged, or has a password", "save it again, with none"); }

std::vector<std::string> ZipFile::names() const {
  std::vector<std::string> names;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
    if (const char* name = zip_get_name(archive_.get(), i, 0)) names.emplace_back(name);
  }
  return names;
}

bool ZipFile::has(const std::string& name) const {
  return zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::string ZipFile::read(const std::string& name) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen(archive_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
  if (!file) fail_damaged();
  std::string bytes;
  // The size that the file states may be false, so it is what comes out that is counted.
  for (std::array<char, 1 << 14> piece{};;) {
    const zip_int64_t size = zip_fread(file.get(), piece.data(), piece.size());
    if (size < 0) fail_damaged();
    if (size == 0) return bytes;
    unpacked_bytes_ += size;
    if (unpacked_bytes_ > terms_.most_unpacked_mb << 20)
      fail(fmt::format("unpacks to over {} MB", terms_.most_unpacked_mb),
           "save the list in a file by itself");
    bytes.append(piece.data(), size);
  }
}

}  // namespace vedette
