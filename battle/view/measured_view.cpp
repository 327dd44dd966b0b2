#include "battle/view/measured_view.h"

#include <algorithm>

#include "battle/view/prospect.h"
#include "battle/view/what_to_draw.h"
#include "model/error.h"
#include "rules/book/rule_set.h"

namespace vedette {
namespace {

/// Whether the answer turns on how far away an enemy is. A test that is due has to be rolled anyway.
bool tells_of_range(const View& view, std::size_t unit, const Question& question) {
  if (question.name == "fire" || question.name == "charge") return true;
  return std::ranges::count(built_in_questions(), question.name) == 0 &&
         view.scenario.rules().roll(question.name).with == Partner::kEnemy &&
         std::ranges::count(view.state.units[unit].rolls_due, question.name) == 0;
}

}  // namespace

MeasuredView::MeasuredView(View view)
    : view_(std::move(view)), measurer_(view_.scenario, Measurer::Pairs::kWithinReach) {
  measurer_.update(view_.state, view_.stands);
}

bool MeasuredView::update(View view) {
  if (view == view_) return false;
  if (view.scenario != view_.scenario) {
    *this = MeasuredView(std::move(view));
    return true;
  }
  view_ = std::move(view);
  if (measurer_.update(view_.state, view_.stands)) {
    prospects_.clear();
    focus_.reset();
  }
  return true;
}

std::vector<const Pair*> MeasuredView::pairs() const {
  std::vector<const Pair*> pairs = measurer_.pairs();
  std::erase_if(pairs, [&](const Pair* pair) { return !view_.measures(pair->from, pair->to); });
  return pairs;
}

Drawing MeasuredView::drawing(const std::string& focus) {
  Drawing drawing = play_drawing(measurer_, view_, focus);
  for (DrawnUnit& unit : drawing.units) {
    const std::size_t index = view_.scenario.unit_index(unit.id);
    if (const auto known = prospects_.find(index); known != prospects_.end()) {
      unit.prospect = prospect_for(known->second, index, view_);
    } else if (unit.id == drawing.focus && measurer_.plan(index)) {
      if (!focus_ || focus_->first != index) focus_ = {index, prospect_of(measurer_, index)};
      unit.prospect = prospect_for(focus_->second, index, view_);
    }
  }
  return drawing;
}

bool MeasuredView::look_ahead() {
  for (std::size_t unit = 0; unit < view_.known.size() && !view_.attention.layout; ++unit) {
    if (prospects_.contains(unit) || !measurer_.plan(unit)) continue;
    prospects_[unit] = prospect_of(measurer_, unit);
    return true;
  }
  return false;
}

Odds MeasuredView::odds(const Question& question) const {
  const std::size_t unit = known_unit(view_.scenario, view_.known, question.unit);
  const bool measures = question.target.empty()
                            ? view_.measures_freely()
                            : view_.measures(unit, known_unit(view_.scenario, view_.known, question.target));
  if (!measures && tells_of_range(view_, unit, question))
    throw InputError("Measuring in advance is off; declare the shot or the charge first.");
  return odds_of(view_.scenario, view_.state, view_.stands, question);
}

}  // namespace vedette
