#include "report/atlas/map_scene.h"

#include <algorithm>
#include <map>
#include <set>

#include "report/atlas/sheet_layout.h"
#include "report/story/episode_fates.h"

namespace vedette {
namespace {

/// Follows a turn's charges, to know which retreat is of one that failed.
class ChargeWatch {
 public:
  bool is_thrown_back_by(const ToldEvent& event) {
    const std::size_t unit = *event.unit_index;
    if (event.kind == "melee") note_melee(event);
    if (event.kind != "move" || event.before.empty() || event.after.empty()) return false;
    const March march = march_of(event);
    if (march.is_retreat) return charging_.erase(unit) > 0;
    advanced_.insert(unit);
    if (march.is_charge) charging_.insert(unit);
    return false;
  }

 private:
  void note_melee(const ToldEvent& melee) {
    const std::size_t unit = *melee.unit_index;
    if (advanced_.contains(unit)) charging_.insert(unit);
    if (melee.word("result") == "won") charging_.erase(unit);
    if (melee.word("result") == "lost" && melee.target_index) charging_.erase(*melee.target_index);
  }

  std::set<std::size_t> advanced_;
  std::set<std::size_t> charging_;
};

std::optional<Tag> tag_earned(const Story& story, const Turn& turn, const ToldEvent& event) {
  const bool has_left = turn.end.state.units[*event.unit_index].status == UnitStatus::kExited;
  if (event.kind == "exit" || (event.kind == "set" && has_left)) return Tag::kLeft;
  if (is_rally(event)) return Tag::kRallied;
  const std::optional<Sequel> sequel = sequel_in(story, turn, event);
  if (sequel && is_final(sequel->fate)) return Tag::kLost;
  return sequel && sequel->fate == Fate::kRouted ? std::optional(Tag::kRouted) : std::nullopt;
}

/// A unit's advances that follow each other are one arrow, and so are its retreats.
void join_march(std::vector<March>& marches, March march) {
  const auto last = std::find_if(marches.rbegin(), marches.rend(),
                                 [&](const March& each) { return each.to.unit == march.to.unit; });
  if (last == marches.rend() || last->is_retreat != march.is_retreat)
    return marches.push_back(std::move(march));
  last->to = march.to;
  last->path_mm.insert(last->path_mm.end(), march.path_mm.begin() + 1, march.path_mm.end());
  last->distance_mm += march.distance_mm;
}

void add_to_caption(const Deed& deed, UnitCaption& caption) {
  const ToldEvent& event = *deed.event;
  caption.has_acted = true;
  if (event.kind == "casualty") {
    caption.lost += static_cast<int>(event.figure("lost"));
    caption.is_loss_guessed = caption.is_loss_guessed || is_guessed(event);
  }
  if (!deed.tag || (deed.tag == Tag::kThrownBack && caption.tag == Tag::kRouted)) return;
  caption.tag = deed.tag;
  caption.is_tag_guessed = is_guessed(event);
  if (deed.is_last() && caption.shape.empty()) caption.shape = deed.place();
}

void append_hull(const UnitShape& shape, std::vector<Vec2>& points_mm) {
  if (!shape.empty()) std::ranges::copy(shape.hull_mm(), std::back_inserter(points_mm));
}

/// Where the blows were struck, and where the units ended unless they ran far from there.
UprightBox window_of_fight(const Table& table, std::span<const Deed> deeds, std::span<const UnitShape> ends) {
  std::vector<Vec2> points_mm;
  for (const Deed& deed : deeds) {
    if (deed.is_fight()) append_hull(deed.event->target_shape, points_mm);
    if (deed.is_fight() || deed.is_last()) append_hull(deed.event->before, points_mm);
  }
  const double least_mm = std::max(table.width_mm, table.depth_mm) / 4;
  const UprightBox fought = window_round(points_mm, least_mm, table);
  const UprightBox near = UprightBox::around(std::array{fought.low, fought.high}, least_mm / 3);
  for (const UnitShape& shape : ends) {
    if (near.overlaps({shape.centre_mm, shape.centre_mm})) append_hull(shape, points_mm);
  }
  return window_round(points_mm, least_mm, table);
}

/// A unit that ran out of the window is named where it last stood within it.
void bring_into_window(const UprightBox& window_mm, std::span<const Deed> deeds, UnitCaption& caption) {
  const auto is_within = [&](const UnitShape& shape) {
    return !shape.empty() && window_mm.overlaps({shape.centre_mm, shape.centre_mm});
  };
  for (auto deed = deeds.rbegin(); deed != deeds.rend() && !is_within(caption.shape); ++deed) {
    if (deed->unit() == caption.shape.unit && is_within(deed->event->before))
      caption.shape = deed->event->before;
  }
}

}  // namespace

std::string_view tag_words(Tag tag) {
  constexpr std::array kWords{"rallied", "thrown back", "routed", "got away", "lost"};
  return kWords.at(static_cast<std::size_t>(tag));
}

bool Deed::is_fight() const {
  return (event->kind == "volley" || event->kind == "melee") && !event->before.empty() &&
         !event->target_shape.empty();
}

std::vector<Deed> deeds_of(const Story& story, const Turn& turn) {
  constexpr std::array<std::string_view, 7> kSeen{"move",    "volley", "melee",    "casualty",
                                                  "arrival", "reveal", "objective"};
  std::vector<Deed> deeds;
  ChargeWatch charges;
  std::map<std::size_t, Tag> tags;
  for (const ToldEvent& event : turn.events) {
    if (!event.unit_index || turn.number == 0) continue;
    Deed deed{&event, tag_earned(story, turn, event)};
    if (charges.is_thrown_back_by(event)) deed.tag = Tag::kThrownBack;
    // Every event of a command shows the same change in its unit.
    if (deed.tag && tags.contains(deed.unit()) && tags[deed.unit()] == *deed.tag) deed.tag.reset();
    if (deed.tag) tags[deed.unit()] = *deed.tag;
    if (deed.tag || std::ranges::count(kSeen, event.kind) > 0) deeds.push_back(deed);
  }
  return deeds;
}

std::vector<Vec2> MapScene::points_mm() const {
  std::vector<Vec2> points;
  for (const UnitCaption& caption : captions) append_hull(caption.shape, points);
  for (const March& march : marches) std::ranges::copy(march.path_mm, std::back_inserter(points));
  return points;
}

MapScene scene_of(std::span<const UnitShape> standing, std::span<const Deed> deeds) {
  MapScene scene{.deeds = {deeds.begin(), deeds.end()}};
  std::map<std::size_t, UnitCaption> captions;
  for (const UnitShape& shape : standing) {
    if (shape.empty()) continue;
    scene.standing.push_back(shape);
    captions[shape.unit].shape = shape;
  }
  for (const Deed& deed : deeds) {
    if (deed.is_move()) join_march(scene.marches, march_of(*deed.event));
    if (deed.is_fight()) captions[deed.event->target_shape.unit].has_acted = true;
    add_to_caption(deed, captions[deed.unit()]);
  }
  for (auto& entry : captions) {
    if (!entry.second.shape.empty()) scene.captions.push_back(std::move(entry.second));
  }
  std::ranges::stable_sort(scene.captions, {}, [](const UnitCaption& each) {
    return std::tuple(!each.tag, each.lost == 0, !each.has_acted);
  });
  return scene;
}

MapScene scene_of(const Story& story, int first_turn, int last_turn) {
  std::vector<Deed> deeds;
  for (int turn = first_turn; turn <= last_turn; ++turn)
    std::ranges::copy(deeds_of(story, story.turns[turn]), std::back_inserter(deeds));
  return scene_of(story.turns[last_turn].end.units, deeds);
}

CloseUp close_up_of(const Story& story, const MainFight& fight) {
  const Turn& turn = story.turns[fight.turn];
  const auto takes_part = [&](std::size_t unit) { return std::ranges::count(fight.units, unit) > 0; };
  std::vector<Deed> deeds = deeds_of(story, turn);
  std::erase_if(deeds, [&](const Deed& deed) {
    return !takes_part(deed.unit()) || (deed.is_fight() && !takes_part(deed.event->target_shape.unit));
  });
  std::vector<UnitShape> ends;
  ends.reserve(fight.units.size());
  for (const std::size_t unit : fight.units) ends.push_back(turn.end.units[unit]);
  CloseUp close_up{scene_of(turn.end.units, deeds),
                   window_of_fight(story.scenario.game().table, deeds, ends)};
  for (UnitCaption& caption : close_up.scene.captions) bring_into_window(close_up.window_mm, deeds, caption);
  return close_up;
}

}  // namespace vedette
