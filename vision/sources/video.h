#pragma once

#include "vision/sources/reader.h"

namespace vedette {

/// Reads a video file. Throws InputError.
std::unique_ptr<Reader> open_video_file(const std::string& path, const SourceOptions& options);

/// Reads a stream, or a video at a URL. `name` stands for the URL in messages. Throws InputError.
std::unique_ptr<Reader> open_stream(const std::string& url, const std::string& name,
                                    const SourceOptions& options);

}  // namespace vedette
