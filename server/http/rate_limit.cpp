#include "server/http/rate_limit.h"

namespace vedette {

bool RateLimit::allows(const std::string& caller, double now_s) {
  const std::lock_guard lock(mutex_);
  std::erase_if(paid_off_s_, [&](const auto& entry) { return entry.second <= now_s; });
  double& paid_off_s = paid_off_s_.try_emplace(caller, now_s).first->second;
  if ((paid_off_s - now_s) * per_s_ > burst_ - 0.5) return false;
  paid_off_s += 1 / per_s_;
  return true;
}

}  // namespace vedette
