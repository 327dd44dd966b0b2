#pragma once

// A "vedette-problem/1" file is a zip, with no folders, of these parts.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/game.h"
#include "server/problem/moment.h"

namespace vedette {

inline constexpr std::string_view kProblemFormat = "vedette-problem/1";
inline constexpr std::size_t kMostProblemMb = 256;

inline constexpr const char* kAccountPart = "problem.json";
inline constexpr const char* kGamePart = "game.json";
inline constexpr const char* kRulesPart = "rules.json";
inline constexpr const char* kGroundPart = "ground.json";
inline constexpr const char* kRecordingPart = "recording.vedette";
inline constexpr const char* kLogPart = "vedette.log";
inline constexpr const char* kPreviousLogPart = "vedette-previous.log";
/// Moments, and the cameras of each, are counted from 0 here and from 1 in the name.
std::string picture_part(std::size_t moment, std::size_t camera);
std::string calibration_part(std::size_t moment, std::size_t camera);

/// What a part is, for a player; empty if the format has none of that name.
std::string part_description(const std::string& name);

/// The bytes of each part, by its name.
using ProblemParts = std::map<std::string, std::string>;

/// What "problem.json" says.
struct ProblemAccount {
  std::string words;  ///< The player's.
  std::string version;
  std::string system;
  double utc_s = 0;
  Watching watching = Watching::kGuide;
  bool is_game_edited = false;  ///< Since the moments.
  std::vector<TableMoment> moments;
};

/// It has all of the moments but their pictures and calibrations, which are parts of their own.
std::string account_text(const ProblemAccount& account);

struct OpenedProblem {
  ProblemAccount account;
  std::optional<Game> game;  ///< With its ground.
  ProblemParts parts;        ///< Only those of the format, so each name is safe to write to.
  int other_files = 0;       ///< In the zip, and not read.
};

/// Reads a file from anyone, and no other file that it may name. Throws InputError.
OpenedProblem open_problem(std::string_view bytes, const std::string& source);

}  // namespace vedette
