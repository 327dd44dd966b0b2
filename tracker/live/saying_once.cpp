#include "tracker/live/saying_once.h"

#include <utility>

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {

std::string ProblemNarrator::line_for(const std::string& problem, double now_s) {
  // A problem may come and go from frame to frame, and its wording change as markers do.
  constexpr double kOverAfterS = 1;
  constexpr double kBetweenWordingsS = 5;
  if (problem.empty()) {
    if (!was_ever_well_) said_.clear();
    was_ever_well_ = true;
    if (said_.empty() || now_s < last_amiss_s_ + kOverAfterS) return "";
    said_.clear();
    return "The table is in view again.";
  }
  last_amiss_s_ = now_s;
  if (!said_.empty() && (said_.contains(problem) || now_s < said_s_ + kBetweenWordingsS)) return "";
  said_.insert(problem);
  said_s_ = now_s;
  return "Waiting: " + problem;
}

bool RepeatFilter::is_news(const std::string& subject, double now_s) {
  constexpr double kMemoryS = 60;
  std::erase_if(last_s_, [&](const auto& each) { return now_s > each.second + kMemoryS; });
  return last_s_.insert_or_assign(subject, now_s).second;
}

std::string KnockFilter::line_for(const std::string& knock, double now_s) {
  constexpr double kFirstWaitS = 2;
  constexpr double kCalmS = 900;
  constexpr int kFewestInARun = 3;
  if (!last_knock_s_ || now_s > *last_knock_s_ + kCalmS) *this = {};
  const bool is_first = !std::exchange(last_knock_s_, now_s);
  if (!is_first && now_s < quiet_until_s_) {
    ++untold_;
    return "";
  }
  wait_s_ = is_first ? kFirstWaitS : 4 * wait_s_;
  quiet_until_s_ = now_s + wait_s_;
  if (std::exchange(untold_, 0) + 1 < kFewestInARun) return knock;
  return "The camera or the table keeps moving, and is being followed: steady the camera's mount if you can.";
}

std::string failure_sentence(const std::exception& error, const std::string& doing) {
  const std::string cause = error.what();
  if (dynamic_cast<const InputError*>(&error) != nullptr) return error.what();
  return fmt::format("Vedette failed at {} ({}); if that goes on, start it again.", doing,
                     cause.substr(0, cause.find('\n')));
}

}  // namespace vedette
