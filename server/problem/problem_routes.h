#pragma once

#include <memory>
#include <mutex>

#include "server/http/rate_limit.h"
#include "server/http/route.h"
#include "server/problem/recent_moments.h"

namespace vedette {

class ProblemDraft;

/// The routes that take the pages' errors for the log, and that make a report of a problem.
class ProblemRoutes {
 public:
  ProblemRoutes(RunLog& log, const RecentMoments& moments) : log_(log), moments_(moments) {}

  Routes routes();

 private:
  WebReply log_error(const WebRequest& request);
  WebReply begin();
  WebReply part(const WebRequest& request) const;
  WebReply file(const WebRequest& request) const;
  /// Throws InputError unless the request names the latest.
  std::shared_ptr<const ProblemDraft> draft_of(const WebRequest& request) const;

  RunLog& log_;
  const RecentMoments& moments_;
  RateLimit errors_{20, 0.2};
  mutable std::mutex mutex_;  ///< Guards the next two, and is held while a draft is made.
  std::shared_ptr<const ProblemDraft> draft_;
  std::string draft_id_;
};

}  // namespace vedette
