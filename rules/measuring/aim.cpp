#include "rules/measuring/aim.h"

namespace vedette {

Aim take_aim(const ShootingRules& rules, const Sight& sight, const Shooter& shooter, const Footprint& target,
             const Segment& path, bool is_any_in_arc) {
  // The very edge of a shadow is in it, so the line is drawn this far inside the light.
  constexpr double kInsideMm = 0.01;
  const Vec2 origin = shooter.measuring_point();
  MeasuredLine nearest = sight.line_to(nearest_part(target, origin).point);
  if (rules.is_edge_to_edge) nearest.ray = Ray(path);
  Aim aim(sight, nearest);
  if (rules.to_part_in_arc && !is_any_in_arc) return aim;
  if (!(rules.to_visible_part && aim.is_blocked) &&
      !(rules.to_part_in_arc && !is_in_arc(shooter.footprint(), shooter.profile.arc, nearest.ray.segment.to)))
    return aim;
  std::vector<Segment> parts =
      sight.trying_first(aim.suspects.sure).seen_parts(origin, {rules.to_part_in_arc, rules.to_visible_part});
  if (!parts.empty()) aim = Aim(sight, sight.line_to(nearest_of(parts, origin, kInsideMm).value()));
  aim.is_turned_aside = true;
  aim.parts = std::move(parts);
  return aim;
}

int bases_under(const Footprint& target, const Blast& blast) {
  return static_cast<int>(std::ranges::count_if(target.bases, [&](const Base& base) {
    return within(distance(blast.centre_mm, base.nearest(blast.centre_mm)), blast.radius_mm);
  }));
}

Blast place_template(const Sight& sight, const Shooter& shooter, const Footprint& target, Vec2 aim,
                     double radius_mm) {
  Blast best{nearest_part(target, aim).base->centre, radius_mm};
  int most = bases_under(target, best);
  const Vec2 origin = shooter.measuring_point();
  for (const Base& base : target.bases) {
    const Blast blast{base.centre, best.radius_mm};
    const Vec2 nearest = base.nearest(origin);
    const int under = bases_under(target, blast);
    if (under <= most || !within(shooter.range_mm(nearest), shooter.profile.longest_range_mm) ||
        !is_in_arc(shooter.footprint(), shooter.profile.arc, nearest) || sight.block({origin, nearest}))
      continue;
    best = blast;
    most = under;
  }
  return best;
}

}  // namespace vedette
