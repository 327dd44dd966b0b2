#pragma once

#include <optional>
#include <string>

#include "model/request.h"
#include "vision/frame.h"

namespace vedette {

/// When a photograph was taken. A camera that gives no time zone is taken to be in this computer's.
std::optional<double> taken_utc_s(const Frame& frame);

/// The request that adds a picture file to the recording, upright and shrunk. It is slow, and any thread may
/// call it. Throws InputError.
AddPhotograph photograph_request(std::string file_bytes, const std::string& caption);

}  // namespace vedette
