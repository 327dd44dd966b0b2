#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <opencv2/core/utility.hpp>

#include "model/error.h"
#include "tests/benchmarks/vision/contest.h"
#include "tests/benchmarks/vision/endurance.h"

namespace vedette {
namespace {

const std::string kFlags =
    "{help      |   | print this }"
    "{shared    |   | the reference material's folder (else VEDETTE_SHARED, else ../shared) }"
    "{generated | 1 | how many scenes of each kind to generate }"
    "{scenes    |   | only those whose names hold one of these words: --scenes=oblique,generated-4k }"
    "{detectors |   | only these: --detectors=vedette,default,tuned,apriltag }"
    "{club      |   | only the club tables }"
    "{no-rivals |   | only Vedette }"
    "{threads   | 0 | for every detector, or 0 for all cores }"
    "{repeats   | 3 | time each still this often, and keep the quickest }"
    "{no-lens   |   | give Vedette no lens; on a club table it never has one }"
    "{guide     |   | set the table up as the guide does: markers surveyed, and one length taped to a "
    "millimetre }"
    "{each      |   | a row for each scene, and a list of the markers that Vedette missed }"
    "{write     |   | keep the generated scenes in this folder, for `vedette track` }"
    "{only-write |  | with --write: run no detector }"
    "{memory    | 0 | instead, track this many minutes of 4K film and print the memory used }";

/// OpenCV's parser passes over what it does not know, which would quietly run another benchmark.
void check_flag(const std::string& argument) {
  const std::string name = argument.substr(0, argument.find('='));
  if (!name.starts_with("--") || kFlags.find(fmt::format("{{{} ", name.substr(2))) == std::string::npos) {
    throw InputError(fmt::format("There is no flag {}: write --name=value, with a name from --help.", name));
  }
}

/// The tape runs from the first table marker to the farthest from it.
Footage set_up_by_the_guide(Footage footage) {
  Table& table = footage.game.table;
  const auto from_first_mm = [&](const TableMarker& marker) {
    return distance(marker.pose.position_mm, table.markers[0].pose.position_mm);
  };
  const TableMarker& farthest = *std::ranges::max_element(table.markers, {}, from_first_mm);
  table.known_length = {table.markers[0].id, farthest.id, std::round(from_first_mm(farthest))};
  for (TableMarker& marker : table.markers) marker.placed = false;
  return footage;
}

std::vector<Listing> chosen_footage(const cv::CommandLineParser& flags) {
  const char* elsewhere = std::getenv("VEDETTE_SHARED");
  std::string shared = elsewhere != nullptr ? elsewhere : "../shared";
  if (flags.has("shared")) shared = flags.get<std::string>("shared");
  std::vector<Listing> listings = shared_footage(shared);
  if (listings.empty())
    fmt::print(stderr, "There is no footage in {}, so only generated scenes are run.\n", shared);
  const int count = flags.get<int>("generated");
  const auto keep_in = flags.get<std::string>("write");
  for (const std::vector<Listing>& more :
       {shared_club_footage(shared), generated_footage(count, shared, keep_in),
        generated_club_footage(count, keep_in)}) {
    listings.insert(listings.end(), more.begin(), more.end());
  }
  const auto words = flags.get<std::string>("scenes");
  std::erase_if(listings, [&](const Listing& listing) {
    return !is_chosen(listing.name, words) || (flags.has("club") && !listing.is_club());
  });
  for (Listing& listing : listings) {
    if (flags.has("guide")) listing.load = [load = listing.load] { return set_up_by_the_guide(load()); };
  }
  return listings;
}

void run(const cv::CommandLineParser& flags) {
  if (flags.has("help")) return flags.printMessage();
  const int threads = flags.get<int>("threads");
  const ContestOptions options{
      .detectors = flags.has("no-rivals") ? "vedette" : flags.get<std::string>("detectors"),
      .threads = threads > 0 ? threads : cv::getNumberOfCPUs(),
      .repeats = flags.get<int>("repeats"),
      .give_lens = !flags.has("no-lens"),
      .pooled = !flags.has("each")};
  const auto minutes = flags.get<double>("memory");
  const std::vector<Listing> listings = chosen_footage(flags);
  if (!flags.check()) throw InputError("A flag that takes a number was given something else: see --help.");
  cv::setNumThreads(options.threads);
  if (minutes > 0) return run_endurance(minutes, options.give_lens);

  if (listings.empty()) throw InputError("No scene was chosen: change --scenes, or raise --generated.");
  if (flags.has("only-write")) {
    if (!flags.has("write")) throw InputError("There is nowhere to write the scenes: add --write=FOLDER.");
    for (const Listing& listing : listings) listing.load();
    return;
  }
  Contest contest(options);
  contest.run(listings);
  fmt::print("{}", contest.report());
}

}  // namespace
}  // namespace vedette

int main(int argc, char** argv) {
  try {
    std::for_each(argv + 1, argv + argc, vedette::check_flag);
    cv::CommandLineParser flags(argc, argv, vedette::kFlags);
    flags.about("Scores and times Vedette, OpenCV and AprilTag on the same frames.");
    vedette::run(flags);
  } catch (const vedette::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
