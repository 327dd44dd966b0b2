#include "wire/broadcast.h"

#include "model/json_text.h"
#include "wire/socket.h"

namespace vedette {
namespace {

/// Messages queued for a subscriber that is not reading: some seconds of play, and a few megabytes.
constexpr int kQueuedMessages = 200;

}  // namespace

Publisher::Publisher(const std::string& endpoint) : socket_(std::make_unique<Socket>(zmq::socket_type::pub)) {
  socket_->set(zmq::sockopt::sndhwm, kQueuedMessages);
  endpoint_ = socket_->bind(endpoint, "--publish");
}

Publisher::~Publisher() = default;

void Publisher::publish(std::string_view topic, std::string_view format, std::string_view object) {
  JsonObject message;
  message.text("format", format).json("seq", std::to_string(++seq_)).members_of(object);
  socket_->send({topic, message.dump()});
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
  for (auto frames = socket_->receive(wait_s); !frames.empty(); frames = socket_->receive(0)) {
    if (frames.size() == 2 && frames[0] == "state") state = std::move(frames[1]);
    if (frames.size() == 2 && frames[0] == "pattern") pattern_ = std::move(frames[1]);
  }
  return state;
}

}  // namespace vedette
