#pragma once

#include <map>
#include <mutex>
#include <string>

namespace vedette {

/// Allows each caller a burst of requests, and then so many a second. Any thread may use it.
class RateLimit {
 public:
  RateLimit(double burst, double per_s) : burst_(burst), per_s_(per_s) {}

  bool allows(const std::string& caller, double now_s);

 private:
  double burst_;
  double per_s_;
  std::mutex mutex_;
  std::map<std::string, double> paid_off_s_;  ///< When each caller will have its whole burst again.
};

}  // namespace vedette
