#pragma once

#include <filesystem>

#include "server/http/route.h"

namespace vedette {

/// A recording's report, in the form that the request's `as` names, with what its seat may know. It is slow.
/// Throws InputError.
WebReply report_reply(const std::filesystem::path& recording, const WebRequest& request);

}  // namespace vedette
