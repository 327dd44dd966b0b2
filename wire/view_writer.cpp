#include "wire/view_writer.h"

#include <fmt/format.h>

#include "files/json_build.h"
#include "files/poses_json.h"
#include "wire/rules_json.h"

namespace vedette {

ViewWriter::ViewWriter(View view)
    : measured_(std::move(view)), json_(std::make_unique<Json>(json_with_room(32))) {
  write();
}

ViewWriter::~ViewWriter() = default;

bool ViewWriter::update(View view) {
  if (!measured_.update(std::move(view))) return false;
  write();
  return true;
}

void ViewWriter::write() {
  const View& view = measured_.view();
  json()["game"] = view.scenario.game().name;
  json()["version"] = view.version;
  json()["stands"] = stands_json(view.stands);
  write_pairs();
  json()["play"] = state_json(view.scenario, view.state);
  json()["settings"] =
      json_object("ranges", view.ranges, "units", view.scenario.shows_inches() ? "inches" : "centimetres",
                  "show_terrain", view.attention.terrain, "laying_out", view.attention.layout.has_value());
}

void ViewWriter::write_pairs() {
  const Measurer& measurer = measured_.measurer();
  auto before = std::exchange(written_, {});
  for (const Pair* pair : measured_.pairs()) {
    // The same answers may have another reason, such as another unit in the way.
    WrittenPair now{*pair, measurer.why(*pair)};
    const auto old = before.find({pair->from, pair->to});
    const bool is_same = old != before.end() && old->second.pair == now.pair && old->second.why == now.why;
    now.text = is_same ? std::move(old->second.text) : json_line(pair_json(measurer, *pair));
    written_.emplace_hint(written_.end(), std::pair(pair->from, pair->to), std::move(now));
  }
}

std::string ViewWriter::text() const {
  std::vector<std::string_view> pairs;
  pairs.reserve(written_.size());
  for (const auto& each : written_) pairs.emplace_back(each.second.text);
  return joined_objects(json_line(*json_), fmt::format(R"({{"pairs":[{}]}})", fmt::join(pairs, ",")));
}

}  // namespace vedette
