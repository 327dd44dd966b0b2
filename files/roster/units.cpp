#include "files/roster/units.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "files/army_file.h"
#include "files/roster/row_stands.h"
#include "files/stand_file.h"
#include "model/limits.h"
#include "model/words.h"

namespace vedette {
namespace {

using Column = RosterColumn;
using Rows = std::vector<const RosterRow*>;

std::vector<Rows> rows_by_unit(const std::vector<RosterRow>& rows) {
  std::vector<Rows> units;
  for (const RosterRow& row : rows) {
    if (row.unit == kMostUnits)
      row.fail(fmt::format("there are over {} units; save one army to a file", kMostUnits));
    units.resize(std::max(units.size(), row.unit + 1));
    if (units[row.unit].empty() && row[Column::kUnit].empty() && row[Column::kId].empty())
      row.fail("this unit has no name; give it one under \"Unit\"");
    units[row.unit].push_back(&row);
  }
  return units;
}

/// The cell in which a unit's rows say something that holds for all of it.
const RosterCell& common_cell(const Rows& rows, Column column) {
  const RosterCell* first = &(*rows.front())[column];
  for (const RosterRow* row : rows) {
    const RosterCell& cell = (*row)[column];
    if (first->empty()) first = &cell;
    if (!cell.empty() && !same_word(cell.text, first->text))
      cell.refuse(fmt::format(
          R"(an earlier row of this unit has "{}", so write that, or give this row a name of its own)",
          first->text));
  }
  return *first;
}

bool flag(const RosterCell& cell) {
  if (!cell.yes_or_no()) cell.refuse("write yes or no");
  return *cell.yes_or_no();
}

std::optional<Vec2> loose_size(const RosterCell& cell) {
  constexpr Vec2 kUsualMm{200, 50};
  if (const std::optional<bool> answer = cell.yes_or_no())
    return *answer ? std::optional(kUsualMm) : std::nullopt;
  const WrittenSize size = cell.size(20, kLongestBaseMm);
  return Vec2{size.first_mm, size.second_mm.value_or(kUsualMm.y)};
}

/// What each row makes the unit. A blank cell repeats the row above, but that another type starts afresh.
std::vector<SwappedModel> models_of_rows(const Rows& rows, const RosterWords& words) {
  std::vector<SwappedModel> models;
  SwappedModel model;
  for (const RosterRow* row : rows) {
    const SwappedModel given{(*row)[Column::kType].word(words.types),
                             (*row)[Column::kWeapon].word(words.weapons),
                             (*row)[Column::kFormation].word(words.formations)};
    if (!given.type.empty() && given.type != model.type) model = {given.type};
    if (!given.weapon.empty()) model.weapon = given.weapon;
    if (!given.formation.empty()) model.formation = given.formation;
    models.push_back(model);
  }
  return models;
}

/// Keeps in each model only the words that tell it from the others, and returns one such word for each.
std::vector<std::string> keep_differences(std::vector<SwappedModel>& models) {
  std::vector<std::string> names(models.size());
  for (const auto word : {&SwappedModel::type, &SwappedModel::formation, &SwappedModel::weapon}) {
    // Another type would bring its own weapon.
    const bool is_needed = word == &SwappedModel::weapon && !models.front().type.empty();
    const bool differs = std::any_of(models.begin(), models.end(), [&](const SwappedModel& model) {
      return model.*word != models.front().*word;
    });
    for (std::size_t i = 0; i < models.size(); ++i) {
      if (!differs && !is_needed) (models[i].*word).clear();
      if (names[i].empty()) names[i] = models[i].*word;
    }
  }
  return names;
}

class UnitReader {
 public:
  UnitReader(const Rows& rows, const RosterWords& words, Marking marking, std::vector<std::string>& remarks)
      : rows_(rows), words_(words), marking_(marking), remarks_(remarks), unit_(made_.unit) {
    unit_.side = (*rows.front())[Column::kSide].text;
    made_.listed_name = rows.front()->listed_name;
  }

  RosterUnit read() && {
    read_common_cells();
    const std::vector<SwappedModel> by_row = models_of_rows(rows_, words_);
    unit_.type = by_row.front().type;
    unit_.weapon = by_row.front().weapon;
    unit_.formation = by_row.front().formation;
    for (std::size_t i = 0; i < rows_.size(); ++i) add_row(*rows_[i], by_row[i]);
    if (marking_ == Marking::kEnds) put_tabs_at_the_sides();
    name_models();
    return std::move(made_);
  }

 private:
  void read_common_cells() {
    const RosterRow& first = *rows_.front();
    unit_.id = first[Column::kId].text;
    unit_.name = first[Column::kUnit].empty() ? unit_.id : first[Column::kUnit].text;
    unit_.brigade = common_cell(rows_, Column::kBrigade).text;
    unit_.quality = common_cell(rows_, Column::kQuality).word(words_.qualities);
    unit_.troops = common_cell(rows_, Column::kTroops).word(words_.troops);
    unit_.hidden = flag(common_cell(rows_, Column::kHidden));
    unit_.reserve = flag(common_cell(rows_, Column::kReserve));
    if (const RosterCell& turn = common_cell(rows_, Column::kArrives); !turn.empty())
      unit_.arrives_turn = turn.count(1, kLastTurn);
    unit_.loose_mm = loose_size(common_cell(rows_, Column::kLoose));
  }

  /// A marker whose id is given is glued on already.
  bool takes_a_tab(const RosterRow& row) const {
    return marking_ != Marking::kEveryStand && !unit_.loose_mm && row[Column::kMarker].empty() &&
           row[Column::kMarkerPosition].empty();
  }

  /// A row's stands with their markers in a place that it does not ask for, so that one which is glued stays
  /// put.
  std::vector<RosterStand> stands_on(const RosterRow& row, const std::string& place) const {
    RosterRow placed = row;
    placed[Column::kMarkerPosition].text = place;
    std::vector<RosterStand> stands = stands_of_row(placed, false, remarks_);
    for (RosterStand& each : stands) {
      each.row = &row;
      each.position_given = false;
    }
    return stands;
  }

  /// No stand of the unit comes to the left of its first or the right of its last, in line or in column.
  void put_tabs_at_the_sides() {
    std::map<int, std::vector<RosterStand*>> by_model;
    for (RosterStand& each : made_.stands) by_model[each.stand.model].push_back(&each);
    for (const auto& [model, stands] : by_model) {
      for (const auto& [end, place] : {std::pair(stands.front(), "left tab"), {stands.back(), "right tab"}}) {
        if (stands.size() > 1 && takes_a_tab(*end->row))
          end->stand.marker_offset_mm = stands_on(*end->row, place).front().stand.marker_offset_mm;
      }
    }
  }

  void add_row(const RosterRow& row, const SwappedModel& model) {
    std::vector<SwappedModel>& models = unit_.models;
    if (std::count(models.begin(), models.end(), model) == 0) models.push_back(model);
    const int place = static_cast<int>(std::find(models.begin(), models.end(), model) - models.begin());
    // The models that are swapped in are the same men again.
    if (!row[Column::kFigures].empty()) {
      const int figures = figures_in(row);
      if (place == 0) unit_.figures = unit_.figures.value_or(0) + figures;
      if (unit_.figures > 1000)
        row.fail(fmt::format("{} has over 1000 figures; make two units of it", unit_.name));
    }
    for (RosterStand& stand : takes_a_tab(row) ? stands_on(row, "tab")
                                               : stands_of_row(row, unit_.loose_mm.has_value(), remarks_)) {
      stand.stand.model = place;
      if (made_.stands.size() == kMostStandsOfAUnit)
        row.fail(fmt::format("{} has over {} stands; make two units of it", unit_.name, kMostStandsOfAUnit));
      made_.stands.push_back(stand);
    }
    const auto of_this_model = [&](const RosterStand& stand) { return stand.stand.model == place; };
    if (unit_.loose_mm && std::count_if(made_.stands.begin(), made_.stands.end(), of_this_model) > 2)
      row.fail(
          fmt::format(R"({} is loose, so its stands are only its marked tokens; write 1 or 2 under "Stands")",
                      unit_.name));
    for (const auto& [id, cell] : row.stats) {
      const bool is_bare = cell.text.find_first_not_of("0123456789.,/ ") == std::string::npos;
      const char* unit = cell.unit_mm == 1 ? " mm" : cell.unit_mm == 10 ? " cm" : " in";
      unit_.stats.try_emplace(id, cell.text + (is_bare && cell.unit_mm > 0 ? unit : ""));
    }
    const std::string& note = row[Column::kNote].text;
    if (made_.note.find(note) == std::string::npos) made_.note += (made_.note.empty() ? "" : "; ") + note;
  }

  void name_models() {
    if (unit_.models.size() == 1) {
      unit_.models.clear();
      for (RosterStand& stand : made_.stands) stand.stand.model = -1;
      return;
    }
    const std::vector<std::string> names = keep_differences(unit_.models);
    if (std::count(names.begin(), names.end(), "") > 0) {
      rows_.front()->fail(
          fmt::format("the rows of {} differ in type, weapon or formation, which makes them models to swap; "
                      "fill in those cells on this row too",
                      unit_.name));
    }
    remarks_.push_back(fmt::format("{}: {} has models to swap ({}); the one on the table counts.",
                                   rows_.front()->place, unit_.name, fmt::join(names, ", ")));
  }

  const Rows& rows_;
  const RosterWords& words_;
  Marking marking_;
  std::vector<std::string>& remarks_;
  RosterUnit made_;
  Unit& unit_;
};

void give_ids(std::vector<RosterUnit>& units) {
  std::map<std::string, int> uses;
  for (const RosterUnit& each : units) ++uses[lower_case(each.unit.id)];
  std::map<std::string, int> last_number;
  for (RosterUnit& each : units) {
    std::string& id = each.unit.id;
    if (!id.empty() && uses[lower_case(id)] > 1)
      (*each.stands.front().row)[Column::kId].refuse("a later unit has it too, so give each its own");
    if (!id.empty()) continue;
    const std::string stem = id_from_name(each.unit.name);
    int& number = last_number.emplace(stem, 1).first->second;
    for (id = stem; !uses.emplace(id, 1).second;) id = fmt::format("{}-{}", stem, ++number);
  }
}

}  // namespace

std::vector<RosterUnit> units_of_rows(const std::vector<RosterRow>& rows, const RosterWords& words,
                                      Marking marking, std::vector<std::string>& remarks) {
  std::vector<RosterUnit> units;
  std::size_t stands = 0;
  for (const Rows& group : rows_by_unit(rows)) {
    stands += units.emplace_back(UnitReader(group, words, marking, remarks).read()).stands.size();
    if (stands > kMostStands)
      group.back()->fail(fmt::format("there are over {} stands; save one army to a file", kMostStands));
  }
  give_ids(units);
  return units;
}

}  // namespace vedette
