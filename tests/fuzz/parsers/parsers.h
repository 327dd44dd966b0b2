#pragma once

// Every parser that the project wrote, for libFuzzer to try and for the tests to try again.

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.h"

namespace vedette::test {

using Seeds = std::vector<std::string>;

struct Parser {
  std::string name;
  /// Reads the bytes, and checks what must be true of whatever it accepts. It may only return or throw
  /// InputError.
  std::function<void(const std::string& bytes)> read;
  /// Samples that it accepts.
  std::function<Seeds()> seeds;
};

const std::vector<Parser>& all_parsers();

// Their parts, by folder.
std::vector<Parser> model_parsers();
std::vector<Parser> rules_parsers();
std::vector<Parser> camera_parsers();
std::vector<Parser> message_parsers();
std::vector<Parser> record_parsers();

/// Gives the bytes to a parser, which is free to refuse them. Throws at any other outcome.
void feed(const Parser& parser, const std::string& bytes);

/// Throws std::logic_error unless `is_true`.
void require(bool is_true, const std::string& claim);

/// What `read` makes of text that Vedette itself wrote, which it is not free to refuse.
template <typename Read>
auto read_back(const std::string& written, const Read& read) {
  try {
    return read(written);
  } catch (const InputError& error) {
    throw std::logic_error(std::string("What was written cannot be read: ") + error.what() + "\n" + written);
  }
}

/// `rewrite` reads text and writes it as Vedette does. A second pass must change nothing.
void require_round_trip(const std::string& bytes,
                        const std::function<std::string(const std::string&)>& rewrite);

/// Files of this checkout.
Seeds sample_files(const std::vector<std::string>& paths);

/// Whether some JSON may hold a path that leads out of its folder. It is not to be tried, since the parser
/// would open whatever is there.
bool may_leave_its_folder(const std::string& json);

}  // namespace vedette::test
