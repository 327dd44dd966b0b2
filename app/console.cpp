#include "app/console.h"

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

namespace vedette {
namespace {

bool write_line(std::FILE* stream, std::string_view line) {
  const std::string whole = std::string(line) + '\n';  // One write, so that threads do not interleave.
  return std::fwrite(whole.data(), 1, whole.size(), stream) == whole.size() && std::fflush(stream) == 0;
}

}  // namespace

void print_line(std::string_view line) {
  if (!write_line(stdout, line)) throw std::system_error(errno, std::generic_category(), "standard output");
}

void tell(std::string_view line) { write_line(stderr, line); }

void warn(std::string_view line) { tell("Warning: " + std::string(line)); }

}  // namespace vedette
