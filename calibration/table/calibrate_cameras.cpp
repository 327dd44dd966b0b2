#include "calibration/table/calibrate_cameras.h"

namespace vedette {

std::vector<TableSummary> calibrate_cameras(std::span<const cv::Mat> greys, Game game,
                                            const Dictionary& dictionary,
                                            std::span<const TableOptions> options) {
  std::vector<TableSummary> summaries(greys.size());
  std::optional<double> surveyed;
  if (greys.size() > 1 && needs_survey(game.table)) {
    surveyed = survey_scale_sigma(game.table);
    std::vector<MarkerMap> maps;
    for (std::size_t i = 0; i < greys.size(); ++i) {
      MarkerSurvey survey = survey_markers(greys[i], game, dictionary, options[i]);
      summaries[i].problem = survey.problem;
      if (survey.map.empty()) return summaries;
      maps.push_back(std::move(survey.map));
    }
    const JoinedMaps joined = join_maps(maps, game.table);
    if (joined.markers.empty()) return {greys.size(), {.problem = joined.problem}};
    game.table = with_surveyed(game.table, joined.markers);
  }
  for (std::size_t i = 0; i < greys.size(); ++i) {
    summaries[i] =
        calibrate_table(greys[i], game, dictionary, {options[i].lens, options[i].camera_height_mm, surveyed});
  }
  return summaries;
}

}  // namespace vedette
