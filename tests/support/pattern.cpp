#include "tests/support/pattern.h"

#include <glib.h>

namespace vedette::test {
namespace {

MATCHER_P(ContainsPattern, pattern, "") {  // NOLINT(readability-identifier-naming): GoogleTest's macro.
  return g_regex_match_simple(pattern.c_str(), arg.c_str(), G_REGEX_DOTALL, G_REGEX_MATCH_DEFAULT) != 0;
}

}  // namespace

testing::Matcher<const std::string&> contains_pattern(const std::string& pattern) {
  return ContainsPattern(pattern);
}

}  // namespace vedette::test
