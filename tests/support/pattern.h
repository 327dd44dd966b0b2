#pragma once

#include <string>

#include <gmock/gmock.h>

namespace vedette::test {

/// As GoogleTest's ContainsRegex, which on Windows knows no brackets or bars.
testing::Matcher<const std::string&> contains_pattern(const std::string& pattern);

}  // namespace vedette::test
