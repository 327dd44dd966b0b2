#include <gmock/gmock.h>

#include "files/json_build.h"
#include "model/outlines.h"
#include "model/whole_file.h"
#include "tests/support/files.h"
#include "tests/tracker/laid_cards.h"
#include "tests/tracker/small_table.h"
#include "tracker/looks/hand_held_camera.h"
#include "tracker/test_sheet/tape_record.h"

namespace vedette {
namespace {

using test::Crosses;
using testing::HasSubstr;

std::vector<TapedPair> tape_between(const Crosses& crosses_mm) {
  std::vector<TapedPair> taped;
  for (int from = 0; from < kTestCardCount; ++from) {
    for (int to = from + 1; to < kTestCardCount; ++to)
      taped.push_back({from, to, length(crosses_mm.at(to) - crosses_mm.at(from))});
  }
  return taped;
}

std::string all_said(const TapeCheck& check, const Game& game) {
  std::string said = tape_verdict(check, TapeUnit::kCm);
  for (const std::string& advice : tape_advice(check, game, TapeUnit::kCm)) said += " " + advice;
  for (const CheckedPair& pair : check.pairs) said += " " + words_of(pair, TapeUnit::kCm).difference;
  return said;
}

/// A rendered table with the cards on it, D on a hill. `game` is what its owner has typed.
struct TestedRig {
  explicit TestedRig(unsigned seed, double print_scale = 1, CameraMount view = CameraMount::kOverhead)
      : scene(test::small_table(
            {.seed = seed, .stands = 4, .width_px = 960, .view = view, .terrain = false, .strays = 0})) {
    scene.dice.clear();
    scene.game.terrain = {{"Knoll", TerrainKind::kHill, rectangle({100, 390}, {170, 150}), 30}};
    for (std::size_t i = 0; i < scene.stands.size(); ++i)
      scene.stands[i].pose = {{360 + 70.0 * static_cast<double>(i), 280}, 90};
    game = scene.game;
    taped = tape_between(
        test::lay_test_cards(scene, {{{140, 120}, {780, 120}, {780, 490}, {180, 470}}}, print_scale));
  }

  SeenCards see(bool by_photograph) const {
    Renderer renderer(load_dictionary(game.dictionary));
    CardReader reader(game, {TrackerOptions()});
    for (int index = 0; index < (by_photograph ? 1 : 3); ++index) {
      const Frame frame{renderer.shoot(scene).picture, index, 0.1 * index, by_photograph};
      reader.see({&frame, 1});
    }
    EXPECT_EQ(reader.is_hand_held(), by_photograph);
    return reader.cards();
  }
  TapeCheck check(bool by_photograph) const { return check_against_tape(game, see(by_photograph), taped); }

  Scene scene;
  Game game;
  std::vector<TapedPair> taped;
};

class TestSheetThrough : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(, TestSheetThrough, testing::Bool(),
                         [](const auto& each) { return each.param ? "APhotograph" : "AWebcam"; });

TEST_P(TestSheetThrough, ATrueRigIsGoodHoweverThePageWasScaledAndASlipIsNamed) {
  for (const double print_scale : {1.0, 0.94}) {
    TestedRig rig(1, print_scale);
    const SeenCards cards = rig.see(GetParam());
    const TapeCheck check = check_against_tape(rig.game, cards, rig.taped);
    EXPECT_EQ(check.grade, TapeGrade::kGood) << all_said(check, rig.game);
    EXPECT_LT(check.worst_mm(), 1.5) << all_said(check, rig.game);

    rig.taped[3].taped_mm += kMmPerInch;
    const TapeCheck slip = check_against_tape(rig.game, cards, rig.taped);
    EXPECT_THAT(all_said(slip, rig.game), HasSubstr("No verdict yet. Only B to C is at odds"));
  }
}

TEST_P(TestSheetThrough, ATableThatWasTapedTooLongIsTold) {
  TestedRig rig(2);
  std::vector<TableMarker>& markers = rig.game.table.markers;
  rig.game.table.known_length = {markers[0].id, markers[7].id,
                                 1.02 * distance(markers[0].pose.position_mm, markers[7].pose.position_mm)};
  for (TableMarker& marker : markers) marker.placed = false;
  const TapeCheck check = rig.check(GetParam());
  EXPECT_THAT(check.grade, testing::AnyOf(TapeGrade::kRough, TapeGrade::kOut));
  EXPECT_NEAR(check.finding.amount, 1.02, 0.002);
  EXPECT_NEAR(check.worst_mm(), 0.02 * rig.taped[1].taped_mm, 1.5);
  EXPECT_THAT(all_said(check, rig.game), HasSubstr("too long. The length taped between table markers"));
}

TEST_P(TestSheetThrough, AHillOfTheWrongHeightIsTold) {
  // From overhead, the markers' size shows the true height, and no range is out.
  TestedRig rig(1, 1, CameraMount::kOblique);
  rig.game.terrain[0].height_mm = 40;
  const TapeCheck check = rig.check(GetParam());
  EXPECT_THAT(all_said(check, rig.game), HasSubstr("Only card D is out, and it is on a hill"));
  EXPECT_THAT(all_said(check, rig.game), HasSubstr("40 mm high"));
}

TEST(TestSheet, CardsThatAreLeftOnTheTableDoNotTroubleTheGame) {
  const TestedRig rig(1);
  test::Film film(rig.scene);
  EXPECT_EQ(film.roll(2).poses.stands.size(), rig.scene.stands.size());
  EXPECT_THAT(film.warnings, testing::IsEmpty());
  const CameraReport look = HandHeldCamera(rig.game, {}).take({film.shoot().picture});
  EXPECT_EQ(look.frame->poses.stands.size(), rig.scene.stands.size());
}

TEST(TestSheet, ItsMarkersAreNoneOfTheGamesAndKeepTheirPlaces) {
  for (const int stands : {0, 30, 70, 97}) {
    Game game{.units = {{}}, .tokens = {{.card = {.marker = 97}}}};
    game.table.markers = {{98}, {99}};
    for (int marker = 0; marker < stands; ++marker)
      game.units[0].stands.push_back({.marker = marker, .marker_mm = marker == 5 ? 12.0 : 20.0});
    const std::vector<int> ids = test_markers_of(game, load_dictionary);
    ASSERT_EQ(ids.size(), 8U);
    for (int place = 0; place < 8; ++place) {
      EXPECT_TRUE(ids[place] >= stands && (ids[place] < 97 || ids[place] > 99)) << ids[place];
      EXPECT_EQ(ids[place] % 8, place);
    }
    EXPECT_EQ(test_cards_of(game, load_dictionary).marker_mm, stands == 0 ? 16 : 12);
  }
}

TEST(TestSheet, TwoMarkersThatDoNotLieAsPrintedAreNoCard) {
  const TestCards cards = test_cards_of({}, load_dictionary);
  const auto is_seen = [&](Vec2 right_mm, StandState state = StandState::kSeen) {
    const std::vector<StandPose> stands{{cards.markers[0][0], {{}, 90}},
                                        {cards.markers[0][1], {right_mm, 90}, 0, state}};
    return cards_among(stands, cards)[0].has_value();
  };
  EXPECT_TRUE(is_seen({43, 0}));
  EXPECT_FALSE(is_seen({43, 0}, StandState::kHeld));
  EXPECT_FALSE(is_seen({-45, 0}));
  EXPECT_FALSE(is_seen({400, 0}));
}

/// A 6 by 4 foot table, on which a test moves the cards as found, or changes the tape's figures.
struct TapedTable {
  TapedTable() {
    const Crosses crosses_mm{{{180, 180, 0}, {1650, 180, 0}, {1650, 1040, 0}, {400, 900, 40}}};
    for (std::size_t card = 0; card < cards.size(); ++card)
      cards.at(card) = {crosses_mm.at(card), 0.6, 0.0005};
    taped = tape_between(crosses_mm);
  }
  TapeCheck check() const { return check_against_tape({}, cards, taped); }
  std::string said() const { return all_said(check(), {}); }

  SeenCards cards;
  std::vector<TapedPair> taped;
};

TEST(TapeCheck, ClaimsNoMoreThanATapeCanShow) {
  EXPECT_THAT(TapedTable().said(), HasSubstr("trust ranges to about 0.2\u00A0cm"));
  EXPECT_EQ(tape_text(60.375 * kMmPerInch, TapeUnit::kInch), "60\u00A03/8″");
  EXPECT_EQ(words_of({{0, 1, 1016}, 1014.3}, TapeUnit::kInch).difference, "−1/16″");
  EXPECT_EQ(words_of({{0, 1, 1016}, 1015.7}, TapeUnit::kCm).difference, "0.0\u00A0cm");
}

TEST(TapeCheck, GivesNoVerdictOnTooLittle) {
  TapedTable few;
  few.taped.resize(4);
  TapedTable unseen;
  unseen.cards[2].reset();
  TapedTable bunched;
  Crosses near_mm;
  for (std::size_t card = 0; card < near_mm.size(); ++card)
    near_mm.at(card) = bunched.cards.at(card)->cross_mm = bunched.cards.at(card)->cross_mm * 0.3;
  bunched.taped = tape_between(near_mm);
  EXPECT_THAT(few.said(), HasSubstr("No verdict yet. It takes at least 5"));
  EXPECT_THAT(unseen.said(), HasSubstr("No verdict yet. Card C was not seen"));
  EXPECT_THAT(bunched.said(), HasSubstr("No verdict yet. The cards are too close"));
  EXPECT_EQ(few.check().pairs.size(), 4U) << "Nothing is told of a pair that has not been taped.";
}

TEST(TapeCheck, BlamesTheTapingForItsOwnFaults) {
  TapedTable centimetres;
  TapedTable from_one_inch;
  TapedTable swapped;
  for (TapedPair& pair : centimetres.taped) pair.taped_mm *= 2.54;
  for (TapedPair& pair : from_one_inch.taped) pair.taped_mm += kMmPerInch;
  std::swap(swapped.taped[0].taped_mm, swapped.taped[1].taped_mm);
  EXPECT_THAT(centimetres.said(), HasSubstr("Every distance is out by about 2.54 times, as if inches and"));
  EXPECT_THAT(centimetres.said(), HasSubstr("inches and centimetres"));
  centimetres.taped[0].taped_mm /= 2.54;
  EXPECT_THAT(centimetres.said(), HasSubstr("A to C is out by about 2.54 times"));
  EXPECT_EQ(from_one_inch.check().finding.cause, TapeCause::kTapeStart);
  EXPECT_EQ(swapped.check().finding.cause, TapeCause::kMuddle);
  for (int pair = 0; pair < 6; ++pair) {
    for (const double slip_mm : {-254.0, -10.0, 25.4, 100.0}) {
      TapedTable table;
      table.taped[pair].taped_mm += slip_mm;
      EXPECT_EQ(table.check().finding.pair, pair) << table.said();
      EXPECT_EQ(table.check().grade, TapeGrade::kUnfinished);
    }
  }
}

TEST(TapeCheck, NamesTheCardThatIsOutAndSaysWhetherVedetteAllowsForIt) {
  TapedTable corner;
  corner.cards[1]->cross_mm = corner.cards[1]->cross_mm + Vec3{8, -6, 0};
  EXPECT_THAT(corner.said(), HasSubstr("Only card B is out. If"));
  EXPECT_EQ(corner.check().grade, TapeGrade::kOut);
  TapedTable hill;
  hill.cards[3] = {hill.cards[3]->cross_mm + Vec3{-8, 5, 0}, 5};
  EXPECT_EQ(hill.check().finding.cause, TapeCause::kHill);
  EXPECT_EQ(hill.check().grade, TapeGrade::kRough);
}

TEST(TapeCheck, RefusesAPairTwiceOrOfOneCard) {
  for (const TapedPair odd : {TapedPair{1, 0, 500}, {2, 2, 500}, {0, 4, 500}}) {
    TapedTable table;
    table.taped.push_back(odd);
    EXPECT_THROW(table.check(), InputError);
  }
}

TEST(TapeCheck, IsKeptBesideTheGameButOverNoOtherFile) {
  const test::ScratchFolder folder;
  const Game game{.folder = folder.path()};
  const Json record = tape_record(TapedTable().check(), game, TapeUnit::kInch, false, 0);
  for (int time = 0; time < 2; ++time) EXPECT_EQ(keep_tape_record(record, game), "");
  EXPECT_THAT(read_file(folder / kTapeRecordFile, "record"), HasSubstr(R"("grade":"good")"));
  folder.write(kTapeRecordFile, "a game");
  EXPECT_THAT(keep_tape_record(record, game), HasSubstr("some other file"));
  EXPECT_EQ(read_file(folder / kTapeRecordFile, "game"), "a game");
}

}  // namespace
}  // namespace vedette
