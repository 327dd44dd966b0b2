#include "calibration/ground/footing.h"

#include <algorithm>

#include "model/statistics.h"

namespace vedette {
namespace {

// Prior weights, against 1 for the cloth where nothing is drawn.
constexpr double kTypedTop = 0.3;
constexpr double kOtherTop = 0.35;
constexpr double kDrawnSlope = 0.35;
constexpr double kUndrawnSlope = 0.01;
constexpr double kUndrawnTop = 0.002;
constexpr double kUndrawnRoof = 0.0002;
constexpr double kNoHillWhereDrawn = 0.01;
constexpr double kPropped = 0.02;  // Of those that are level: propped on a die, or on a neighbour's base.
constexpr double kOtherPrinting = 0.002;  // Each way: a unit printed again, or typed a millimetre out.
constexpr double kMisled = 0.05;

constexpr double kFlatWithinMm = 0.3;
constexpr double kLevelSlope = 0.002;
constexpr double kAskewSlope = 0.06;

/// One way to explain a sighting.
struct Explanation {
  enum class Kind {
    kAsDrawn,
    kAsMeasured,
    kFilledIn,
    kAskew,
    kReprinted,
    kOtherHeight,
    kUndrawnLevel,
    kSlope,
    kInAir
  };
  Kind kind = Kind::kAsDrawn;
  double log_prior = 0;
  double log_own = 0;         ///< The likelihood of the stand's own evidence,
  double log_neighbours = 0;  ///< and how much likelier it makes the neighbours'.
  LieBelief ground;
  double chance = 0;

  bool is_expected() const { return kind == Kind::kAsDrawn || kind == Kind::kAsMeasured; }
  double log_weight() const { return log_prior + log_own + log_neighbours; }
};

class FootingJudge {
 public:
  FootingJudge(const SightedStand& stand, int unit, const GroundNearby& nearby)
      : stand_(stand),
        hills_(nearby.hills),
        neighbours_(nearby.neighbours),
        undrawn_(nearby.undrawn),
        measured_(nearby.measured),
        shared_mm_(stand.shared_sigma_mm()) {
    sample_ = {.marker = stand.stand().marker,
               .unit = unit,
               .at_mm = stand.centre_mm(0),
               .if_level = stand.evidence_near({})};
    sample_.hill = hills_.hill_at(sample_.at_mm);
  }

  StandFooting judge(const std::optional<LiftChances>& lifting) && {
    measured_ != nullptr ? explain_by_scan() : explain_by_drawing();
    explain_as_level(Explanation::Kind::kUndrawnLevel, kUndrawnTop + undrawn_.top,
                     {lie_of(28), lie_covariance(15, kLevelSlope)});
    explain_as_level(Explanation::Kind::kUndrawnLevel, kUndrawnRoof,
                     {lie_of(100), lie_covariance(70, kLevelSlope)});
    explain_as_slope();
    note_likelihood_alone();
    if (lifting) explain_as_lifted(*lifting);
    return verdict();
  }

 private:
  std::span<Explanation> explanations() { return std::span(list_).first(count_); }

  /// The list has room for a stand where several drawn hills meet. Beyond that the least likely gives way.
  void add(const Explanation& explanation) {
    (count_ < list_.size() ? list_[count_++]
                           : *std::ranges::min_element(list_, {}, &Explanation::log_weight)) = explanation;
  }

  /// Most stands are plainly as drawn, and then the neighbours need not be asked about anything else.
  bool is_hopeless(const Explanation& explanation) const {
    constexpr double kHopeless = -6;
    return std::ranges::any_of(std::span(list_).first(count_), [&](const Explanation& rival) {
      return rival.is_expected() && rival.log_neighbours >= 0 &&
             explanation.log_weight() < rival.log_weight() + kHopeless;
    });
  }

  /// The chance that a neighbour is on the same surface.
  double kinship(const GroundSample& other, Vec2 at_mm, int hill) const {
    constexpr double kOnOneHill = 0.7;
    const auto [most, reach_mm] = other.unit == sample_.unit ? std::pair{0.95, 200.0} : std::pair{0.8, 100.0};
    const double near = most * std::exp(-std::pow(distance(other.at_mm, at_mm) / reach_mm, 2) / 2);
    return hill != DrawnHills::kCloth && other.hill == hill ? std::max(near, kOnOneHill) : near;
  }

  /// Neighbours bear each other out as well as this stand, so what they may say for it is bounded.
  static void add_say(double kin, double log_ratio, Explanation& explanation) {
    constexpr double kMostFromOne = 2;
    constexpr double kMostFromAll = 8;
    const double say = std::log(kin * std::exp(std::min(log_ratio, kMostFromOne)) + 1 - kin);
    explanation.log_neighbours = std::clamp(explanation.log_neighbours + say, -kMostFromAll, kMostFromAll);
  }

  /// On level ground of one height, which the neighbours within the same outline probably share.
  Explanation level(Explanation::Kind kind, double prior, const LieBelief& belief, int hill) const {
    constexpr double kNoKin = 0.1;
    const Comparison own(belief, sample_.if_level);
    Explanation explanation{kind, std::log(prior), own.log_likelihood(), 0, own.updated(belief)};
    if (is_hopeless(explanation)) return explanation;
    const Vec2 at_mm = stand_.centre_mm(explanation.ground.mean[0]);
    for (const GroundSample* other : neighbours_) {
      const bool could_share =
          other->hill == hill && (kind != Explanation::Kind::kReprinted || other->unit == sample_.unit);
      const double kin = could_share ? kinship(*other, at_mm, hill) : 0;
      if (kin < kNoKin) continue;
      const Comparison theirs(explanation.ground, other->if_level);
      const double log_ratio = theirs.log_likelihood() - other->log_alone;
      add_say(kin, log_ratio, explanation);
      if (log_ratio > std::log((1 - kin) / kin)) explanation.ground = theirs.updated(explanation.ground);
    }
    return explanation;
  }

  void explain_as_level(Explanation::Kind kind, double prior, const LieBelief& belief) {
    const double z_mm = Comparison(belief, sample_.if_level).updated(belief).mean[0];
    Explanation explanation = level(kind, prior, belief, hills_.hill_at(stand_.centre_mm(z_mm)));
    explanation.ground.covariance(0, 0) += shared_mm_ * shared_mm_;
    if (explanation.ground.mean[0] > 0) add(explanation);
  }

  /// A marker of another size looks just as if it were higher or lower.
  void explain_as_reprinted(double prior, int hill, double z_mm) {
    constexpr double kResizing = 0.055;
    constexpr double kResizingSigma = 0.02;
    const double eye_mm = stand_.sighting().eye_mm.z;
    for (const double resizing : {-kResizing, kResizing}) {
      Explanation explanation = level(
          Explanation::Kind::kReprinted, prior,
          {lie_of(z_mm + resizing * eye_mm), lie_covariance(kResizingSigma * eye_mm, kLevelSlope)}, hill);
      explanation.ground = {lie_of(z_mm), lie_covariance(0.15 * z_mm + 1, kLevelSlope)};
      add(explanation);
    }
  }

  void explain_by_drawing() {
    constexpr double kOutlineSigmaMm = 4;
    constexpr double kFarthestMm = 40;
    for (int hill = DrawnHills::kCloth; hill < hills_.count(); ++hill) {
      const double off_mm = hills_.misplacement_mm(hill, stand_.centre_mm(hills_.height_mm(hill)));
      if (hill == DrawnHills::kCloth || off_mm <= kFarthestMm)
        explain_as_drawn(hill, 1 / (1 + std::pow(off_mm / kOutlineSigmaMm, 2)));
    }
  }

  /// A table is flatter than any scan of it, so where a scan finds about nothing, that is probably the cloth.
  void explain_by_scan() {
    constexpr double kMostSigmasOfCloth = 3.5;
    const MeasuredLie lie = measured_->lie_along(stand_.centre_mm(0), stand_.sighting().slant());
    // At a step a stand may overhang the top, but at the foot it needs room.
    const auto sigmas_from = [&](double z_mm) {
      constexpr double kBlurMm = 2;
      return (measured_->map().height_mm(stand_.centre_mm(z_mm)) - z_mm) / (lie.sigma_mm + kBlurMm);
    };
    const double cloth_sigmas =
        lie.is_edge ? sigmas_from(0) : lie.belief.mean[0] / std::sqrt(lie.belief.covariance(0, 0));
    const double on_cloth = std::exp(-cloth_sigmas * cloth_sigmas / 2);
    const bool may_be_cloth = std::abs(cloth_sigmas) < kMostSigmasOfCloth;
    if (may_be_cloth) explain_as_drawn(DrawnHills::kCloth, on_cloth);
    // Where many stands are not as the scan has them, its hills are in doubt.
    constexpr double kShareThatHalves = 0.03;
    explain_as_measured(lie, (1 - 0.8 * on_cloth) / (1 + (undrawn_.top + undrawn_.slope) / kShareThatHalves));
    if (lie.is_edge) {
      const cv::Matx33d doubt = lie_covariance(lie.sigma_mm + 1, kLevelSlope);
      const double room = 1 / (1 + std::pow(sigmas_from(lie.below_mm), 2));
      explain_as_level(Explanation::Kind::kOtherHeight, 1, {lie_of(lie.above_mm), doubt});
      explain_as_level(Explanation::Kind::kOtherHeight, kOtherTop * room, {lie_of(lie.below_mm), doubt});
    }
    if (may_be_cloth) return;
    Explanation gone = level(Explanation::Kind::kUndrawnLevel, kNoHillWhereDrawn + undrawn_.top,
                             {{}, lie_covariance(shared_mm_, kLevelSlope)}, DrawnHills::kCloth);
    gone.ground = {{}, lie_covariance(kFlatWithinMm, kLevelSlope)};
    add(gone);
  }

  /// With the error that the markers of this part of the table share.
  LieEvidence with_shared_error(LieEvidence evidence) const {
    evidence.noise += evidence.by_lie * lie_covariance(shared_mm_, 0) * evidence.by_lie.t();
    return evidence;
  }

  /// Where a scan is unsure, its error under a neighbour is much the same as here.
  LieBelief heard_from_neighbours(const MeasuredLie& lie) const {
    const HeightMap& map = measured_->map();
    const Vec2 at_mm = stand_.centre_mm(lie.belief.mean[0]);
    double weights = 1e-9;
    double pull = 0;
    for (const GroundSample* other : neighbours_) {
      if (!other->point) continue;
      const GroundPoint& point = *other->point;
      const double likeness = likeness_of_errors(at_mm, point.at_mm);
      const double weight = likeness / (point.sigma_mm * point.sigma_mm +
                                        (1 - likeness * likeness) * lie.sigma_mm * lie.sigma_mm);
      weights += weight * likeness;
      pull += weight * (point.z_mm - map.height_mm(point.at_mm));
    }
    const LieEvidence heard{cv::Matx33d::diag({1, 0, 0}), lie_of(lie.belief.mean[0] + pull / weights),
                            lie_covariance(std::sqrt(1 / weights + shared_mm_ * shared_mm_), 1)};
    return Comparison(lie.belief, heard).updated(lie.belief);
  }

  void explain_as_measured(const MeasuredLie& lie, double prior) {
    const bool is_filled_in = lie.sigma_mm > HeightMap::kUnsureMm;
    const LieBelief belief = is_filled_in ? heard_from_neighbours(lie) : lie.belief;
    const LieEvidence evidence = with_shared_error(stand_.evidence_from(slope_of(belief.mean), belief));
    const Comparison own(belief, evidence);
    const Comparison misled(belief, stand_.if_misled(evidence));
    const double log_misled = misled.log_likelihood() + std::log(kMisled);
    sample_.log_as_measured = log_sum(own.log_likelihood(), log_misled);
    Explanation explanation{lie.is_sure() ? Explanation::Kind::kAsMeasured : Explanation::Kind::kFilledIn,
                            std::log(prior), sample_.log_as_measured, 0,
                            (log_misled > own.log_likelihood() ? misled : own).updated(belief)};
    if (!lie.is_sure()) explanation.ground.mean[0] = std::max(0.0, explanation.ground.mean[0]);
    const Vec2 at_mm = stand_.centre_mm(explanation.ground.mean[0]);
    for (const GroundSample* other : neighbours_)
      add_say(kinship(*other, at_mm, DrawnHills::kCloth), other->log_as_measured - other->log_alone,
              explanation);
    add(explanation);

    const LieBelief askew{belief.mean, belief.covariance + lie_covariance(0, kAskewSlope)};
    const Comparison propped(askew, evidence);
    add({Explanation::Kind::kAskew, std::log(prior * kPropped), propped.log_likelihood(),
         explanation.log_neighbours, propped.updated(askew)});
    if (!is_filled_in || lie.is_edge) return;
    // The scan's height is left out of this, or it would be counted twice.
    LieBelief any_height = lie.belief;
    any_height.covariance(0, 0) = 1e6;
    const LieBelief told = Comparison(any_height, evidence).updated(any_height);
    sample_.point = {at_mm, told.mean[0], std::sqrt(told.covariance(0, 0))};
  }

  /// `inside` is from 0, if the stand is nowhere near the hill or the bare cloth, to 1.
  void explain_as_drawn(int hill, double inside) {
    const bool is_cloth = hill == DrawnHills::kCloth;
    const double z_mm = hills_.height_mm(hill);
    const double prior = is_cloth ? std::max(inside, kNoHillWhereDrawn) : kTypedTop * inside;

    const LieBelief drawn{lie_of(z_mm), lie_covariance(shared_mm_, kLevelSlope)};
    // The heights that the markers give are judged against the typed one, but do not replace it.
    Explanation explanation =
        level(Explanation::Kind::kAsDrawn, prior, drawn, is_cloth ? sample_.hill : hill);
    explanation.ground = {lie_of(z_mm), lie_covariance(kFlatWithinMm, kLevelSlope)};
    // Now and then a fit is misled, by a glint or a musket, far more than it knows.
    const double misled = Comparison(drawn, stand_.if_misled(sample_.if_level)).log_likelihood();
    explanation.log_own = log_sum(explanation.log_own, misled + std::log(kMisled));
    add(explanation);

    const LieBelief askew{lie_of(z_mm), lie_covariance(shared_mm_, kAskewSlope)};
    const Comparison own(askew, sample_.if_level);
    add({Explanation::Kind::kAskew,
         std::log(prior * kPropped),
         own.log_likelihood(),
         explanation.log_neighbours,
         {lie_of(z_mm, slope_of(own.updated(askew).mean)), lie_covariance(shared_mm_, kLevelSlope)}});
    if (!stand_.has_sure_size()) explain_as_reprinted(inside * kOtherPrinting, hill, z_mm);
    if (!is_cloth)
      explain_as_level(Explanation::Kind::kOtherHeight, kOtherTop * inside,
                       {lie_of(z_mm), lie_covariance(0.25 * z_mm + 2, kLevelSlope)});
  }

  void explain_as_slope() {
    constexpr double kSteepest = 0.9;
    constexpr double kSameSlope = 0.05;
    const LieBelief anywhere{lie_of(15), lie_covariance(20, 0.2)};
    double best = -std::numeric_limits<double>::infinity();
    std::optional<Vec2> first_slope;
    for (const Vec2 start : stand_.sighting().slopes()) {
      if (first_slope && length(start) > kSteepest) continue;
      LieEvidence evidence = stand_.evidence_from(start / std::max(1.0, length(start) / kSteepest), anywhere);
      const Lie lie = Comparison(anywhere, evidence).updated(anywhere).mean;
      if (first_slope && distance(*first_slope, slope_of(lie)) < kSameSlope) continue;
      first_slope = slope_of(lie);
      const Explanation explanation = slope(evidence, lie[0]);
      add(explanation);
      if (explanation.log_weight() <= best) continue;
      best = explanation.log_weight();
      sample_.if_leaning = evidence;
    }
  }

  /// On smooth ground, which goes on under the neighbours and meets the cloth. The `evidence` is taken again,
  /// near the slope that they expect.
  Explanation slope(LieEvidence& evidence, double near_z_mm) {
    constexpr double kMostSquaredSigmas = 16;
    constexpr double kMisledSquaredSigmas = 10;
    const Vec2 at_mm = stand_.centre_mm(near_z_mm);
    const Lie expected = hills_.rounded(at_mm);
    const bool is_drawn = expected[0] > 0;
    const double sigma_mm = is_drawn ? 16 : 24;
    const LieBelief prior = SmoothGround::prior(expected, sigma_mm);
    const Comparison own(prior, evidence);
    Explanation explanation{Explanation::Kind::kSlope,
                            std::log(is_drawn ? kDrawnSlope : kUndrawnSlope + undrawn_.slope),
                            own.log_likelihood(), 0, own.updated(prior)};
    if (is_hopeless(explanation)) return explanation;

    SmoothGround ground(sigma_mm);
    ground.add_point(at_mm, expected);
    for (const GroundSample* other : neighbours_) ground.add_point(other->at_mm, other->rounded);
    ground.take(0, own);
    // The cloth may hide the very foot of a hill.
    const LieEvidence on_cloth{cv::Matx33d::eye(), {}, lie_covariance(1.5, 0.025)};
    for (int i = 1; i <= std::ssize(neighbours_); ++i) {
      const GroundSample& other = *neighbours_[i - 1];
      const Comparison theirs(ground.at(i), other.if_leaning);
      add_say(kinship(other, at_mm, hills_.hill_at(at_mm)), theirs.log_likelihood() - other.log_alone,
              explanation);
      const Comparison known = other.is_on_cloth ? Comparison(ground.at(i), on_cloth) : theirs;
      if (known.squared_sigmas() < kMostSquaredSigmas) ground.take(i, known);
    }
    LieBelief by_others = without(ground.at(0), evidence);
    // That is the ground where the stand would be at `near_z_mm`. At another height it is farther along its
    // ray.
    const double along_ray =
        1 / std::max(1 + dot(slope_of(ground.at(0).mean), stand_.sighting().slant()), 0.5);
    const cv::Matx33d stretch = cv::Matx33d::diag({along_ray, 1, 1});
    by_others.mean[0] = near_z_mm + (by_others.mean[0] - near_z_mm) * along_ray;
    by_others.covariance = stretch * by_others.covariance * stretch;
    evidence = stand_.evidence_from(slope_of(ground.at(0).mean), by_others);
    const bool is_misled = Comparison(by_others, evidence).squared_sigmas() > kMisledSquaredSigmas;
    if (is_misled) evidence = stand_.if_misled(evidence);
    explanation.ground = Comparison(by_others, evidence).updated(by_others);
    explanation.ground.covariance(0, 0) += shared_mm_ * shared_mm_;
    explanation.ground.mean[0] = std::max(0.0, explanation.ground.mean[0]);
    return explanation;
  }

  /// Each kind of footing counts alike here, or else a neighbour on a rare kind would outvote everything.
  void note_likelihood_alone() {
    double sum = 0;
    const double most = std::ranges::max(explanations(), {}, &Explanation::log_own).log_own;
    for (const Explanation& explanation : explanations())
      sum += std::exp(explanation.log_own - most +
                      std::min(explanation.log_prior / 4 - std::log(2), explanation.log_prior + 3));
    sample_.log_alone = most + std::log(std::max(sum, 1e-300));
  }

  void explain_as_lifted(const LiftChances& lifting) {
    const Explanation& likeliest = *std::ranges::max_element(
        explanations(), {},
        [](const Explanation& explanation) { return explanation.log_prior + explanation.log_neighbours; });
    const double ground_mm = likeliest.kind == Explanation::Kind::kSlope ? hills_.rounded(sample_.at_mm)[0]
                                                                         : likeliest.ground.mean[0];
    const LieBelief in_hand{lie_of(ground_mm + lifting.height_mm), lie_covariance(lifting.sigma_mm, 0.08)};
    const Comparison own(in_hand, sample_.if_level);
    add({Explanation::Kind::kInAir, std::log(lifting.odds) + likeliest.log_prior, own.log_likelihood(),
         likeliest.log_neighbours, own.updated(in_hand)});
  }

  /// Sets each explanation's chance, in proportion to the exponential of `log_weight`.
  template <typename LogWeight>
  void share_out(const LogWeight& log_weight) {
    const double most = log_weight(std::ranges::max(explanations(), {}, log_weight));
    double sum = 0;
    for (Explanation& explanation : explanations())
      sum += explanation.chance = std::exp(log_weight(explanation) - most);
    for (Explanation& explanation : explanations()) explanation.chance /= sum;
  }

  /// The mean would put every stand a little off the cloth, and the likeliest alone would jump about. This
  /// keeps to what was drawn until something else is plainly likelier, and then goes over to that smoothly.
  Lie reported_lie() {
    constexpr double kSharpening = 4;
    share_out([](const Explanation& explanation) {
      const bool is_drawn = explanation.is_expected();
      const bool is_near_drawn = explanation.kind == Explanation::Kind::kAskew ||
                                 explanation.kind == Explanation::Kind::kOtherHeight;
      return kSharpening * (explanation.log_weight() + (is_drawn ? 0.4 : 0) - (is_near_drawn ? 1.1 : 0));
    });
    Lie lie;
    for (const Explanation& explanation : explanations()) {
      if (explanation.kind == Explanation::Kind::kAsDrawn && explanation.chance > 0.95)
        return explanation.ground.mean;
      lie += explanation.ground.mean * explanation.chance;
    }
    return lie;
  }

  StandFooting verdict() {
    constexpr double kSure = 0.9;
    // An explanation less likely than this would widen the sigma, and still not lie within four of them.
    constexpr double kCoveredByFourSigmas = 1.0 / 25;
    StandFooting footing{{reported_lie()}};
    share_out([](const Explanation& explanation) { return explanation.log_weight(); });
    for (const Explanation& explanation : explanations()) {
      const Lie off = explanation.ground.mean - footing.ground.mean;
      footing.ground.covariance += (explanation.ground.covariance + off * off.t()) * explanation.chance *
                                   std::min(1.0, explanation.chance / kCoveredByFourSigmas);
      if (explanation.is_expected()) footing.chance_as_drawn += explanation.chance;
      if (explanation.kind == Explanation::Kind::kAsMeasured ||
          explanation.kind == Explanation::Kind::kFilledIn)
        footing.chance_measured += explanation.chance;
      if (explanation.kind == Explanation::Kind::kOtherHeight) footing.chance_level += explanation.chance;
      if (explanation.kind == Explanation::Kind::kReprinted) footing.chance_reprinted += explanation.chance;
      if (explanation.kind == Explanation::Kind::kInAir) footing.chance_in_air += explanation.chance;
      if (explanation.kind == Explanation::Kind::kUndrawnLevel) sample_.undrawn.top += explanation.chance;
      if (explanation.kind == Explanation::Kind::kSlope) sample_.undrawn.slope += explanation.chance;
    }
    footing.chance_level += footing.chance_as_drawn;
    sample_.at_mm = stand_.centre_mm(footing.ground.mean[0]);
    sample_.hill = hills_.hill_at(sample_.at_mm);
    sample_.rounded = hills_.rounded(sample_.at_mm);
    sample_.is_on_cloth = footing.chance_as_drawn > kSure && footing.ground.mean[0] < 1;
    if (sample_.rounded[0] > 0) sample_.undrawn = {};
    if (sample_.undrawn.top + sample_.undrawn.slope + footing.chance_reprinted > 1 - kSure)
      sample_.point.reset();
    footing.sample = sample_;
    return footing;
  }

  const SightedStand& stand_;
  const DrawnHills& hills_;
  std::span<const GroundSample* const> neighbours_;
  UndrawnGround undrawn_;
  const MeasuredGround* measured_;
  double shared_mm_;
  GroundSample sample_;
  std::array<Explanation, 24> list_;
  std::size_t count_ = 0;
};

}  // namespace

StandFooting footing_of(const SightedStand& stand, int unit, const GroundNearby& nearby,
                        const std::optional<LiftChances>& lifting) {
  return FootingJudge(stand, unit, nearby).judge(lifting);
}

}  // namespace vedette
