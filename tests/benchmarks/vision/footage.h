#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/camera.h"
#include "model/game.h"
#include "sim/truth.h"

namespace vedette {

/// A still or a video, with all that is known of it.
struct Footage {
  Game game;
  Camera camera;  ///< The true one, until it is knocked.
  std::vector<Truth> truth;
  cv::Mat still;  ///< Empty for a video.
  std::filesystem::path video;
};

/// Footage that has not been read or rendered yet.
struct Listing {
  std::string name;  ///< Resolution, view and marker size: "4k-oblique-16mm".
  std::function<Footage()> load;

  /// Whether it is a table as clubs lay it, for which a player has no lens file.
  bool is_club() const { return name.find("club-") != std::string::npos; }
};

/// The folders in `shared`/footage; none if it is absent.
std::vector<Listing> shared_footage(const std::filesystem::path& shared);

/// The folders in `shared`/club. One with slopes is listed again, "undrawn", with no hills in its game file.
std::vector<Listing> shared_club_footage(const std::filesystem::path& shared);

/// `count` seeded scenes of each kind. One kind has the pictures in `shared`/photos/no-markers for a
/// cloth, if they are there. Unless `keep_in` is empty, a scene that is loaded is also written to a folder of
/// its own there: frame.jpg, game.json, lens.json, camera.json and truth.jsonl.
std::vector<Listing> generated_footage(int count, const std::filesystem::path& shared,
                                       const std::filesystem::path& keep_in);

/// The same for tables as clubs lay and film them.
std::vector<Listing> generated_club_footage(int count, const std::filesystem::path& keep_in);

}  // namespace vedette
