#include <algorithm>
#include <random>

#include "tests/server/club_member.h"

namespace vedette {
namespace {

/// A member who does things at random, and knows for himself what he has printed.
class RandomMember {
 public:
  explicit RandomMember(unsigned seed) : random_(seed) { new_game(); }

  void act() {
    const Stands before = stands();
    agreed_.clear();
    const std::vector<void (RandomMember::*)()> acts{
        &RandomMember::import_list, &RandomMember::import_list, &RandomMember::import_visitor,
        &RandomMember::new_game,    &RandomMember::open_game,   &RandomMember::change_stands,
        &RandomMember::drop_unit,   &RandomMember::swap_tokens, &RandomMember::print,
        &RandomMember::print,       &RandomMember::undo,        &RandomMember::restart};
    (this->*acts[below(acts.size())])();
    check(before, stands());
  }

  std::size_t printed() const { return printed_.size(); }

 private:
  /// An army's file and the id of one of its units.
  using Holder = std::pair<std::string, std::string>;
  using Stands = std::map<Holder, std::vector<int>>;

  std::size_t below(std::size_t count) { return random_() % count; }

  Stands stands() {
    Stands all;
    for (auto& army : me_.collection().armies) {
      for (const MarkerBearer& bearer : bearers_in(army.second, army.first))
        all[{bearer.owner, bearer.holder}].push_back(*bearer.id());
    }
    return all;
  }

  /// Half the time he agrees to what he is asked.
  void ask(const std::function<void(const test::ClubMember::Query&)>& change) {
    const Stands before = stands();
    const std::vector<std::string> swaps = test::swaps_asked_by([&] { change({}); });
    if (swaps.empty()) return;
    ASSERT_EQ(stands(), before);
    if (below(2) == 0) return;
    change({{"agreed", "1"}});
    agreed_ = fmt::format("{}", fmt::join(swaps, " "));
  }

  void import_list() {
    const std::string side = below(2) == 0 ? "British" : "French";
    std::string list = "Unit,Stands,Base\n";
    for (int unit = 0; unit < 5; ++unit) {
      if (unit < 2 || below(3) > 0)
        list += fmt::format("{} {},{},{}x40\n", side, unit, 1 + below(3), 50 + 2 * unit);
    }
    ask([&](const auto& query) { me_.import(side, list, query); });
  }

  void import_visitor() {
    std::set<int> ids{static_cast<int>(below(100)), static_cast<int>(below(100))};
    if (!printed_.empty()) ids.insert(std::next(printed_.begin(), below(printed_.size()))->second);
    const std::string name = fmt::format("Visitor {}", ++visitors_);
    const std::string army = test::visitors_army(name, {ids.begin(), ids.end()}, below(2) == 0);
    for (const int id : ids)
      brought_.insert({{fmt::format("visitor-{}.army.json", visitors_), fmt::format("{} {}", name, id)}, id});
    printed_.insert(brought_.begin(), brought_.end());
    ask([&](const auto& query) { me_.import(name, army, query); });
  }

  void new_game() {
    std::vector<std::string> armies;
    for (const auto& army : me_.collection().armies) {
      if (below(2) == 0) armies.push_back(army.first);
    }
    ask([&](const auto& query) { me_.new_game("Game", armies, !query.empty()); });
  }

  void open_game() {
    std::vector<std::string> files = me_.editor->folder().game_files();
    std::ranges::sort(files);
    me_.open(files[below(files.size())]);
  }

  void edit_unit(const std::function<void(Json& units, std::size_t place)>& change) {
    if (me_.draft["units"].empty()) return;
    const std::size_t place = below(me_.draft["units"].size());
    ask([&](const auto& query) { me_.edit([&](Json& game) { change(game["units"], place); }, query); });
  }

  void change_stands() {
    edit_unit([adds = below(2) == 0](Json& units, std::size_t place) {
      Json& stands = units[place]["stands"];
      Json another = stands[0];
      another.erase("marker");
      if (adds) stands.push_back(another);
      if (!adds && stands.size() > 1) stands.erase(0);
    });
  }

  void drop_unit() {
    edit_unit([](Json& units, std::size_t place) { units.erase(place); });
  }

  void swap_tokens() {
    const auto swap = [](Json& game) {
      set_member(game, "tokens", game.contains("tokens") ? Json() : Json::parse(R"([{"kind": "pointer"}])"));
    };
    ask([&](const auto& query) { me_.edit(swap, query); });
  }

  void print() {
    me_.print();
    EXPECT_THAT(me_.to_print(), testing::IsEmpty());
    for (const MarkerBearer& bearer : bearers_in(me_.draft["game"]))
      printed_.insert({{bearer.owner, bearer.holder}, *bearer.id()});
  }

  void undo() {
    const bool goes_back = below(3) > 0;
    if (me_.draft[goes_back ? "can_undo" : "can_redo"] == true)
      ask([&](const auto& query) {
        me_.go(goes_back ? EditHistory::Way::kBack : EditHistory::Way::kForward, query);
      });
  }

  void restart() {
    me_.restart();
    me_.open(me_.draft["file"]);
  }

  void check(const Stands& before, const Stands& after) {
    for (const auto& [holder, ids] : after) {
      const std::vector<int> old = before.contains(holder) ? before.at(holder) : std::vector<int>();
      const auto stands_gone = std::max<std::ptrdiff_t>(0, std::ssize(old) - std::ssize(ids));
      std::ptrdiff_t lost = 0;
      for (const int id : old) {
        const bool was_asked = agreed_.find(fmt::format("marker {} becomes", id)) != std::string::npos;
        lost += printed_.contains({holder, id}) && std::ranges::count(ids, id) == 0 && !was_asked ? 1 : 0;
      }
      EXPECT_LE(lost, stands_gone) << holder.second << " lost a printed marker";
      for (const int id : ids) {
        if (std::ranges::count(old, id) == 0 && !printed_.contains({holder, id})) expect_unused(id, after);
      }
    }
    for (const MarkerBearer& bearer : bearers_in(me_.draft["game"])) {
      const Holder holder{bearer.owner, bearer.holder};
      if (!printed_.contains({holder, *bearer.id()})) continue;
      EXPECT_THAT(me_.to_print(), testing::Not(testing::Contains(*bearer.id())));
    }
  }

  /// An id that has just been chosen is on no paper that Vedette has seen, and in no other army.
  void expect_unused(int id, const Stands& all) {
    std::ptrdiff_t holders = 0;
    for (const auto& each : all) holders += std::ranges::count(each.second, id);
    EXPECT_EQ(holders, 1) << id;
    for (const auto& each : printed_) EXPECT_TRUE(each.second != id || brought_.contains(each)) << id;
  }

  std::mt19937 random_;
  test::ClubMember me_;
  std::set<std::pair<Holder, int>> printed_;
  std::set<std::pair<Holder, int>> brought_;  ///< By visitors, who may have been turned away.
  std::string agreed_;
  int visitors_ = 0;
};

TEST(OwnedMarkersAtRandom, NoPrintedIdChangesUnasked) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    RandomMember member(seed);
    for (int step = 0; step < 50; ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      member.act();
      if (HasFailure()) return;
    }
    EXPECT_GT(member.printed(), 15U);
  }
}

}  // namespace
}  // namespace vedette
