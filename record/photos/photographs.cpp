#include "record/photos/photographs.h"

#include <algorithm>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

extern "C" {
#include <libavutil/base64.h>
}

#include "model/error.h"
#include "model/json_text.h"
#include "record/storage/entries.h"
#include "record/storage/wall_clock.h"

namespace vedette {

std::string jpeg_of(const cv::Mat& picture, int longest_px) {
  cv::Mat shrunk = picture;
  const double scale = 1.0 * longest_px / std::max(picture.cols, picture.rows);
  if (scale < 1) {
    cv::resize(picture, shrunk,
               {std::max(1, cvRound(picture.cols * scale)), std::max(1, cvRound(picture.rows * scale))}, 0, 0,
               cv::INTER_AREA);
  }
  std::vector<uchar> bytes;
  cv::imencode(".jpg", shrunk, bytes, {cv::IMWRITE_JPEG_QUALITY, 80, cv::IMWRITE_JPEG_OPTIMIZE, 1});
  return {bytes.begin(), bytes.end()};
}

Entry photograph_entry(RecordedPhotograph photograph, double time_s) {
  JsonObject json;
  json.boolean("overhead", photograph.overhead);
  if (photograph.turn) json.json("turn", std::to_string(*photograph.turn));
  if (photograph.taken_utc_s != 0) json.text("taken_at", utc_text(photograph.taken_utc_s));
  if (!photograph.caption.empty()) json.text("caption", photograph.caption);
  if (!photograph.request.empty()) json.text("request", photograph.request);
  return {.kind = EntryKind::kPhotograph,
          .time_s = time_s,
          .json = json.dump(),
          .jpeg = std::move(photograph.jpeg)};
}

std::vector<RecordedPhotograph> photographs_of(std::span<const Entry> entries) {
  std::vector<RecordedPhotograph> photographs;
  for (const Entry& entry : entries) {
    if (entry.kind != EntryKind::kPhotograph) continue;
    const JsonNode node = parse_entry(entry);
    const JsonNode* turn = node.find("turn");
    photographs.push_back(
        {.overhead = node.boolean_or("overhead", false),
         .turn = turn != nullptr ? std::optional(turn->integer(0, 1'000'000)) : std::nullopt,
         .taken_utc_s = read_utc_s(node.text_or("taken_at", entry.written_at)),
         .caption = node.text_or("caption", ""),
         .request = node.text_or("request", ""),
         .jpeg = entry.jpeg,
         .number = static_cast<int>(photographs.size()) + 1});
  }
  return photographs;
}

double clock_error_s(std::span<const double> taken_s, double start_s, double end_s) {
  constexpr double kMarginS = 900;  // Photographs are taken just before the game, and just after.
  constexpr double kStepS = 1800;
  constexpr int kMostSteps = 52;
  const auto fitting = [&](double error_s) {
    return std::ranges::count_if(taken_s, [&](double each_s) {
      return each_s - error_s >= start_s - kMarginS && each_s - error_s <= end_s + kMarginS;
    });
  };
  if (taken_s.empty() || 5 * fitting(0) >= 4 * std::ssize(taken_s)) return 0;
  double best_s = 0;
  // Whole hours are tried first, since few zones are on the half hour.
  for (const int first : {2, 1}) {
    for (int steps = first; steps <= kMostSteps; steps += 2) {
      for (const double error_s : {steps * kStepS, -steps * kStepS}) {
        if (fitting(error_s) > fitting(best_s)) best_s = error_s;
      }
    }
  }
  return fitting(best_s) > 0 ? best_s : *std::ranges::min_element(taken_s) - start_s;
}

std::string from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  const int size = av_base64_decode(reinterpret_cast<std::uint8_t*>(bytes.data()), text.c_str(),
                                    static_cast<int>(bytes.size()));
  if (size < 0)
    throw InputError("The photograph is not in base 64; encode the file's bytes, with no line breaks.");
  bytes.resize(size);
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string text(AV_BASE64_SIZE(bytes.size()), '\0');
  av_base64_encode(text.data(), static_cast<int>(text.size()),
                   reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
  text.pop_back();
  return text;
}

}  // namespace vedette
