// ThreadSanitizer cannot see how OpenCV's thread pool hands work over, and would take every parallel loop for
// a race. A program that links this runs those loops on threads of its own, which it can follow.

#include <memory>
#include <thread>

#include <opencv2/core.hpp>
#include <opencv2/core/parallel/parallel_backend.hpp>

namespace {

thread_local int thread_number = 0;

class PlainThreads : public cv::parallel::ParallelForAPI {
 public:
  void parallel_for(int tasks, FN_parallel_for_body_cb_t body, void* data) override {
    const std::jthread other([=] {
      thread_number = 1;
      body(0, tasks / 2, data);
    });
    body(tasks / 2, tasks, data);
  }
  int getThreadNum() const override { return thread_number; }
  int getNumThreads() const override { return 2; }
  int setNumThreads(int /*count*/) override { return 2; }
  const char* getName() const override { return "plain threads"; }
};

const bool kIsInUse = [] {
  cv::parallel::setParallelForBackend(std::make_shared<PlainThreads>());
  return true;
}();

}  // namespace
