#include "tracker/stage_pictures.h"

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "model/whole_file.h"

namespace vedette {
namespace {

const cv::Scalar kYellow(0, 220, 255);
const cv::Scalar kBlue(255, 200, 60);
const cv::Scalar kRed(80, 80, 255);

/// The frame, enlarged until a label fits beside a marker.
class Sheet {
 public:
  explicit Sheet(const TableView& view) : cells_(view.cells()) {
    const Plane& plane = view.pyramid.level(0);
    cv::Mat grey(plane.height, plane.width, CV_8U);
    for (int y = 0; y < plane.height; ++y) std::copy_n(plane.row(y), plane.width, grey.ptr(y));
    zoom_ = std::max(1, 3840 / plane.width);
    cv::resize(grey, grey, {}, zoom_, zoom_, cv::INTER_NEAREST);
    cv::cvtColor(grey, picture_, cv::COLOR_GRAY2BGR);
  }

  void box(const PixelBox& box) {
    cv::rectangle(picture_, point({1.0 * box.left, 1.0 * box.top}),
                  point({1.0 * box.right, 1.0 * box.bottom}), kYellow);
  }

  /// Outlines the black square, with a tick on its top edge.
  void square(const Warp& warp, const std::string& label, const cv::Scalar& colour) {
    const auto at = [&](double u, double v) {
      return point(warp.centre_px + (warp.across_px * u + warp.down_px * v) * (cells_ / 2.0));
    };
    cv::polylines(picture_,
                  std::vector{at(0, -1.6), at(0, -1), at(1, -1), at(1, 1), at(-1, 1), at(-1, -1), at(0, -1)},
                  false, colour, 1, cv::LINE_AA);
    const cv::Point corner = point(warp.centre_px + Vec2{-1, 1.4} * (warp.cell_px() * cells_));
    cv::putText(picture_, label, corner, cv::FONT_HERSHEY_SIMPLEX, 0.45, colour, 1, cv::LINE_AA);
  }

  void write(const std::filesystem::path& folder, int frame, std::string_view stage) const {
    std::vector<uchar> bytes;
    cv::imencode(".jpg", picture_, bytes);
    write_file(folder / fmt::format("{:05}-{}.jpg", frame, stage), std::string(bytes.begin(), bytes.end()));
  }

 private:
  cv::Point point(Vec2 pixel) const {
    return {cvRound((pixel.x + 0.5) * zoom_ - 0.5), cvRound((pixel.y + 0.5) * zoom_ - 0.5)};
  }

  int cells_;
  int zoom_;
  cv::Mat picture_;
};

}  // namespace

void write_stage_pictures(const std::filesystem::path& folder, int frame, const TableView& view,
                          const SquareSearch& search, std::span<const Square> squares,
                          std::span<const StandTrack> tracks) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(folder, reported_by_the_write);
  const Camera& camera = view.calibration.camera;

  Sheet tiles(view);
  for (const PixelBox& box : search.searched_boxes()) tiles.box(box);
  tiles.write(folder, frame, "1-tiles");

  Sheet candidates(view);
  for (const Candidate& candidate : search.candidates()) {
    candidates.square(warp_of(camera, candidate.pose, candidate.z_mm, candidate.size_mm / view.cells()),
                      fmt::format("{:.1f}", candidate.score), kYellow);
  }
  candidates.write(folder, frame, "2-candidates");

  Sheet read(view);
  for (const Square& square : squares) {
    const Reading& reading = square.reading;
    read.square(reading.fit.warp.turned(reading.list[0].turns),
                fmt::format("{} +{:.0f} {:.1f}", reading.list[0].id, -reading.list[1].log_likelihood,
                            square.likeness),
                kYellow);
  }
  read.write(folder, frame, "3-squares");

  Sheet stands(view);
  for (const StandTrack& track : tracks) {
    if (!track.pose()) continue;
    const StandState state = track.pose()->state;
    stands.square(track.last_fit()->warp, std::to_string(track.stand().marker),
                  state == StandState::kSeen   ? kBlue
                  : state == StandState::kHeld ? kYellow
                                               : kRed);
  }
  stands.write(folder, frame, "4-stands");
}

}  // namespace vedette
