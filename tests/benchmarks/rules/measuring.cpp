// How long measuring takes. Each time stands beside the number of pairs that it gave.

#include <benchmark/benchmark.h>

#include "rules/measuring/measurer.h"
#include "tests/rules/random_battle.h"

namespace vedette::test {
namespace {

using Pairs = Measurer::Pairs;

/// 60 units of 4 stands among 40 pieces of terrain on 6 by 4 feet, or `scale` times all of that, end to end.
RandomTable battle_of(const std::string& rules, int scale) {
  RandomTableOptions options{.rules = rules};
  options.units *= scale;
  options.pieces *= scale;
  options.width_mm *= scale;
  return random_battle(options);
}

void count_pairs(benchmark::State& timer, const Measurer& measurer) {
  const auto pairs = static_cast<double>(measurer.pairs().size());
  timer.counters["pairs"] = pairs;
  timer.counters["per_pair"] = {pairs,
                                benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// From nothing: footprints, gaps, every pair and its close calls.
void afresh(benchmark::State& timer, const std::string& rules, Pairs wanted, int scale) {
  const RandomTable battle = battle_of(rules, scale);
  const Scenario scenario = Scenario::load(battle.game);
  const GameState state = opening_state(scenario);
  Measurer measurer(scenario, wanted);
  while (timer.KeepRunning()) {
    measurer = Measurer(scenario, wanted);
    measurer.update(state, battle.stands);
  }
  count_pairs(timer, measurer);
}

/// Each unit in turn slides 50 mm, and later back.
void one_unit_moves(benchmark::State& timer, const std::string& rules, Pairs wanted, int scale) {
  RandomTable battle = battle_of(rules, scale);
  const Scenario scenario = Scenario::load(battle.game);
  const GameState state = opening_state(scenario);
  Measurer measurer(scenario, wanted);
  measurer.update(state, battle.stands);
  const std::vector<Unit>& units = battle.game.units;
  for (std::size_t step = 0; timer.KeepRunning(); ++step) {
    const double slide_mm = step / units.size() % 2 == 0 ? 50 : -50;
    for (const Stand& stand : units[step % units.size()].stands)
      battle.stands[stand.marker].pose.position_mm.y += slide_mm;
    measurer.update(state, battle.stands);
  }
  timer.counters["pairs"] = static_cast<double>(measurer.pairs().size());
}

}  // namespace
}  // namespace vedette::test

int main(int argc, char** argv) {
  using vedette::test::afresh;
  using vedette::test::one_unit_moves;
  using vedette::test::Pairs;
  const auto add = [](const std::string& name, auto measure, const std::string& rules, Pairs wanted,
                      int scale) {
    benchmark::RegisterBenchmark((name + "/" + rules).c_str(), measure, rules, wanted, scale)
        ->Unit(benchmark::kMillisecond);
  };
  for (const char* rules : {"one-brain-cell", "awi-1812", "macduff-2012", "model-major-general"}) {
    add("all_pairs", afresh, rules, Pairs::kAll, 1);
    add("all_pairs_one_unit_moves", one_unit_moves, rules, Pairs::kAll, 1);
  }
  for (const int scale : {1, 10}) {
    const std::string name = "within_reach_" + std::to_string(60 * scale) + "_units";
    add(name, afresh, "one-brain-cell", Pairs::kWithinReach, scale);
    add(name + "_one_moves", one_unit_moves, "one-brain-cell", Pairs::kWithinReach, scale);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
