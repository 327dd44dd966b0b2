#include "report/photos/lit_table.h"

#include <opencv2/imgproc.hpp>

#include "model/outlines.h"
#include "overlay/paint/picture.h"

namespace vedette {

cv::Mat lit_table(const cv::Mat& picture, const Camera& camera, const Drawing& drawing) {
  constexpr double kBorderMm = 40;
  Canvas canvas = Canvas::image(picture.cols, picture.rows);
  draw_picture(canvas, [&](Vec3 point_mm) { return camera.project(point_mm); }, drawing, {.upright = true});
  cv::Mat lit;
  cv::cvtColor(cv::Mat(picture.size(), CV_8UC4, canvas.pixels().data()), lit, cv::COLOR_BGRA2BGR);
  cv::addWeighted(picture, 0.7, lit, 0.85, 0, lit);
  cv::Rect table;
  for (const Vec2 corner : grown(rectangle({}, drawing.table_mm), kBorderMm)) {
    const Vec2 pixel = camera.project(at_height(corner, 0));
    table |= cv::Rect(cvRound(pixel.x), cvRound(pixel.y), 1, 1);
  }
  return lit(table & cv::Rect({}, lit.size()));
}

}  // namespace vedette
