#pragma once

#include "files/json_value.h"
#include "tracker/test_sheet/tape_words.h"

namespace vedette {

/// The last check that was made of any game in a folder is kept there, under this name.
inline constexpr const char* kTapeRecordFile = "test-sheet.json";
inline constexpr const char* kTapeRecordFormat = "vedette-test-sheet/1";

/// The check, in figures and in words. `utc_s` is when it was made, in seconds since 1970.
Json tape_record(const TapeCheck& check, const Game& game, TapeUnit unit, bool is_hand_held, double utc_s);

/// Keeps a record in the game's folder, unless it compares nothing. Returns why it could not; or is empty.
std::string keep_tape_record(const Json& record, const Game& game);

}  // namespace vedette
