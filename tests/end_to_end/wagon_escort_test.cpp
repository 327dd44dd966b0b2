// A small wagon escort, filmed, and played with nothing typed.

#include <fstream>

#include "files/game_file.h"
#include "model/drawing.h"
#include "model/whole_file.h"
#include "tests/end_to_end/still_game.h"
#include "wire/drawing_json.h"
#include "wire/socket.h"

namespace vedette {
namespace {

namespace fs = std::filesystem;
using test::recorded;
using testing::HasSubstr;

constexpr std::string_view kGame = R"({"name": "The supply train", "rules": "one-brain-cell",
  "table": {"width_mm": 914, "depth_mm": 610, "markers": [
    {"id": 92, "x_mm": 40, "y_mm": 40}, {"id": 93, "x_mm": 457, "y_mm": 40}, {"id": 94, "x_mm": 874, "y_mm": 40},
    {"id": 96, "x_mm": 874, "y_mm": 570}, {"id": 97, "x_mm": 457, "y_mm": 570}, {"id": 98, "x_mm": 40, "y_mm": 570}]},
  "terrain": [{"name": "Fort road", "kind": "road", "line_mm": [[0, 160], [914, 160]]},
              {"name": "North wood", "kind": "woods", "outline_mm": [[100, 400], [260, 390], [270, 530], [110, 520]]}],
  "zones": [{"name": "the fort road", "kind": "exit", "side": "British", "outline_mm": [[0, 110], [100, 110], [100, 210], [0, 210]]}],
  "victory": [{"side": "British", "goal": "exit", "units": ["wagon"], "name": "the wagon is through"}],
  "tokens": [{"kind": "pointer", "marker": 80}, {"kind": "pointer", "marker": 81}, {"kind": "next_turn", "marker": 82}],
  "units": [
    {"id": "wagon", "name": "Flour wagon", "side": "British", "type": "wagon", "stands": [{"marker": 1, "marker_mm": 20, "marker_offset_mm": [0, -7]}]},
    {"id": "grenadiers", "name": "Grenadiers", "side": "British", "type": "grenadiers", "figures": 12,
     "stands": [{"marker": 2, "marker_mm": 20, "marker_offset_mm": [0, -7]}, {"marker": 3, "marker_mm": 20, "marker_offset_mm": [0, -7]}]},
    {"id": "sarre", "name": "La Sarre", "side": "French", "type": "regulars", "figures": 12,
     "stands": [{"marker": 4, "marker_mm": 20, "marker_offset_mm": [0, -7]}, {"marker": 5, "marker_mm": 20, "marker_offset_mm": [0, -7]}]},
    {"id": "abenaki", "name": "Abenaki", "side": "French", "type": "natives", "formation": "skirmish",
     "stands": [{"marker": "none"}]}]})";

/// Writes a film, five frames to a second.
class Director {
 public:
  Director(const fs::path& film, const Game& game)
      : scene{.game = game,
              .camera =
                  camera_looking_at({960, 540, 660, 660, 480, 270}, {450, 250, 800}, {457, 305, 0}, 0.5)},
        file_(film, std::ios::binary),
        renderer_(load_dictionary(game.dictionary)) {
    file_ << "YUV4MPEG2 W960 H540 F5:1 Cmono\n";
  }

  void roll(double seconds) {
    for (int frame = 0; frame < std::lround(seconds * 5); ++frame) {
      const cv::Mat picture = renderer_.shoot(scene).picture;
      file_ << "FRAME\n" << std::string_view(picture.ptr<char>(), picture.total());
    }
  }
  void put_token(std::size_t index, const Pose& pose) {
    const Stand& card = scene.game.tokens[index].card;
    std::erase_if(scene.strays, [&](const TableMarker& each) { return each.id == card.marker; });
    scene.strays.push_back({card.marker, card.marker_mm, card.marker_pose(pose), card.marker_height_mm});
  }
  void carry(const std::vector<std::size_t>& stands, Vec2 step_mm, double lift_mm) {
    constexpr int kSteps = 5;
    for (int step = 1; step <= kSteps; ++step) {
      for (const std::size_t index : stands) {
        Placement& stand = scene.stands[index];
        stand.pose.position_mm = stand.pose.position_mm + step_mm / kSteps;
        stand.lift_mm = step < kSteps ? lift_mm : 0;
      }
      roll(0.2);
    }
  }

  Scene scene;

 private:
  std::ofstream file_;
  Renderer renderer_;
};

class FilmedEscort : public test::StillGame {
 protected:
  FilmedEscort() { write_file(game, kGame); }

  /// Runs the film, and returns what the overlay was told to draw.
  std::vector<Drawing> play() {
    Socket subscriber(zmq::socket_type::sub);
    subscriber.set(zmq::sockopt::subscribe, "state");
    subscriber.connect(states);
    test::Process run(test::vedette_with(
        {"run", film, "--game", game, "--headless", "--publish", states, "--record", recording}));
    const test::Finished finished = run.wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    std::vector<Drawing> drawings;
    for (std::vector<std::string> frames; !(frames = subscriber.receive(0.5)).empty();) {
      drawings.push_back(read_state_drawing(frames.at(1)));
    }
    return drawings;
  }

  void film_the_game(const std::vector<Placement>& deployment) {
    Director director(film, load_game(game));
    director.scene.stands = deployment;
    director.roll(2.4);
    director.put_token(0, {{330, 370}, 315});
    director.put_token(1, {{360, 400}, 315});
    director.roll(1.2);
    director.scene.strays.clear();
    director.carry({1, 2}, {0, 127}, 40);
    director.roll(2.4);
    director.put_token(0, {{670, 480}, 180});
    director.put_token(1, {{670, 226}, 160});
    director.roll(1.2);
    director.scene.strays.clear();
    director.carry({3}, {-50, 0}, 0);
    director.put_token(2, {{800, 300}, 90});
    director.roll(1.2);
    director.scene.hand = Hand{.palm = {{800, 270}, 90}};
    director.roll(1.2);
    director.scene.hand.reset();
    director.roll(1);
    director.carry({0}, {-190, 0}, 0);
    director.roll(2.4);
  }

  fs::path film = folder / "film.y4m";
};

TEST_F(FilmedEscort, IsPlayedToAVictoryAndSetUpAgainNextWeek) {
  std::vector<Placement> stands{{1, {{250, 160}, 180}},
                                {2, {{570, 140}, 90}},
                                {3, {{632, 140}, 90}},
                                {4, {{570, 480}, 270}},
                                {5, {{632, 480}, 270}}};
  film_the_game(stands);
  std::vector<Drawing> shown = play();
  const auto ever = [&](auto holds) { return std::any_of(shown.begin(), shown.end(), holds); };
  ASSERT_FALSE(shown.empty());
  EXPECT_FALSE(shown.front().asked);
  EXPECT_TRUE(ever([](const Drawing& at) {
    return !at.moves.empty() && at.moves[0].unit == "grenadiers" && at.moves[0].rings.size() == 10;
  }));
  EXPECT_TRUE(ever([](const Drawing& at) {
    return at.asked && at.focus == "grenadiers" && at.find_unit("grenadiers")->prospect;
  }));
  EXPECT_TRUE(ever([](const Drawing& at) {
    return at.asked && at.focus == "sarre" && !at.tapes.empty() && at.tapes[0].label == "10\"";
  }));
  EXPECT_TRUE(ever([](const Drawing& at) {
    return !at.moves.empty() && at.moves[0].tape.label.find("by road") != std::string::npos;
  }));
  EXPECT_EQ(recorded(recording, "placed").size(), 1U);
  EXPECT_EQ(recorded(recording, "turn").size(), 1U);
  const std::vector<JsonNode> moves = recorded(recording, "move");
  ASSERT_EQ(moves.size(), 3U);
  EXPECT_EQ(moves[1].at("unit").text(), "sarre");
  EXPECT_EQ(moves[1].at("turn").number(), 1) << "the turn token closes the move of one stand of two";
  EXPECT_NEAR(moves[0].at("distance_mm").number(), 127, 2);
  EXPECT_THAT(recorded(recording, "victory").at(0).at("text").text(), HasSubstr("the wagon is through"));

  {
    Director director(film, load_game(game));
    director.roll(0.6);
    stands[3].pose.position_mm.x -= 50;
    director.scene.stands = {{2, {{570, 140}, 90}}, {3, {{632, 140}, 90}}, stands[3], stands[4]};
    director.roll(2);
    director.carry({0, 1}, {0, 127}, 0);
    director.roll(3);
  }
  shown = play();
  EXPECT_TRUE(ever([](const Drawing& at) { return at.prompt == "Laying out: 2 of 4 stands are in place."; }));
  EXPECT_EQ(recorded(recording, "laid_out").at(0).at("out_of_place").number(), 0);
  EXPECT_EQ(recorded(recording, "move").size(), 3U) << "laying out makes no moves";
}

}  // namespace
}  // namespace vedette
