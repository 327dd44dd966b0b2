#include "tracker/identify.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/statistics.h"
#include "tracker/formation.h"

namespace vedette {
namespace {

// Natural logarithms of prior odds, against 0 for a missing stand with nothing else to say for it.
constexpr float kStray = -3.0;
constexpr float kUnlisted = -1.0;
constexpr float kForeignPattern = 2.0;
constexpr float kBlank = 6;
constexpr float kWhereItWas = 7.0;

constexpr float kLeastLogOdds = 4.5;
// No prior outweighs pixels that plainly disagree.
constexpr float kLeastLogLikelihood = -3;
constexpr float kInFullView = 2.6F;
constexpr double kSamePlaceMm = 8;

/// That a square is none of its listed hypotheses, relative to the best of them.
float log_something_else(const Square& square) {
  // Clutter and markers are about equally common at this likeness, and clutter falls off steeply above it.
  constexpr float kEvenLikeness = 2.0;
  constexpr float kSteepness = 14;
  const Reading& reading = square.reading;
  return log_sum(log_sum(reading.log_unlisted + kUnlisted, reading.log_any_pattern + kForeignPattern),
                 log_sum(kSteepness * (kEvenLikeness - square.likeness), reading.log_blank + kBlank));
}

/// What its own past, and the stands of its unit that are in sight, say for a stand being at `pose`.
float log_prior_of(const StandTrack& track, const Pose& pose, std::span<const StandTrack> tracks) {
  if (track.pose() && distance(track.pose_on_cloth().position_mm, pose.position_mm) < kSamePlaceMm &&
      std::abs(turn_deg(track.pose_on_cloth().heading_deg, pose.heading_deg)) < 15) {
    return kWhereItWas;
  }
  float best = 0;
  for (const StandTrack& mate : tracks) {
    if (mate.unit() != track.unit() || mate.fit() == nullptr) continue;
    best = std::max(best, log_in_formation(track.stand(), pose, mate.stand(), mate.pose_on_cloth()));
  }
  return best;
}

bool is_plain(const Square& square) {
  const Reading& reading = square.reading;
  constexpr float kPlainlyAMarker = 2.4F;
  return square.likeness > kPlainlyAMarker && reading.list[1].log_likelihood < -10 &&
         reading.log_any_pattern < -8;
}

Vec2 place_of(const TableView& view, const Square& square) {
  return view.calibration.camera.on_plane(square.reading.fit.warp.centre_px, 0).value_or(Vec2());
}

/// A marker seems larger on a hill or in the air. Until it has been seen, its size may have been typed
/// wrongly.
bool could_be_its_size(const StandTrack& track, const Sighting& sighting, const Square& square) {
  const double size = sighting.side_mm() / track.marker_mm();
  return !track.pose() && is_plain(square) ? size > 0.4 && size < 2.5 : size > 0.9 && size < 1.17;
}

/// Whether a square is, to a hair, where another stand's marker was, and may be that marker under a
/// projector's light or a hand's shadow.
bool may_be_another_stand(const StandTrack& track, const Square& square, std::span<const StandTrack> tracks) {
  constexpr double kSamePlaceCells = 0.7;
  const MarkerFit& fit = square.reading.fit;
  return std::ranges::any_of(tracks, [&](const StandTrack& other) {
    if (&other == &track || other.fit() != nullptr || !other.pose() ||
        other.pose()->state == StandState::kLost)
      return false;
    const MarkerFit& last = *other.last_fit();
    const bool is_as_clean = is_plain(square) && !fit.by_outline && fit.in_view > 0.8F;
    return length(last.warp.to_cells(fit.warp.centre_px - last.warp.centre_px)) < kSamePlaceCells &&
           !is_as_clean;
  });
}

/// Whether a stand that is not where it was could be this square instead.
bool could_have_come(const TableView& view, const StandTrack& track, const Square& square,
                     std::span<const StandTrack> tracks) {
  const Warp& warp = square.reading.fit.warp;
  const bool is_hidden = track.pose() && track.pose()->state != StandState::kLost && !view.is_photograph;
  // What was lying there while the stand was still in sight is a copy.
  const bool was_there_before =
      is_hidden && view.changes.last_change(box_about(warp.centre_px, view.cells() * warp.cell_px() / 2)) <
                       track.seen_frame();
  return !was_there_before && !may_be_another_stand(track, square, tracks);
}

/// Whether it is the only stand of its unit.
bool is_alone(const StandTrack& track, std::span<const StandTrack> tracks) {
  return std::ranges::count(tracks, track.unit(), &StandTrack::unit) == 1;
}

}  // namespace

Identifier::Identifier(std::span<const StandTrack> tracks, int dictionary_size)
    : track_of_marker_(dictionary_size, -1), warned_(dictionary_size, false) {
  for (std::size_t i = 0; i < tracks.size(); ++i)
    track_of_marker_[tracks[i].stand().marker] = static_cast<int>(i);
}

bool Identifier::is_known_double(int marker, Vec2 position_mm) const {
  return std::any_of(doubles_.begin(), doubles_.end(), [&](const Double& known) {
    return known.marker == marker && distance(known.position_mm, position_mm) < kSamePlaceMm;
  });
}

void Identifier::forget_double(int marker) {
  std::erase_if(doubles_, [&](const Double& known) { return known.marker == marker; });
}

void Identifier::list_claims(const TableView& view, std::span<const Square> squares,
                             std::span<StandTrack> tracks) {
  constexpr float kHopeless = -15;
  claims_.clear();
  for (int i = 0; i < static_cast<int>(squares.size()); ++i) {
    if (given_[i]) continue;
    for (const Hypothesis& hypothesis : squares[i].reading.hypotheses()) {
      const int index = track_of_marker_[hypothesis.id];
      if (index < 0 || tracks[index].fit() != nullptr || hypothesis.log_likelihood < kHopeless) continue;
      StandTrack& track = tracks[index];
      const std::optional<Sighting> sighting = view.sight(squares[i].reading.fit.turned(hypothesis.turns));
      if (!sighting || !could_be_its_size(track, *sighting, squares[i])) continue;
      const Pose pose = sighting->pose_on_cloth(track.stand());
      const float log_prior = log_prior_of(track, pose, tracks);
      if (log_prior < kWhereItWas && !could_have_come(view, track, squares[i], tracks)) continue;
      // The players may have taken away the copy that was being followed, and then the other is the stand.
      const bool may_succeed = track.is_long_gone(view.time_s) && (log_prior > 0 || is_alone(track, tracks));
      if (!may_succeed && is_known_double(hypothesis.id, sighting->centre_mm)) continue;
      claims_.push_back({i, &hypothesis, &track, pose, log_prior});
    }
  }
}

void Identifier::weigh_claims(std::span<const Square> squares) {
  for (auto first = claims_.begin(); first != claims_.end();) {
    const Square& square = squares[first->square];
    const auto end =
        std::find_if(first, claims_.end(), [&](const Claim& claim) { return claim.square != first->square; });
    for (auto claim = first; claim != end; ++claim) {
      float others = log_something_else(square);
      for (const Hypothesis& hypothesis : square.reading.hypotheses()) {
        const auto rival =
            std::find_if(first, end, [&](const Claim& other) { return other.hypothesis == &hypothesis; });
        if (rival != claim)
          others = log_sum(others, hypothesis.log_likelihood + (rival == end ? kStray : rival->log_prior));
      }
      claim->log_odds = claim->hypothesis->log_likelihood + claim->log_prior - others;
    }
    first = end;
  }
}

void Identifier::lend_support() {
  for (Claim& claim : claims_) claim.chance = 1 / (1 + std::exp(-claim.log_odds));
  for (Claim& claim : claims_) {
    float support = 1;
    for (const Claim& mate : claims_) {
      if (mate.track->unit() != claim.track->unit() || mate.track == claim.track ||
          mate.square == claim.square)
        continue;
      support += mate.chance * std::expm1(log_in_formation(claim.track->stand(), claim.pose,
                                                           mate.track->stand(), mate.pose));
    }
    claim.log_prior = std::max(claim.log_prior, std::log(support));
  }
}

int Identifier::grant_claims(const TableView& view, std::span<const Square> squares) {
  std::erase_if(claims_, [](const Claim& claim) {
    return claim.log_odds < kLeastLogOdds || claim.hypothesis->log_likelihood < kLeastLogLikelihood;
  });
  // Between two squares that claim one stand, the better placed or the plainer by far wins; or else neither.
  const auto standing = [&](const Claim& claim) {
    return claim.log_prior + 10 * std::min(squares[claim.square].likeness, kInFullView);
  };
  int granted = 0;
  for (const Claim& claim : claims_) {
    const auto contests = [&](const Claim& rival) {
      return &rival != &claim && rival.track == claim.track && standing(rival) > standing(claim) - 2;
    };
    if (std::any_of(claims_.begin(), claims_.end(), contests)) continue;
    claim.track->find_at(view,
                         view.reader.fit_as(view.pyramid, squares[claim.square].reading, *claim.hypothesis));
    given_[claim.square] = true;
    if (is_known_double(claim.hypothesis->id, place_of(view, squares[claim.square])))
      forget_double(claim.hypothesis->id);
    ++granted;
  }
  return granted;
}

void Identifier::note_doubles(const TableView& view, std::span<const Square> squares,
                              std::span<const StandTrack> tracks, std::vector<Warning>& warnings) {
  const auto plain_marker = [&](std::size_t i) {
    const int id = squares[i].reading.list[0].id;
    return is_plain(squares[i]) && !given_[i] && track_of_marker_[id] >= 0 ? id : -1;
  };
  for (std::size_t i = 0; i < squares.size(); ++i) {
    const int marker = plain_marker(i);
    if (marker < 0) continue;
    bool twice = tracks[track_of_marker_[marker]].fit() != nullptr;
    if (twice) {
      forget_double(marker);
      doubles_.push_back({marker, place_of(view, squares[i])});
    }
    for (std::size_t j = 0; j < i; ++j) twice = twice || plain_marker(j) == marker;
    if (!twice || warned_[marker]) continue;
    warned_[marker] = true;
    warnings.push_back(
        {fmt::format("Marker {} is on the table twice: take away the copy that is not on its stand.", marker),
         {marker}});
  }
}

void Identifier::note_sheets(const TableView& view, std::span<const Square> squares,
                             std::span<const StandTrack> tracks) {
  sheet_finder_.clear();
  for (const Square& square : squares) {
    const Hypothesis& best = square.reading.list[0];
    if (track_of_marker_[best.id] < 0 || !is_plain(square)) continue;
    if (const std::optional<Sighting> sighting = view.sight(square.reading.fit.turned(best.turns)))
      sheet_finder_.add(tracks[track_of_marker_[best.id]], *sighting);
  }
  for (const SheetFinder::Marker& marker : sheet_finder_.on_sheets()) {
    forget_double(marker.track->stand().marker);
    doubles_.push_back({marker.track->stand().marker, marker.at_mm});
  }
}

void Identifier::identify(const TableView& view, std::span<const Square> squares,
                          std::span<StandTrack> tracks, std::vector<Warning>& warnings) {
  given_.assign(squares.size(), false);
  note_sheets(view, squares, tracks);
  // Each stand found narrows what the rest can be.
  do {
    list_claims(view, squares, tracks);
    weigh_claims(squares);
    lend_support();
    weigh_claims(squares);
  } while (grant_claims(view, squares) > 0);
  note_doubles(view, squares, tracks, warnings);
}

}  // namespace vedette
