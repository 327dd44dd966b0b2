#include "wire/broadcast.h"

#include "files/json_build.h"
#include "wire/socket.h"

namespace vedette {
namespace {

/// Messages queued for a subscriber that is not reading: some seconds of play.
constexpr int kQueuedMessages = 200;
/// A subscriber sends nothing but the names of topics.
constexpr std::int64_t kLargestSubscriptionBytes = 4096;

}  // namespace

Publisher::Publisher(const std::string& endpoint, Teller tell)
    : tell_(tell ? std::move(tell) : [](const std::string&) {}),
      socket_(std::make_unique<Socket>(zmq::socket_type::pub)) {
  socket_->set(zmq::sockopt::sndhwm, kQueuedMessages);
  socket_->set(zmq::sockopt::maxmsgsize, kLargestSubscriptionBytes);
  socket_->set(zmq::sockopt::xpub_nodrop, true);
  socket_->watch_peers();
  endpoint_ = socket_->bind(endpoint, "--publish");
}

Publisher::~Publisher() = default;

void Publisher::publish_pattern(const Json& object) { publish("pattern", kPatternFormat, object); }

void Publisher::publish(std::string_view topic, std::string_view format, const Json& object,
                        std::string_view written) {
  tell_of_comings_and_goings();
  Json headed = json_object("format", format, "seq", ++seq_);
  headed.update(object);
  const std::string message = joined_objects(json_line(headed), written);
  if (socket_->send({topic, message})) return;
  // A subscriber's queue has just filled. Once it has missed a message it holds up no more, until it reads.
  socket_->set(zmq::sockopt::xpub_nodrop, false);
  socket_->send({topic, message});
  socket_->set(zmq::sockopt::xpub_nodrop, true);
  if (told_slow_at_seq_ > 0 && seq_ - told_slow_at_seq_ < 10 * std::int64_t{kQueuedMessages}) return;
  told_slow_at_seq_ = seq_;
  tell_(
      "A screen reads too slowly, and misses messages until it catches up; check its computer and network.");
}

void Publisher::tell_of_comings_and_goings() {
  for (const Socket::PeerNews news : socket_->peer_news()) {
    if (news == Socket::PeerNews::kLeft) {
      ++gone_;
      tell_("A screen has disconnected; play goes on, and it catches up when it comes back.");
    } else if (gone_ > 0) {
      --gone_;
      tell_("A screen has connected again.");
    }
  }
}

StateSubscriber::StateSubscriber(const std::string& endpoint)
    : socket_(std::make_unique<Socket>(zmq::socket_type::sub)) {
  socket_->set(zmq::sockopt::linger, 0);
  socket_->set(zmq::sockopt::rcvhwm, kQueuedMessages);
  socket_->set(zmq::sockopt::subscribe, "state");
  socket_->set(zmq::sockopt::subscribe, "pattern");
  // A laptop that sleeps or loses power closes no connection; without pings we would never dial again.
  socket_->set(zmq::sockopt::heartbeat_ivl, 2000);
  socket_->set(zmq::sockopt::heartbeat_timeout, 10000);
  socket_->connect(endpoint);
}

StateSubscriber::~StateSubscriber() = default;

std::optional<std::string> StateSubscriber::newest(double wait_s) {
  std::optional<std::string> state;
  // A publisher that is quicker than this loop must not keep the window from its keys.
  for (int count = 0; count < 5 * kQueuedMessages; ++count) {
    std::vector<std::string> frames = socket_->receive(count == 0 ? wait_s : 0);
    if (frames.empty()) break;
    if (frames.size() == 2 && frames[0] == "state") state = std::move(frames[1]);
    if (frames.size() == 2 && frames[0] == "pattern") pattern_ = std::move(frames[1]);
  }
  return state;
}

}  // namespace vedette
