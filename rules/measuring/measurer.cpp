#include "rules/measuring/measurer.h"

#include "rules/measuring/pair_reasons.h"
#include "rules/measuring/salvo.h"

namespace vedette {
namespace {

/// The pairs of one shooter, in the order of their targets.
using Row = std::vector<MeasuredPair>;

template <typename AnyRow>
auto place_in(AnyRow& row, std::size_t to) {
  return std::lower_bound(row.begin(), row.end(), to,
                          [](const MeasuredPair& each, std::size_t wanted) { return each.pair.to < wanted; });
}

/// What changed on the table since the pairs were measured.
struct Disturbance {
  std::vector<bool> changed;  ///< By body.
  Field::Changes changes;
  std::vector<Segment> gaps;
  double sigma_mm = 0;  ///< The largest of any unit.

  bool is_near(const Segment& line, double slack_mm, bool gaps_count) const {
    const Ray ray(line);
    const auto near_place = [&](const Circle& place) { return ray.passes_near(place, slack_mm); };
    const auto near_gap = [&](const Segment& gap) { return ray.passes_near(gap, slack_mm + 4 * sigma_mm); };
    return std::any_of(changes.places.begin(), changes.places.end(), near_place) ||
           (gaps_count && std::any_of(gaps.begin(), gaps.end(), near_gap));
  }

  bool may_alter(const MeasuredPair& measured, const Circle& target) const {
    if (measured.sure_bar ? changed[*measured.sure_bar]
                          : measured.path_slack_mm >= 0 &&
                                is_near(measured.pair.charge_path, measured.path_slack_mm, false))
      return true;
    if (measured.may_aim_anywhere)
      return is_near({measured.pair.line_of_fire.from, target.centre}, target.radius + measured.line_slack_mm,
                     true);
    return measured.sure_block ? changed[*measured.sure_block]
                               : is_near(measured.pair.line_of_fire, measured.line_slack_mm, true);
  }
};

void add_bands(const RuleSet& rules, const Profile& profile, int mount, UnitPlan& plan) {
  if (rules.shooting.cannot.any_whatever_the_target(profile.facts)) return;
  for (const Profile::Fire& fire : profile.fires) {
    const std::string prefix =
        fire.kind < 0 ? "" : rules.vocabulary[ActionFact::kFire].kinds[fire.kind] + " ";
    for (const Profile::Band& band : fire.bands)
      plan.bands.push_back(
          {prefix + rules.vocabulary[ActionFact::kBand].kinds[band.kind], band.range_mm, mount});
  }
}

}  // namespace

class Measurer::Work {
 public:
  Work(Scenario scenario, Pairs wanted)
      : field(std::move(scenario)), rows(field.unit_count()), wanted_(wanted) {}

  bool update(const GameState& state, std::span<const StandPose> stands) {
    Disturbance disturbance{std::vector<bool>(field.all_bodies().size()), field.update(state, stands)};
    const std::vector<std::size_t>& changed = disturbance.changes.units;
    if (disturbance.changes.doubts) mark_doubts();
    if (changed.empty()) return disturbance.changes.doubts;
    disturbance.gaps = gaps.update(field, changed);
    for (const std::size_t unit : changed) {
      disturbance.changed[unit] = true;
      widest_mm_ = std::max(widest_mm_, 2 * field.body(unit).bounds.radius);
    }
    disturbance.sigma_mm = field.largest_sigma_mm();
    // Past a few changes, looking for the pairs that they spare costs more than it saves.
    const bool everything = changed.size() * 8 > rows.size() + 8;

    for (std::size_t from = 0; from < rows.size(); ++from) {
      if (!field.unit(from).fights()) {
        rows[from].clear();
      } else if (everything || disturbance.changed[from]) {
        measure_row(from);
      } else if (reaches_any(from, disturbance.changes.places)) {
        mend_row(from, disturbance);
      }
    }
    return true;
  }

  const MeasuredPair& measured_of(const Pair& pair) const { return *place_in(rows[pair.from], pair.to); }

  Field field;
  Gaps gaps;
  std::vector<Row> rows;

 private:
  /// A hand over a stand changes no measurement, so nothing is measured again for it.
  void mark_doubts() {
    for (Row& row : rows) {
      for (MeasuredPair& measured : row)
        measured.pair.doubtful =
            field.unit(measured.pair.from).doubtful || field.unit(measured.pair.to).doubtful;
    }
  }

  /// Of the gaps that are wanted; negative if none is.
  double longest_gap_mm(std::size_t from) const {
    const FieldUnit& unit = field.unit(from);
    const Profile& profile = unit.profile;
    const bool is_by_gap = field.rules().shooting.is_edge_to_edge || profile.from_edge;
    double longest_mm = std::max(
        {profile.longest_charge_mm, field.rules().gaps_within_mm, is_by_gap ? profile.longest_range_mm : -1});
    for (const Mount& mount : unit.mounts) {
      const Vec2 origin = mount.measuring_point();
      longest_mm = std::max(longest_mm, mount.profile.longest_range_mm +
                                            distance(origin, nearest_part(mount.footprint(), origin).point));
    }
    return longest_mm;
  }

  /// Holds all that can matter to a unit's pairs.
  Circle reach_of(std::size_t from) const {
    const FieldUnit& unit = field.unit(from);
    const Circle& bounds = unit.footprint().bounds;
    const auto ruled_on = [&](const Override& ruled) { return ruled.from == from; };
    if (wanted_ == Pairs::kAll ||
        std::any_of(field.state().overrides.begin(), field.state().overrides.end(), ruled_on)) {
      return {bounds.centre, kEndless};
    }
    const RuleSet& rules = field.rules();
    // A line of fire may be turned aside to the far end of its target.
    const double aside_mm = rules.shooting.to_visible_part || rules.shooting.to_part_in_arc ? widest_mm_ : 0;
    const double fire_mm = distance(bounds.centre, unit.measuring_point()) + unit.profile.longest_range_mm +
                           unit.profile.least_gap_mm + aside_mm;
    const double reach_mm = std::max(fire_mm, bounds.radius + longest_gap_mm(from) + aside_mm) +
                            12 * field.largest_sigma_mm() + 1;
    const double least_share = 1 - kSigmas * field.largest_sigma_scale();
    return {bounds.centre, least_share > 0 ? reach_mm / least_share : kEndless};
  }

  bool reaches_any(std::size_t from, const std::vector<Circle>& places) const {
    const Circle reach = reach_of(from);
    return std::any_of(places.begin(), places.end(), [&](const Circle& place) {
      return distance(place.centre, reach.centre) <= place.radius + reach.radius;
    });
  }

  Surroundings surroundings_of(std::size_t from) {
    const Circle reach = reach_of(from);
    if (std::isinf(reach.radius)) return {field.all_bodies(), &gaps};
    nearby_ = field.bodies_near(reach);
    return {nearby_, &gaps};
  }

  bool is_wanted(std::size_t from, std::size_t to, double range_mm, double gap_mm) const {
    const Profile& profile = field.unit(from).profile;
    const auto is_ruled_on = [&](const Override& ruled) { return ruled.from == from && ruled.to == to; };
    const auto spans = [&](double longest_mm, double length_mm) {
      const double doubt_mm =
          kSigmas * length_sigma_mm(field.unit(from).footprint(), field.unit(to).footprint(), length_mm);
      return longest_mm >= 0 && within(length_mm - doubt_mm, longest_mm);
    };
    return wanted_ == Pairs::kAll || spans(profile.longest_range_mm, range_mm) ||
           spans(longest_gap_mm(from), gap_mm) || std::ranges::any_of(field.state().overrides, is_ruled_on);
  }

  std::optional<MeasuredPair> measure(Surroundings around, std::size_t from, std::size_t to) const {
    if (!field.unit(to).fights() || field.scenario().are_friends(from, to)) return std::nullopt;
    const Circle& own = field.body(from).bounds;
    const Circle& other = field.body(to).bounds;
    if (wanted_ != Pairs::kAll &&
        !is_wanted(from, to, distance(field.unit(from).measuring_point(), other.centre) - other.radius,
                   distance(own.centre, other.centre) - own.radius - other.radius)) {
      return std::nullopt;
    }
    // Rows are brought up to date in order, so an earlier one may hold this path already, and know what
    // stands between the two.
    const auto twin = to < from ? place_in(rows[to], from) : rows[to].end();
    const bool known = twin != rows[to].end() && twin->pair.to == from;
    if (known) around.likely_block = twin->sure_block;
    MeasuredPair measured = measure_pair(
        field, around, from, to, known ? reversed(twin->pair.charge_path) : path_between(field, from, to));
    // Whether a pair is listed does not turn on what is in the way, which may change without a word to it.
    const Vec2 origin = field.unit(from).measuring_point();
    const double nearest_mm = distance(origin, nearest_part(field.unit(to).footprint(), origin).point);
    if (!is_wanted(from, to, nearest_mm, measured.pair.gap_mm)) return std::nullopt;
    return measured;
  }

  void measure_row(std::size_t from) {
    const Surroundings around = surroundings_of(from);
    rows[from].clear();
    rows[from].reserve(std::min(around.bodies.size(), rows.size()) / 2);
    for (const std::size_t to : around.bodies) {
      if (to >= rows.size()) break;
      if (auto measured = measure(around, from, to)) rows[from].push_back(std::move(*measured));
    }
  }

  void mend_row(std::size_t from, const Disturbance& disturbance) {
    const Surroundings around = surroundings_of(from);
    Row& row = rows[from];
    for (MeasuredPair& measured : row) {
      if (disturbance.changed[measured.pair.to] ||
          !disturbance.may_alter(measured, field.body(measured.pair.to).bounds))
        continue;
      measured = measure_pair(field, around, from, measured.pair.to, measured.pair.charge_path);
    }
    for (const std::size_t to : disturbance.changes.units) {
      std::optional<MeasuredPair> measured = measure(around, from, to);
      const auto place = place_in(row, to);
      const bool listed = place != row.end() && place->pair.to == to;
      if (measured && listed) *place = std::move(*measured);
      if (measured && !listed) row.insert(place, std::move(*measured));
      if (!measured && listed) row.erase(place);
    }
  }

  Pairs wanted_;
  double widest_mm_ = 0;  ///< Of any unit so far.
  std::vector<std::size_t> nearby_;
};

Measurer::Measurer(Scenario scenario, Pairs wanted)
    : work_(std::make_unique<Work>(std::move(scenario), wanted)) {}
Measurer::~Measurer() = default;
Measurer::Measurer(Measurer&& other) noexcept = default;
Measurer& Measurer::operator=(Measurer&& other) noexcept = default;

bool Measurer::update(const GameState& state, std::span<const StandPose> stands) {
  return work_->update(state, stands);
}

const Field& Measurer::field() const { return work_->field; }
const Gaps& Measurer::gaps() const { return work_->gaps; }

std::vector<const Pair*> Measurer::pairs() const {
  std::vector<const Pair*> all;
  for (const Row& row : work_->rows) {
    for (const MeasuredPair& measured : row) all.push_back(&measured.pair);
  }
  return all;
}

std::vector<std::string> Measurer::why(const Pair& pair) const {
  const MeasuredPair& measured = work_->measured_of(pair);
  Reasons why = why_fire(field(), work_->gaps, measured);
  add_reasons(why, why_charge(field(), measured), "charge: ");
  add_reasons(why, why_close(pair));
  add_reasons(why, why_doubtful(field(), pair));
  return why;
}

std::string Measurer::other_outcome(const Pair& pair, const CloseCall& call) const {
  return vedette::other_outcome(work_->measured_of(pair), call);
}

std::string Measurer::what_to_tape(const Pair& pair, const CloseCall& call) const {
  return vedette::what_to_tape(field(), work_->measured_of(pair), call);
}

bool Measurer::fires_again(const Pair& pair) const {
  return vedette::fires_again(field(), work_->measured_of(pair));
}

std::optional<UnitPlan> Measurer::plan(std::size_t unit) const {
  if (!field().unit(unit).position) return std::nullopt;
  const RuleSet& rules = field().rules();
  const Footprint& footprint = field().unit(unit).footprint();
  const Profile& profile = field().unit(unit).profile;
  UnitPlan plan{footprint.centre, footprint.front, heading_of(footprint.forward), profile.arc.half_deg};
  const Allowance move = allowance_of(field().scenario(), field().state(), unit, profile.facts, {});
  plan.move_mm = field().state().units[unit].allowance_mm.value_or(move.most_mm());
  if (profile.is_leader) return plan;

  for (int mount = kWholeUnit; mount < std::ssize(field().unit(unit).mounts); ++mount)
    add_bands(rules, field().unit(unit).shooter(mount).profile, mount, plan);
  for (const Nearby& nearby : rules.nearby) {
    if (nearby.where == Where::kFacing && nearby.within)
      plan.front_zone_mm =
          std::max(plan.front_zone_mm, nearby.within->value({&profile.facts}) * rules.unit_mm);
  }
  std::stable_sort(plan.bands.begin(), plan.bands.end(),
                   [](const auto& a, const auto& b) { return a.radius_mm < b.radius_mm; });
  const Distribution& totals = profile.charge.totals;
  for (int total = totals.least(); total <= totals.most() && profile.longest_charge_mm >= 0; ++total) {
    if (totals.chance(total) > 0)
      plan.charge_reach.push_back(
          {profile.charge.mm_for(total) + profile.charge_reach_mm, totals.at_least(total)});
  }
  return plan;
}

}  // namespace vedette
