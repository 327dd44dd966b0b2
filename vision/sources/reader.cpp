#include "vision/sources/reader.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "model/error.h"

namespace vedette {
namespace {

/// Keeps a live reader going through unplugged cameras and dropped connections, and times its frames.
class PersistentReader : public Reader {
 public:
  PersistentReader(std::string name, std::unique_ptr<Reader> reader, ReaderOpener open, SourceOptions options)
      : name_(std::move(name)),
        reader_(std::move(reader)),
        open_(std::move(open)),
        options_(std::move(options)) {}

  bool read(Frame& frame) override {
    if (!first_frame_s_) {
      if (!reader_->read(frame)) return false;
      first_frame_s_ = steady_now_s();
    } else if (!read_or_reopen(frame)) {
      return false;
    } else {
      frame.time_s = seconds_since(*first_frame_s_);
    }
    return true;
  }
  bool is_live() const override { return true; }

 private:
  bool read_or_reopen(Frame& frame) {
    constexpr double kUnnoticedGapS = 1;
    constexpr int kChecksBetweenTries = 5;
    const double start_s = steady_now_s();
    bool has_warned = false;
    while (!try_to_read(frame)) {
      reader_.reset();  // A camera that is plugged in again gets its old name only if that is free.
      if (options_.should_stop()) return false;
      if (seconds_since(start_s) >= options_.patience_s) {
        options_.on_warning(fmt::format("{} has stopped sending pictures.", name_));
        return false;
      }
      if (seconds_since(start_s) > kUnnoticedGapS && !std::exchange(has_warned, true)) {
        options_.on_warning(
            fmt::format("{} has stopped sending pictures: check its cable or network. Still trying.", name_));
      }
      for (int check = 0; check < kChecksBetweenTries && !options_.should_stop(); ++check) {
        std::this_thread::sleep_for(kStopCheckInterval);
      }
    }
    if (has_warned) options_.on_warning(fmt::format("{} is sending pictures again.", name_));
    return true;
  }

  bool try_to_read(Frame& frame) {
    try {
      if (!reader_) reader_ = open_(options_);
      return reader_->read(frame);
    } catch (const std::exception&) {
      return false;  // Not back yet.
    }
  }

  std::string name_;
  std::unique_ptr<Reader> reader_;
  ReaderOpener open_;
  SourceOptions options_;
  std::optional<double> first_frame_s_;
};

class ReadAhead : public Source {
 public:
  ReadAhead(const std::string& name, const ReaderOpener& open, SourceOptions options)
      : options_(std::move(options)) {
    SourceOptions for_reader = options_;
    for_reader.should_stop = [this] { return should_stop(); };
    for_reader.on_warning = [this](const std::string& warning) {
      const std::scoped_lock lock(mutex_);
      if (said_since_frame_.insert(warning).second) warnings_.push_back(warning);
    };
    reader_ = open(for_reader);
    is_live_ = reader_->is_live();
    if (is_live_) reader_ = std::make_unique<PersistentReader>(name, std::move(reader_), open, for_reader);
    if (!read_one() && !should_stop()) {
      throw InputError(fmt::format("{} gives no pictures: check that it works in another program.", name));
    }
    thread_ = std::thread([this] { read_all(); });
  }

  ~ReadAhead() override {
    std::unique_lock lock(mutex_);
    is_closing_ = true;
    lock.unlock();
    changed_.notify_all();
    thread_.join();
  }

  std::optional<Frame> next() override {
    while (!should_stop()) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, kStopCheckInterval, [this] { return !ready_.empty() || has_ended_; });
      const std::vector<std::string> warnings = std::exchange(warnings_, {});
      std::optional<Frame> frame = take_ready();
      const bool has_ended = has_ended_;
      lock.unlock();

      for (const std::string& warning : warnings) {
        if (options_.on_warning) options_.on_warning(warning);
      }
      if (frame) return frame;
      if (has_ended && failure_) std::rethrow_exception(failure_);
      if (has_ended) break;
    }
    return std::nullopt;
  }

  bool is_live() const override { return is_live_; }

 private:
  static constexpr std::size_t kMostReady = 2;
  static constexpr std::size_t kMostBuffers = 8;

  bool should_stop() const { return is_closing_ || (options_.should_stop && options_.should_stop()); }

  std::optional<Frame> take_ready() {
    if (ready_.empty()) return std::nullopt;
    Frame frame = std::move(ready_.front());
    ready_.pop_front();
    frame.index = frames_given_++;
    changed_.notify_all();
    return frame;
  }

  /// A buffer that no frame refers to. If the consumer keeps them all, the oldest is given up to it.
  Frame& free_buffer() {
    for (Frame& buffer : buffers_) {
      if (buffer.grey.u != nullptr && std::atomic_ref(buffer.grey.u->refcount).load() != 1) continue;
      if (buffer.original.use_count() > 1) buffer.original.reset();
      return buffer;
    }
    if (buffers_.size() == kMostBuffers) buffers_.pop_front();
    return buffers_.emplace_back();
  }

  bool read_one() {
    Frame& buffer = free_buffer();
    Frame frame{.grey = buffer.grey, .original = std::move(buffer.original)};
    if (!reader_->read(frame)) return false;
    buffer = frame;

    const std::scoped_lock lock(mutex_);
    said_since_frame_.clear();
    if (is_live_) ready_.clear();
    ready_.push_back(std::move(frame));
    changed_.notify_all();
    return true;
  }

  void wait_for_room() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return ready_.size() < kMostReady || is_closing_; });
  }

  void read_all() {
    try {
      while (!should_stop() && read_one()) wait_for_room();
    } catch (...) {
      failure_ = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
    changed_.notify_all();
  }

  const SourceOptions options_;
  bool is_live_ = false;
  std::atomic<bool> is_closing_ = false;

  std::mutex mutex_;  // Guards this group.
  std::condition_variable changed_;
  std::deque<Frame> ready_;
  std::vector<std::string> warnings_;
  std::set<std::string> said_since_frame_;  // Each new try at a faulty source would say the same.
  int frames_given_ = 0;
  bool has_ended_ = false;

  std::exception_ptr failure_;  // These are the thread's until it has ended.
  std::deque<Frame> buffers_;
  std::unique_ptr<Reader> reader_;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<Source> read_ahead(const std::string& name, const ReaderOpener& open,
                                   const SourceOptions& options) {
  return std::make_unique<ReadAhead>(name, open, options);
}

}  // namespace vedette
