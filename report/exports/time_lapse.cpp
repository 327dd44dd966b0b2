#include <algorithm>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "model/error.h"
#include "report/atlas/atlas.h"
#include "report/exports/exports.h"
#include "report/exports/film_encoder.h"

namespace vedette {
namespace {

// In frames.
constexpr int kMoving = 16;
constexpr int kDwelling = 32;
constexpr int kFading = 6;

/// Paints maps over a ground that it has painted once.
class MapPainter {
 public:
  MapPainter(const Atlas& atlas, double scale)
      : atlas_(atlas),
        scale_(scale),
        size_(2 * cvFloor(atlas.sheet().size.x * scale / 2), 2 * cvFloor(atlas.sheet().size.y * scale / 2)),
        canvas_(Canvas::image(size_.width, size_.height)) {}

  void begin_turn(int number) {
    for (const Artwork& layer : {atlas_.ground(), atlas_.frame(), atlas_.title(number)})
      layer.paint(canvas_, scale_);
    backdrop_ = pixels().clone();
  }

  cv::Mat picture(const Artwork& art) {
    backdrop_.copyTo(pixels());
    canvas_.clip(rectangle(atlas_.sheet().corner * scale_, atlas_.sheet().extent * scale_));
    art.paint(canvas_, scale_);
    canvas_.unclip();
    cv::Mat colour;
    cv::cvtColor(pixels(), colour, cv::COLOR_BGRA2BGR);
    return colour;
  }

 private:
  cv::Mat pixels() { return {size_, CV_8UC4, canvas_.pixels().data()}; }

  const Atlas& atlas_;
  double scale_;
  cv::Size size_;
  Canvas canvas_;
  cv::Mat backdrop_;
};

/// The units on their way from where the last turn left them. Those that are lost go to where they fell.
Artwork part_way(const Story& story, const Atlas& atlas, const Turn& turn, double share) {
  Artwork art = atlas.place_names();
  for (const UnitShape& from : story.turns[turn.number - 1].end.units) {
    const UnitShape* to = &turn.end.units[from.unit];
    for (const March& march : turn.marches)
      to = turn.end.units[from.unit].empty() && march.to.unit == from.unit ? &march.to : to;
    if (!from.empty())
      art.add(atlas.unit(shape_between(from, to->empty() ? from : *to, share * share * (3 - 2 * share))));
  }
  return art;
}

std::string film_of_maps(const Story& story, bool as_gif, const Progress& progress) {
  const Account account = write_account(story);
  const Atlas atlas(story, account);
  MapPainter easel(atlas, as_gif ? 0.9 : 1.28);
  const int busiest =
      std::ranges::max_element(story.turns, {}, [](const Turn& turn) { return turn.events.size(); })->number;
  easel.begin_turn(busiest);
  FilmEncoder film(easel.picture(atlas.turn(busiest)), as_gif);
  const int step = as_gif ? 2 : 1;
  for (const Turn& turn : story.turns) {
    easel.begin_turn(turn.number);
    for (int frame = 0; turn.number > 0 && frame < kMoving; frame += step) {
      film.add(easel.picture(part_way(story, atlas, turn, 1.0 * frame / kMoving)), step);
    }
    film.add(easel.picture(atlas.turn(turn.number)),
             &turn == &story.turns.back() ? 2 * kDwelling : kDwelling);
    progress(turn.number + 1, static_cast<int>(story.turns.size()));
  }
  return film.finish();
}

std::string film_of_photographs(const Story& story, bool as_gif, const Progress& progress) {
  const SheetLayout sheet(story.scenario.game().table);
  const double scale = as_gif ? 0.8 : 1.32;
  const cv::Size size(2 * std::max(1, cvRound(sheet.extent.x * scale / 2)),
                      2 * std::max(1, cvRound(sheet.extent.y * scale / 2)));
  std::optional<FilmEncoder> film;
  cv::Mat last;
  for (const Turn& turn : story.turns) {
    progress(turn.number + 1, static_cast<int>(story.turns.size()));
    if (turn.photographs.empty() || !turn.photographs.back().overhead || turn.photographs.back().jpeg.empty())
      continue;
    const std::string& jpeg = turn.photographs.back().jpeg;
    cv::Mat picture = cv::imdecode(std::vector<uchar>(jpeg.begin(), jpeg.end()), cv::IMREAD_COLOR);
    if (picture.empty()) continue;
    cv::resize(picture, picture, size, 0, 0, cv::INTER_AREA);
    if (!film) film.emplace(picture, as_gif);
    for (int frame = 1; !as_gif && !last.empty() && frame < kFading; ++frame)
      film->add(last * (1 - 1.0 * frame / kFading) + picture * (1.0 * frame / kFading), 1);
    film->add(picture, FilmEncoder::kFramesPerSecond);
    last = picture;
  }
  if (!film)
    throw InputError(
        "The recording has no photographs of the table; leave out --photographs for a film of the map.");
  return film->finish();
}

}  // namespace

std::string time_lapse(const Story& story, const TimeLapseOptions& options, const Progress& progress) {
  return options.photographs ? film_of_photographs(story, options.as_gif, progress)
                             : film_of_maps(story, options.as_gif, progress);
}

}  // namespace vedette
