#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/poses.h"
#include "rules/book/dice.h"
#include "rules/game_state.h"

namespace vedette {

struct GroundSection;

/// What a player asks before rolling.
struct Question {
  std::string name;  ///< "fire", "charge", "melee", "move", or one of the rule set's rolls.
  std::string unit;
  std::string target;  ///< May be empty for "move" and for the rule set's rolls.
  std::string weapon;  ///< For "fire": only this one, as the command's `name` has it.
};

/// The exact answer. docs/reference/game-commands.md lists the names that each question gives.
struct Odds {
  struct Chance {
    std::string name;
    std::string text;
    double chance = 0;
  };

  /// One unit's dice in a melee, or one weapon's in a volley.
  struct Throw {
    std::string unit;
    std::string target;
    bool is_targets = false;  ///< It is of the camp of the question's target.
    int dice = 0;
    int hit_on = 0;  ///< 0 where dice are matched in pairs, or totals compared.
    int modifier = 0;
    std::string name;  ///< Of the weapon, if its unit has several.
    std::string text;
    std::string figures;  ///< Which throw it, where each measures for itself: "on markers 11 and 12".
    std::vector<Vec2> figures_mm;
  };

  Question question;
  bool possible = true;
  std::string summary;  ///< One sentence.
  std::vector<std::pair<std::string, double>> figures;
  std::vector<std::pair<std::string, Distribution>> distributions;
  std::vector<Chance> outcomes;  ///< They exclude each other, and sum to 1.
  /// What a volley leads to for its target, through the rolls that it calls for; or what comparing totals
  /// does.
  std::vector<Chance> then;
  std::vector<Throw> throws;         ///< In the order in which a command lists their faces.
  std::vector<std::string> weapons;  ///< Those that may each fire by itself, where there is a choice.
  bool fires_again = false;          ///< With weapons that have fired this turn.
  bool is_halved = false;            ///< The hits of a volley are.
  bool is_charge_assumed = false;
  std::vector<std::string> unsure_charge;        ///< As in Melee, by their ids.
  std::shared_ptr<const GroundSection> section;  ///< Of a shot, where sight runs over the ground.
  std::vector<std::string> too_close;
  std::vector<std::string> why;
};

/// Throws InputError if the question names what the game does not have, or a unit that is off the table.
Odds odds_of(const Scenario& scenario, const GameState& state, std::span<const StandPose> table,
             const Question& question);

}  // namespace vedette
