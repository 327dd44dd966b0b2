// Whether ten times the size costs ten times the time. Each benchmark's argument is the multiple of the
// usual.

#include <benchmark/benchmark.h>

#include "battle/battle.h"
#include "rules/measuring/measurer.h"
#include "rules/play/odds.h"
#include "tests/rules/random_battle.h"

namespace vedette::test {
namespace {

int scale_of(const benchmark::State& timer) { return static_cast<int>(timer.range(0)); }

/// Two lines of 10 figures, or a multiple of that, a few inches apart. The first has moved.
void odds(benchmark::State& timer, const char* rules, const char* question) {
  const int figures = 10 * scale_of(timer);
  const auto unit = [&](const std::string& id, int marker) {
    return Unit{
        .id = id, .side = id, .figures = figures, .moved = marker == 0, .stands = {{.marker = marker}}};
  };
  const Scenario scenario = Scenario::load({.rules = rules, .units = {unit("Red", 0), unit("Blue", 1)}});
  const std::vector<StandPose> table{{0, {{500, 200}, 90}}, {1, {{500, 300}, 270}}};
  while (timer.KeepRunning())
    benchmark::DoNotOptimize(odds_of(scenario, opening_state(scenario), table, {question, "Red", "Blue"}));
}

/// Loads the game, and measures all of its pairs.
void measure(benchmark::State& timer, const RandomTableOptions& options) {
  const auto battle = random_battle(options);
  while (timer.KeepRunning()) {
    const Scenario scenario = Scenario::load(battle.game);
    Measurer(scenario, Measurer::Pairs::kAll).update(opening_state(scenario), battle.stands);
  }
}

void terrain_points(benchmark::State& timer) { measure(timer, {.points_per_side = scale_of(timer)}); }

/// The pieces cover the same ground in all.
void terrain_pieces(benchmark::State& timer) {
  measure(timer, {.pieces = 40 * scale_of(timer), .piece_radius_mm = 110 / std::sqrt(scale_of(timer))});
}

/// On a table as many times as long and deep as the units are wide.
void stands_in_a_unit(benchmark::State& timer) {
  RandomTableOptions options{.stands_per_unit = 4 * scale_of(timer)};
  options.width_mm *= scale_of(timer);
  options.depth_mm *= scale_of(timer);
  measure(timer, options);
}

/// Plays moves and casualties, takes back one command in twenty, and ends a turn after each hundred.
std::vector<Action> play(const Scenario& scenario, std::vector<StandPose> table, int commands) {
  Battle battle(scenario, {.is_under_way = true});
  const std::vector<Unit>& units = scenario.game().units;
  for (int count = 1; count <= commands; ++count) {
    const Unit& unit = units[count % units.size()];
    Command command{.id = std::to_string(count), .unit = unit.id};
    if (count % 100 == 0) {
      command.kind = CommandKind::kNextTurn;
    } else if (count % 20 == 10) {
      command.kind = CommandKind::kUndo;
    } else if (count % 20 == 9) {
      command.kind = CommandKind::kCasualties;
      command.hits = 1;
    } else {
      Move move{.unit = unit.id, .distance_mm = 20};
      for (const Stand& stand : unit.stands) {
        move.from.push_back(table[stand.marker]);
        table[stand.marker].pose.position_mm.y += count / units.size() % 2 == 0 ? 20 : -20;
        move.to.push_back(table[stand.marker]);
      }
      command = move_command(move, command.id);
    }
    battle.place(table);
    battle.submit({command, command.id}, umpire_seat());
  }
  return battle.take_actions();
}

void play_and_resume(benchmark::State& timer, const RandomTableOptions& options, int commands) {
  const auto battle = random_battle(options);
  const Scenario scenario = Scenario::load(battle.game);
  while (timer.KeepRunning()) {
    Battle resumed(scenario);
    for (Action& logged : play(scenario, battle.stands, commands)) resumed.restore(std::move(logged));
  }
}

void commands_played_and_resumed(benchmark::State& timer) {
  play_and_resume(timer, {.units = 20}, 200 * scale_of(timer));
}

void terrain_points_in_a_turn(benchmark::State& timer) {
  play_and_resume(timer, {.units = 20, .points_per_side = scale_of(timer)}, 100);
}

void units_in_a_turn(benchmark::State& timer) {
  play_and_resume(timer, {.units = 20 * scale_of(timer), .width_mm = 1800.0 * scale_of(timer)}, 100);
}

void to_ten(benchmark::internal::Benchmark* each) { each->Arg(1)->Arg(10)->Unit(benchmark::kMillisecond); }
void to_a_hundred(benchmark::internal::Benchmark* each) { each->Apply(to_ten)->Arg(100); }

BENCHMARK_CAPTURE(odds, of_a_volley, "one-brain-cell", "fire")->Apply(to_a_hundred);
BENCHMARK_CAPTURE(odds, of_a_melee, "one-brain-cell", "melee")->Apply(to_a_hundred);
BENCHMARK_CAPTURE(odds, of_duels_fought_again, "macduff-2012", "melee")->Apply(to_a_hundred);
BENCHMARK(terrain_points)->Apply(to_a_hundred);
BENCHMARK(terrain_pieces)->Apply(to_ten);
BENCHMARK(stands_in_a_unit)->Apply(to_ten);
BENCHMARK(commands_played_and_resumed)->Apply(to_ten);
BENCHMARK(terrain_points_in_a_turn)->Apply(to_ten);
BENCHMARK(units_in_a_turn)->Apply(to_ten);

}  // namespace
}  // namespace vedette::test
