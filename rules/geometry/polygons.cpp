#include "rules/geometry/polygons.h"

// Boost 1.74's own headers include ones that it has deprecated.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/convex_hull.hpp>
#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/multi_point.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/geometries/ring.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

BOOST_GEOMETRY_REGISTER_POINT_2D(vedette::Vec2, double, boost::geometry::cs::cartesian, x, y)

namespace vedette {
namespace {

namespace bg = boost::geometry;
using Ring = bg::model::ring<Vec2, /*ClockWise=*/false, /*Closed=*/false>;
using Box = bg::model::box<Vec2>;
using Entry = std::pair<Box, std::size_t>;

Box box_round(const Circle& circle) {
  const Vec2 reach{circle.radius, circle.radius};
  return {circle.centre - reach, circle.centre + reach};
}

}  // namespace

std::vector<Vec2> convex_hull(std::span<const Vec2> points) {
  // The corners of stands in line differ by rounding errors, which Boost's sort and its side test judge by
  // different tolerances. On a grid far finer than kOnLimitMm they are either equal or clearly apart.
  constexpr double kStepsPerMm = 1 << 26;
  bg::model::multi_point<Vec2> snapped;
  snapped.reserve(points.size());
  for (const Vec2 point : points) {
    snapped.push_back(Vec2{std::round(point.x * kStepsPerMm), std::round(point.y * kStepsPerMm)} /
                      kStepsPerMm);
  }
  Ring hull;
  bg::convex_hull(snapped, hull);
  if (hull.size() > 1 && hull.front() == hull.back()) hull.pop_back();
  return {hull.begin(), hull.end()};
}

struct NearbyIndex::Tree {
  bg::index::rtree<Entry, bg::index::linear<16>> entries;
};

NearbyIndex::NearbyIndex() : tree_(std::make_unique<Tree>()) {}
NearbyIndex::~NearbyIndex() = default;
NearbyIndex::NearbyIndex(NearbyIndex&& other) noexcept = default;
NearbyIndex& NearbyIndex::operator=(NearbyIndex&& other) noexcept = default;

void NearbyIndex::insert(std::size_t id, const Circle& bounds) {
  tree_->entries.insert({box_round(bounds), id});
}

void NearbyIndex::remove(std::size_t id, const Circle& bounds) {
  tree_->entries.remove(Entry{box_round(bounds), id});
}

std::vector<std::size_t> NearbyIndex::near(const Circle& circle) const {
  std::vector<Entry> found;
  found.reserve(64);
  tree_->entries.query(bg::index::intersects(box_round(circle)), std::back_inserter(found));
  std::vector<std::size_t> ids;
  ids.reserve(found.size());
  for (const Entry& entry : found) ids.push_back(entry.second);
  std::sort(ids.begin(), ids.end());
  return ids;
}

}  // namespace vedette
