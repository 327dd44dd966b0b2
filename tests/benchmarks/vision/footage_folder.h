#pragma once

// A scene on disk: frame.jpg or video.mp4, game.json, lens.json, camera.json and truth.jsonl.

#include <filesystem>
#include <vector>

#include "tests/benchmarks/vision/footage.h"

namespace vedette {

Footage load_folder(const std::filesystem::path& folder);

/// Writes a generated still, whose picture is `jpeg`.
void write_folder(const Footage& footage, const std::vector<uchar>& jpeg,
                  const std::filesystem::path& folder);

}  // namespace vedette
