#include "rules/drawing_up.h"

#include <algorithm>
#include <cstdlib>

#include "model/pose_error.h"

namespace vedette {
namespace {

// How well a hand dresses a rank, as sigmas.
constexpr double kDressingMm = 1.5;  ///< A stand against its neighbour.
constexpr double kDressingDeg = 1;   ///< A stand's facing against its rank's.
constexpr double kJointMm = 1.5;     ///< The gap between two stands that are meant to touch.
/// In open order, as a share of the distance from one stand to the next.
constexpr double kScatter = 0.2;
/// Bases are often a little smaller than they are said to be, so a stand is there if this much of it fits.
constexpr double kLeastFit = 0.7;
/// Guides that face farther apart than this say little of the stands between them.
constexpr double kMostBendDeg = 60;

/// A stand's size along a row that runs this way.
double size_along_mm(const Stand& stand, Vec2 row) { return row.x != 0 ? stand.width_mm : stand.depth_mm; }

double size_along_mm(std::span<const Stand> stands, Vec2 row) {
  double size_mm = 0;
  for (const Stand& stand : stands) size_mm += size_along_mm(stand, row);
  return size_mm;
}

/// Neither a line nor a column, nor a skirmish line.
bool is_a_mass(std::string_view formation) {
  return formation == "square" || formation == "mass" || formation == "massed";
}

/// A stand at `pose`, as sure as the guides are but for `out_mm` any way and `slide_mm` along its row.
CountedStand guided_stand(const Stand& stand, const Pose& pose, const CountedStand& one,
                          const CountedStand& other, double out_mm, Vec2 slide_mm) {
  CountedStand drawn{
      .stand = stand,
      .at = {stand.marker, {pose.position_mm, wrap_heading_deg(pose.heading_deg)}, one.at.z_mm},
      .by_hand = one.by_hand || other.by_hand,
      .has_rival = one.has_rival || other.has_rival,
      .is_drawn_up = true,
      .slide_mm = slide_mm};
  StandPose& at = drawn.at;
  if (one.at.state != StandState::kSeen || other.at.state != StandState::kSeen) at.state = StandState::kHeld;
  at.sigma_shared_mm = std::max(one.at.sigma_shared_mm, other.at.sigma_shared_mm);
  at.sigma_mm = std::hypot(std::max(own_sigma_mm(one.at), own_sigma_mm(other.at)),
                           std::hypot(kDressingMm, out_mm, length(slide_mm)), at.sigma_shared_mm);
  at.sigma_deg = std::max(one.at.sigma_deg, other.at.sigma_deg);
  at.sigma_z_mm = std::max(one.at.sigma_z_mm, other.at.sigma_z_mm);
  at.sigma_scale = std::max(one.at.sigma_scale, other.at.sigma_scale);
  return drawn;
}

/// Takes out the stands that there is no room for: first any whose marker is missed, then the one that best
/// accounts for what is lacking, and of several alike the last.
void close_up(std::vector<Stand>& inner, Vec2 row, double room_mm) {
  while (!inner.empty()) {
    const double lacking_mm = size_along_mm(inner, row) - room_mm;
    const auto gone = std::ranges::min_element(inner.rbegin(), inner.rend(), {}, [&](const Stand& stand) {
      return std::pair(stand.marker < 0, std::abs(size_along_mm(stand, row) - lacking_mm));
    });
    if (lacking_mm <= (1 - kLeastFit) * size_along_mm(*gone, row)) return;
    inner.erase(std::next(gone).base());
  }
}

/// The stretch of a unit from one guide to the next.
class GuidedSpan {
 public:
  GuidedSpan(const CountedStand& first, const CountedStand& last, std::string_view formation)
      : first_(first),
        last_(last),
        formation_(formation),
        step_mm_(step_between_mm(first.at.pose, last.at.pose)),
        turn_deg_(turn_deg(first.at.pose.heading_deg, last.at.pose.heading_deg)),
        midway_{first.at.pose.position_mm, first.at.pose.heading_deg + turn_deg_ / 2} {}

  std::vector<CountedStand> fill(std::vector<Stand> inner) const {
    const auto across = [](double apart_mm, double one_mm, double other_mm) {
      return std::floor(2 * std::abs(apart_mm) / (one_mm + other_mm) + 1 - kLeastFit) + 1;
    };
    const double files = across(step_mm_.x, first_.stand.width_mm, last_.stand.width_mm);
    const double ranks = across(step_mm_.y, first_.stand.depth_mm, last_.stand.depth_mm);
    const bool is_block = files > 1 && ranks > 1 && files * ranks <= static_cast<double>(inner.size()) + 2 &&
                          !is_open_order(formation_) && std::abs(turn_deg_) <= kMostBendDeg;
    return is_block ? block(inner, static_cast<int>(files), static_cast<int>(ranks)) : row(std::move(inner));
  }

 private:
  /// The guides are at opposite corners, and the stands are listed rank by rank.
  std::vector<CountedStand> block(std::span<const Stand> inner, int files, int ranks) const {
    const double swing_mm = radians(std::hypot(kDressingDeg, turn_deg_ / 2)) * length(step_mm_) / 2;
    std::vector<CountedStand> drawn;
    for (int place = 1; place < files * ranks - 1; ++place) {
      const auto [rank, file] = std::div(place, files);
      const Vec2 offset_mm{step_mm_.x * file / (files - 1), step_mm_.y * rank / (ranks - 1)};
      drawn.push_back(guided_stand(inner[place - 1], {midway_.to_table(offset_mm), midway_.heading_deg},
                                   first_, last_, swing_mm, {}));
      // The stands that are left over may be a longer front rank, and not casualties.
      drawn.back().is_a_guess = files * ranks < std::ssize(inner) + 2;
    }
    return drawn;
  }

  /// The bend of the row. A small turn between its ends is only an unsteady hand.
  double bend_rad() const {
    constexpr double kUnsteadyDeg = 8;
    const double turn = std::abs(turn_deg_);
    if (is_open_order(formation_) || turn > 2 * kMostBendDeg) return 0;
    return radians(std::copysign(std::clamp(2 * (turn - kUnsteadyDeg), 0.0, turn), turn_deg_));
  }

  /// The point that is this share of the way along an arc from the first guide to the last.
  Vec2 point_at(double share) const {
    const Vec2 chord = last_.at.pose.position_mm - first_.at.pose.position_mm;
    const double half_rad = bend_rad() / 2;
    if (half_rad == 0) return first_.at.pose.position_mm + chord * share;
    return first_.at.pose.position_mm + direction(heading_of(chord) + degrees(half_rad * (share - 1))) *
                                            (length(chord) * std::sin(half_rad * share) / std::sin(half_rad));
  }

  std::vector<CountedStand> row(std::vector<Stand> inner) const {
    constexpr double kUsualSlant = 0.08;
    const Vec2 way = row_direction(first_, last_);
    const double half_rad = bend_rad() / 2;
    const double length_mm = length(step_mm_) * (half_rad == 0 ? 1 : half_rad / std::sin(half_rad));
    const double ends_mm = (size_along_mm(first_.stand, way) + size_along_mm(last_.stand, way)) / 2;
    const double askew_mm = std::abs(cross(way, step_mm_));
    const bool is_open = is_open_order(formation_);
    const bool is_askew =
        askew_mm > size_along_mm(first_.stand, right_of(way)) / 2 + kUsualSlant * length(step_mm_);
    const bool is_a_guess =
        is_a_mass(formation_) || (!is_open && (is_askew || std::abs(turn_deg_) > kMostBendDeg));
    if (!is_a_guess) close_up(inner, way, length_mm - ends_mm);

    const double joints = static_cast<double>(inner.size()) + 1;
    const double gap_mm = (length_mm - ends_mm - size_along_mm(inner, way)) / joints;
    // The step that the ends are out of line by, and the bend, may be anywhere between them.
    const double bulge_mm = is_open ? 0 : length_mm * std::tan(radians(std::abs(turn_deg_)) / 4) / 2;
    const double out_mm = std::hypot(askew_mm / 3, bulge_mm / 2, is_open ? kScatter * length_mm / joints : 0);
    std::vector<CountedStand> drawn;
    double along_mm = size_along_mm(first_.stand, way) / 2 + gap_mm;
    for (const Stand& stand : inner) {
      const double middle_mm = along_mm + size_along_mm(stand, way) / 2;
      const double share = std::clamp(middle_mm / std::max(length_mm, 1.0), 0.0, 1.0);
      const Pose pose{point_at(share), first_.at.pose.heading_deg + turn_deg_ * share};
      // So may all the room that there is to spare.
      const double slide_mm = std::abs(gap_mm) * joints * std::max(share, 1 - share) / 2;
      drawn.push_back(
          guided_stand(stand, pose, first_, last_, out_mm, pose.to_table(way * slide_mm) - pose.position_mm));
      drawn.back().is_a_guess = is_a_guess;
      along_mm += size_along_mm(stand, way) + gap_mm;
    }
    return drawn;
  }

  const CountedStand& first_;
  const CountedStand& last_;
  std::string_view formation_;
  Vec2 step_mm_;
  double turn_deg_;
  Pose midway_;  ///< At the first guide, and facing midway between the two.
};

/// The stands that go on from a guide, edge to edge and nearest first. Nothing shows whether they are all
/// still there, and up to `maybe_gone` may not be.
std::vector<CountedStand> wing(const CountedStand& guide, std::span<const Stand> outer, Vec2 way,
                               std::string_view formation, int maybe_gone) {
  const bool is_open = is_open_order(formation);
  std::vector<CountedStand> drawn;
  double reach_mm = size_along_mm(guide.stand, way) / 2;
  for (const Stand& stand : outer) {
    const double size_mm = size_along_mm(stand, way);
    const double lever_mm = reach_mm + size_mm / 2;
    const Pose pose{guide.at.pose.to_table(way * lever_mm), guide.at.pose.heading_deg};
    const double swing_mm = radians(std::hypot(guide.at.sigma_deg, kDressingDeg)) * (lever_mm + size_mm / 2);
    const std::ptrdiff_t place = std::ssize(drawn) + 1;
    const auto beyond_the_sure = std::max<std::ptrdiff_t>(0, place + maybe_gone - std::ssize(outer));
    const double slide_mm = std::hypot(is_open ? lever_mm / 2 : kJointMm * static_cast<double>(place),
                                       size_mm * static_cast<double>(beyond_the_sure) / 2);
    drawn.push_back(guided_stand(stand, pose, guide, guide,
                                 std::hypot(swing_mm, is_open ? kScatter * lever_mm : 0),
                                 pose.to_table(way * slide_mm) - pose.position_mm));
    drawn.back().at.sigma_deg = std::hypot(guide.at.sigma_deg, kDressingDeg);
    drawn.back().is_a_guess = is_a_mass(formation);
    reach_mm += size_mm;
  }
  return drawn;
}

}  // namespace

Vec2 row_direction(const CountedStand& first, const CountedStand& last) {
  const Vec2 step = step_between_mm(first.at.pose, last.at.pose);
  const bool is_line = std::abs(step.x) / (first.stand.width_mm + last.stand.width_mm) >=
                       std::abs(step.y) / (first.stand.depth_mm + last.stand.depth_mm);
  return is_line ? Vec2{std::copysign(1.0, step.x), 0} : Vec2{0, std::copysign(1.0, step.y)};
}

std::vector<CountedStand> draw_up(std::span<const Stand> roll, std::span<const CountedStand> guides,
                                  std::string_view formation, double share_of_figures) {
  if (guides.empty()) return {};
  const auto place_of = [&](const CountedStand& guide) {
    return std::ranges::find(roll, guide.stand.marker, &Stand::marker);
  };
  const Vec2 way = guides.size() > 1       ? row_direction(guides.front(), guides.back())
                   : formation == "column" ? Vec2{0, -1}
                                           : Vec2{1, 0};
  // With no marker beyond them, only the figures that are left hint at how many stands are.
  const int maybe_gone = static_cast<int>(static_cast<double>(roll.size()) * (1 - share_of_figures) + 1e-9);

  const std::vector<Stand> before(std::make_reverse_iterator(place_of(guides.front())), roll.rend());
  std::vector<CountedStand> stands = wing(guides.front(), before, way * -1, formation, maybe_gone);
  std::ranges::reverse(stands);
  for (std::size_t i = 0; i < guides.size(); ++i) {
    stands.push_back(guides[i]);
    const auto next = place_of(guides[i]) + 1;
    const std::vector<CountedStand> drawn =
        i + 1 < guides.size()
            ? GuidedSpan(guides[i], guides[i + 1], formation).fill({next, place_of(guides[i + 1])})
            : wing(guides[i], {next, roll.end()}, way, formation, maybe_gone);
    stands.insert(stands.end(), drawn.begin(), drawn.end());
  }
  std::erase_if(stands, [](const CountedStand& each) { return each.is_drawn_up && each.stand.marker >= 0; });
  return stands;
}

}  // namespace vedette
