#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace vedette {

/// The bytes of a recording as it stands at one moment, though its game may be running. Each photograph is
/// replaced by `blank_jpeg`, and each entry but the ground by what `censor` makes of its JSON; nothing of
/// what they were is left in the file's free pages. Throws InputError.
std::string censored_recording(const std::filesystem::path& path, const std::string& blank_jpeg,
                               const std::function<std::string(const std::string&)>& censor);

}  // namespace vedette
