#include "server/guide/test_sheet_routes.h"

#include <algorithm>
#include <ctime>
#include <thread>

#include "files/json_build.h"
#include "model/error.h"
#include "overlay/print/marker_sheet.h"
#include "overlay/print/test_sheet.h"
#include "platform/clock.h"
#include "tracker/test_sheet/tape_record.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

std::vector<TapedPair> read_taped_pairs(const JsonNode& body) {
  std::vector<std::string> letters(kTestCardCount);
  for (int card = 0; card < kTestCardCount; ++card) letters[card] = card_letter(card);
  std::vector<TapedPair> taped;
  for (const JsonNode& pair : body.items_of("taped")) {
    taped.push_back({static_cast<int>(pair.at("from").choice(letters)),
                     static_cast<int>(pair.at("to").choice(letters)),
                     pair.at("taped_mm").number(kShortestTapedMm, kLongestTapedMm)});
  }
  return taped;
}

/// Shows the reader what the cameras see, until it has had enough or no new picture comes.
void show_table_to(CardReader& reader, const LatestTable& table, const CameraList& cameras) {
  constexpr double kLongestS = 6;
  constexpr double kLongestWaitS = 1;
  std::vector<Frame> shown(cameras.size());
  const double began_s = steady_now_s();
  for (double shown_s = began_s; steady_now_s() < std::min(shown_s + kLongestWaitS, began_s + kLongestS);) {
    std::vector<Frame> frames;
    for (const CameraPicture& picture : table.view().pictures) frames.push_back(picture.frame);
    if (frames.empty() || frames.size() != cameras.size())
      throw InputError("A camera is giving no picture; see to it under Camera, and try again.");
    const auto differ = [](const Frame& one, const Frame& other) { return one.grey.data != other.grey.data; };
    if (!std::ranges::equal(frames, shown, differ)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      continue;
    }
    if (is_only(kPhotographsSource, cameras)) frames[0].is_photograph = true;
    reader.see(frames);
    if (frames[0].is_photograph || reader.has_seen_enough()) return;
    shown = std::move(frames);
    shown_s = steady_now_s();
  }
}

WebReply compare_with_tape(Site& site, const Game& game, const WebRequest& request) {
  const JsonNode body = JsonNode::parse(request.body, "The command");
  const std::vector<TapedPair> taped = read_taped_pairs(body);
  const auto unit = static_cast<TapeUnit>(body.at("measure").choice(std::vector<std::string>{"inch", "cm"}));
  const CameraList cameras = site.cameras().list();
  std::vector<TrackerOptions> options;
  for (const CameraChoice& camera : cameras) options.push_back({camera.lens, camera.height_mm});
  CardReader reader(game, std::move(options));
  show_table_to(reader, site.table(), cameras);
  Json record = tape_record(check_against_tape(game, reader.cards(), taped), game, unit,
                            reader.is_hand_held(), static_cast<double>(std::time(nullptr)));
  if (const std::string problem = keep_tape_record(record, game); !problem.empty())
    record["advice"].push_back(problem);
  return json_reply(record);
}

}  // namespace

Routes test_sheet_routes(Site& site, const std::function<Game(const WebRequest&)>& game_of) {
  const auto markers = [game_of](const WebRequest& asked) {
    return json_reply(json_object("markers", test_markers_of(game_of(asked), load_dictionary)));
  };
  const auto sheet = [&site, game_of](const WebRequest& asked) {
    const Game game = game_of(asked);
    const Vec2 page_mm = paper_size_mm(asked.text("paper").empty() ? "a4" : asked.text("paper"));
    return site.slow_thread().ask([&] {
      return WebReply{draw_test_sheet(game, load_dictionary, page_mm), "application/pdf"};
    });
  };
  const auto compare = [&site, game_of](const WebRequest& asked) {
    return compare_with_tape(site, game_of(asked), asked);
  };
  return {{"GET", "/api/setup/test-sheet", Privilege::kHost, markers},
          {"GET", "/api/setup/test-sheet.pdf", Privilege::kHost, sheet},
          {"POST", "/api/setup/test-sheet", Privilege::kHost, compare}};
}

}  // namespace vedette
