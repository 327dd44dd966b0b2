#include "tests/benchmarks/vision/footage.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "sim/random_scene.h"
#include "sim/renderer.h"
#include "tests/benchmarks/vision/footage_folder.h"
#include "vision/opencv_aruco.h"
#include "vision/photograph.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> sorted_contents(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::vector<fs::path> paths(fs::directory_iterator(folder), {});
  std::ranges::sort(paths);
  return paths;
}

Footage render(const RandomSceneOptions& options, const fs::path& cloth, const fs::path& folder) {
  Scene scene = random_scene(options);
  if (!cloth.empty()) scene.look.photograph = load_grey(cloth);
  // Compressed here, so that the file that is kept holds the very pixels that were scored.
  const int quality = std::exchange(scene.sensor.jpeg_quality, 0);
  const Shot shot = shoot(scene, load_dictionary(scene.game.dictionary));
  std::vector<uchar> jpeg;
  cv::imencode(".jpg", shot.picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, quality});
  Footage footage{scene.game, scene.camera, {shot.truth}, cv::imdecode(jpeg, cv::IMREAD_GRAYSCALE)};
  if (!folder.empty()) write_folder(footage, jpeg, folder);
  return footage;
}

Footage without_hills(Footage footage) {
  std::erase_if(footage.game.terrain, is_raised);
  return footage;
}

/// A kind's seeds are `first_seed` and every hundredth after it.
struct ClubKind {
  const char* name;
  unsigned first_seed;
  RandomSceneOptions options;
};

std::vector<ClubKind> club_kinds() {
  return {{"1080p-homemade", 150, {.homemade = true}},
          {"1080p-cobbles", 151, {.printed_mat = true, .homemade = true}},
          {"1080p-phone", 152, {.homemade = true, .phone = true}},
          {"1080p-sun", 153, {.sun = true, .hard_shadows = true}},
          {"1080p-glare", 154, {.strays = 6, .spare_sheet = true, .glare = true}},
          {"1080p-slopes", 155, {.slopes = Slopes::kDrawn}},
          {"1080p-undrawn-slopes", 155, {.slopes = Slopes::kLeftOut}},
          {"4k-slopes", 156, {.width_px = 3840, .slopes = Slopes::kDrawn}},
          {"4k-undrawn-slopes", 156, {.width_px = 3840, .slopes = Slopes::kLeftOut}},
          {"4k-tripod",
           157,
           {.width_px = 3840,
            .view = CameraMount::kTripod,
            .slopes = Slopes::kDrawn,
            .homemade = true,
            .phone = true}}};
}

}  // namespace

std::vector<Listing> shared_footage(const fs::path& shared) {
  std::vector<Listing> listings;
  for (const fs::path& folder : sorted_contents(shared / "footage")) {
    if (!fs::exists(folder / "truth.jsonl")) continue;
    listings.push_back({folder.filename().string(), [folder] { return load_folder(folder); }});
  }
  return listings;
}

std::vector<Listing> shared_club_footage(const fs::path& shared) {
  std::vector<Listing> listings;
  for (const fs::path& folder : sorted_contents(shared / "club")) {
    if (!fs::exists(folder / "truth.jsonl")) continue;
    std::string name = "club-" + folder.filename().string();
    listings.push_back({name, [folder] { return load_folder(folder); }});
    if (const std::size_t word = name.find("slopes"); word != std::string::npos) {
      listings.push_back(
          {name.insert(word, "undrawn-"), [folder] { return without_hills(load_folder(folder)); }});
    }
  }
  return listings;
}

std::vector<Listing> generated_club_footage(int count, const fs::path& keep_in) {
  std::vector<Listing> listings;
  for (const ClubKind& kind : club_kinds()) {
    for (int number = 1; number <= count; ++number) {
      RandomSceneOptions options = kind.options;
      options.seed = kind.first_seed + 100 * (number - 1);
      options.stands = 84;
      const std::string name = fmt::format("generated-club-{}-{}", kind.name, number);
      const fs::path folder = keep_in.empty() ? fs::path() : keep_in / name;
      listings.push_back({name, [=] { return render(options, {}, folder); }});
    }
  }
  return listings;
}

std::vector<Listing> generated_footage(int count, const fs::path& shared, const fs::path& keep_in) {
  const std::vector<std::pair<std::string, RandomSceneOptions>> kinds{
      {"4k-overhead-16mm", {.width_px = 3840}},
      {"4k-overhead-12mm", {.marker_mm = 12, .width_px = 3840}},
      {"1080p-overhead-16mm", {}},
      {"1080p-overhead-12mm", {.marker_mm = 12}},
      {"4k-oblique-16mm", {.width_px = 3840, .view = CameraMount::kOblique}},
      {"4k-wide-16mm", {.width_px = 3840, .view = CameraMount::kWide}},
      {"4k-dim-16mm", {.width_px = 3840, .dim = true}},
      {"1080p-dim-16mm", {.dim = true}},
      {"1080p-photograph-16mm", {}}};
  const std::vector<fs::path> photographs = sorted_contents(shared / "photos/no-markers");
  std::vector<Listing> listings;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const bool on_photograph = kinds[kind].first.find("photograph") != std::string::npos;
    if (on_photograph && photographs.empty()) continue;
    for (int number = 1; number <= count; ++number) {
      RandomSceneOptions options = kinds[kind].second;
      options.seed = number * 100 + kind;
      const std::string name = fmt::format("generated-{}-{}", kinds[kind].first, number);
      const fs::path cloth = on_photograph ? photographs[(number - 1) % photographs.size()] : fs::path();
      const fs::path folder = keep_in.empty() ? fs::path() : keep_in / name;
      listings.push_back({name, [=] { return render(options, cloth, folder); }});
    }
  }
  return listings;
}

}  // namespace vedette
