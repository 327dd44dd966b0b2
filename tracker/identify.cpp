#include "tracker/identify.h"

#include <algorithm>

#include <fmt/format.h>

namespace vedette {
namespace {

// Natural logarithms of prior odds, against 0 for a missing stand with nothing else to say for it.
constexpr float kStray = -3.0;
constexpr float kUnlisted = -1.0;
constexpr float kForeignPattern = 2.0;
constexpr float kNearItsUnit = 2.5;
constexpr float kInLineWithItsUnit = 6.0;
constexpr float kWhereItWas = 7.0;
constexpr float kLeastLogOdds = 4.5;

constexpr float kInFullView = 2.6F;
constexpr double kSamePlaceMm = 8;

float log_sum(float a, float b) { return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b))); }

/// That a square is no marker at all, relative to its best hypothesis.
float log_clutter(const Reading& reading) {
  return log_sum(14 * (2.12 - reading.likeness()), reading.log_blank + 6);
}

/// What the stands of its own unit that are in sight say for a stand being at `pose`.
float log_company(const StandTrack& track, const Pose& pose, std::span<const StandTrack> tracks) {
  // A unit's tracks are next to each other.
  const StandTrack* first = &track;
  while (first != tracks.data() && (first - 1)->unit() == track.unit()) --first;
  const Vec2 forward = direction(pose.heading_deg);
  float best = 0;
  for (const StandTrack* mate = first; mate != tracks.data() + tracks.size() && mate->unit() == track.unit();
       ++mate) {
    if (mate->fit() == nullptr) continue;
    const Vec2 step_mm = mate->sighted_pose().position_mm - pose.position_mm;
    const double turned_deg = std::abs(turn_deg(pose.heading_deg, mate->sighted_pose().heading_deg));
    const double width_mm = (track.stand().width_mm + mate->stand().width_mm) / 2;
    const double depth_mm = (track.stand().depth_mm + mate->stand().depth_mm) / 2;
    const double aside_mm = std::abs(cross(forward, step_mm));
    const double ahead_mm = std::abs(dot(forward, step_mm));
    if (aside_mm < width_mm - kSamePlaceMm && ahead_mm < depth_mm - kSamePlaceMm) continue;  // On top of it.
    const auto in_step = [](double along_mm, double pitch_mm, double across_mm) {
      const double places = std::max(1.0, std::round(along_mm / (pitch_mm + 2)));
      return places <= 3 && std::abs(along_mm - places * (pitch_mm + 2)) < kSamePlaceMm &&
             across_mm < 5 + 3 * places;
    };
    if (turned_deg < 12 && (in_step(aside_mm, width_mm, ahead_mm) || in_step(ahead_mm, depth_mm, aside_mm))) {
      return kInLineWithItsUnit;
    }
    if (turned_deg < 35 && length(step_mm) < 3 * std::max(width_mm, depth_mm)) best = kNearItsUnit;
  }
  return best;
}

}  // namespace

Identifier::Identifier(std::span<const StandTrack> tracks, int dictionary_size)
    : track_of_marker_(dictionary_size, -1), warned_(dictionary_size, false) {
  for (std::size_t i = 0; i < tracks.size(); ++i)
    track_of_marker_[tracks[i].stand().marker] = static_cast<int>(i);
}

float Identifier::log_prior(const TableView& view, const Square& square, const Hypothesis& hypothesis,
                            std::span<const StandTrack> tracks) const {
  const int index = track_of_marker_[hypothesis.id];
  if (index < 0 || tracks[index].fit() != nullptr) return kStray;
  const StandTrack& track = tracks[index];
  const std::optional<Sighting> sighting =
      view.sight(track.stand(), square.reading.fit.turned(hypothesis.turns));
  if (!sighting) return kStray;
  const double size = sighting->scale / view.calibration.print_scale;
  const auto is_this = [&](const Double& known) {
    return known.marker == hypothesis.id &&
           distance(known.position_mm, square.candidate.pose.position_mm) < kSamePlaceMm;
  };
  if (size < 0.9 || size > 1.13 || std::any_of(doubles_.begin(), doubles_.end(), is_this)) return kStray;
  if (track.pose() && distance(track.pose()->pose.position_mm, sighting->pose.position_mm) < kSamePlaceMm &&
      std::abs(turn_deg(track.pose()->pose.heading_deg, sighting->pose.heading_deg)) < 15) {
    return kWhereItWas;
  }
  return log_company(track, sighting->pose, tracks);
}

std::optional<Identifier::Claim> Identifier::best_claim(const TableView& view, const Square& square,
                                                        std::span<const StandTrack> tracks) const {
  constexpr float kLeastLikelihood = -5;  // No prior outweighs pixels that plainly disagree.
  const Reading& reading = square.reading;
  float others = log_sum(log_sum(reading.log_unlisted + kUnlisted, reading.log_any_pattern + kForeignPattern),
                         log_clutter(reading));
  Claim claim;
  float best = -1e9F;
  for (const Hypothesis& hypothesis : reading.hypotheses()) {
    // Beyond this, no prior could make it matter.
    const float prior = hypothesis.log_likelihood < -20 ? 0 : log_prior(view, square, hypothesis, tracks);
    const float posterior = hypothesis.log_likelihood + prior;
    others = log_sum(others, std::min(best, posterior));
    if (posterior <= best) continue;
    best = posterior;
    claim = {.hypothesis = &hypothesis, .log_prior = prior};
  }
  claim.log_odds = best - others;
  if (claim.log_prior < 0 || claim.log_odds < kLeastLogOdds ||
      claim.hypothesis->log_likelihood < kLeastLikelihood) {
    return std::nullopt;
  }
  return claim;
}

int Identifier::grant_claims(const TableView& view, std::span<const Square> squares,
                             std::span<StandTrack> tracks) {
  claims_.clear();
  for (std::size_t i = 0; i < squares.size(); ++i) {
    std::optional<Claim> claim = given_[i] ? std::nullopt : best_claim(view, squares[i], tracks);
    if (!claim) continue;
    claim->square = static_cast<int>(i);
    claims_.push_back(*claim);
  }
  // Between two squares that claim one stand, the better placed wins, then the plainer by far; or else
  // neither.
  const auto standing = [&](const Claim& claim) {
    return claim.log_prior + 10 * std::min(squares[claim.square].reading.likeness(), kInFullView);
  };
  int granted = 0;
  for (const Claim& claim : claims_) {
    const auto contests = [&](const Claim& rival) {
      return &rival != &claim && rival.hypothesis->id == claim.hypothesis->id &&
             standing(rival) > standing(claim) - 2;
    };
    if (std::any_of(claims_.begin(), claims_.end(), contests)) continue;
    tracks[track_of_marker_[claim.hypothesis->id]].find_at(
        view, view.reader.fit_as(view.pyramid, squares[claim.square].reading, *claim.hypothesis, {}));
    given_[claim.square] = true;
    ++granted;
  }
  return granted;
}

void Identifier::note_doubles(std::span<const Square> squares, std::span<const StandTrack> tracks,
                              std::vector<std::string>& warnings) {
  const auto plain_marker = [&](std::size_t i) {
    const Reading& reading = squares[i].reading;
    const bool plain = reading.likeness() > kInFullView && reading.list[1].log_likelihood < -10 &&
                       reading.log_any_pattern < -8;
    return plain && !given_[i] && track_of_marker_[reading.list[0].id] >= 0 ? reading.list[0].id : -1;
  };
  for (std::size_t i = 0; i < squares.size(); ++i) {
    const int marker = plain_marker(i);
    if (marker < 0) continue;
    bool twice = tracks[track_of_marker_[marker]].fit() != nullptr;
    if (twice) {
      std::erase_if(doubles_, [&](const Double& known) { return known.marker == marker; });
      doubles_.push_back({marker, squares[i].candidate.pose.position_mm});
    }
    for (std::size_t j = 0; j < i; ++j) twice = twice || plain_marker(j) == marker;
    if (!twice || warned_[marker]) continue;
    warned_[marker] = true;
    warnings.push_back(
        fmt::format("Marker {} is on the table twice: take away the copy that is not on its stand.", marker));
  }
}

void Identifier::identify(const TableView& view, std::span<const Square> squares,
                          std::span<StandTrack> tracks, std::vector<std::string>& warnings) {
  given_.assign(squares.size(), false);
  // Each stand found narrows what the rest can be.
  while (grant_claims(view, squares, tracks) > 0) {
  }
  note_doubles(squares, tracks, warnings);
}

}  // namespace vedette
