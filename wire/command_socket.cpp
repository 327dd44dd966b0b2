#include "wire/command_socket.h"

#include <chrono>

#include "files/json_build.h"
#include "wire/socket.h"

namespace vedette {
namespace {

constexpr std::size_t kLargestRequestBytes = std::size_t{1} << 20;
/// Up to this a request is read, so that it can be refused in words. Beyond it the sender is disconnected.
constexpr std::int64_t kLargestFrameBytes = std::int64_t{8} << 20;
/// For each sender. Its further requests wait at its own end.
constexpr int kQueuedRequests = 8;

std::string refusal_of_size() {
  return json_line(json_object("format", "vedette-reply/1", "ok", false, "error",
                               "That request is over 1 MB, which is too large; send one command at a time."));
}

}  // namespace

CommandListener::CommandListener(const std::string& endpoint)
    : socket_(std::make_unique<Socket>(zmq::socket_type::router)) {
  socket_->set(zmq::sockopt::maxmsgsize, kLargestFrameBytes);
  socket_->set(zmq::sockopt::rcvhwm, kQueuedRequests);
  endpoint_ = socket_->bind(endpoint, "--commands");
}

CommandListener::~CommandListener() = default;

void CommandListener::serve(const std::function<std::string(const std::string&)>& answer) {
  // The rest wait for the next call, so that a busy sender cannot starve the camera.
  constexpr int kMostAtOnce = 16;
  for (int served = 0; served < kMostAtOnce; ++served) {
    std::vector<std::string> frames = socket_->receive(0);
    if (frames.size() < 2) return;
    // The frames before the last are the sender's address.
    frames.back() = frames.back().size() > kLargestRequestBytes ? refusal_of_size() : answer(frames.back());
    socket_->send({frames.begin(), frames.end()});
  }
}

Requester::Requester(std::string endpoint) : endpoint_(std::move(endpoint)) { connect(); }

Requester::~Requester() = default;

std::optional<std::string> Requester::ask(std::string_view request, double wait_s) {
  const auto started = std::chrono::steady_clock::now();
  drop_replies();
  if (!socket_->send({request}, wait_s)) return std::nullopt;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
  const std::vector<std::string> frames = socket_->receive(wait_s - spent.count());
  if (!frames.empty()) return frames.back();
  // A new socket cannot take a late reply for the next request's.
  connect();
  return std::nullopt;
}

void Requester::send(std::string_view request) {
  drop_replies();
  socket_->send({request});
}

void Requester::connect() {
  socket_ = std::make_unique<Socket>(zmq::socket_type::dealer);
  socket_->set(zmq::sockopt::linger, 0);
  socket_->set(zmq::sockopt::immediate, 1);
  socket_->connect(endpoint_);
}

void Requester::drop_replies() {
  while (!socket_->receive(0).empty()) continue;
}

std::optional<std::string> send_request(const std::string& endpoint, std::string_view request,
                                        double wait_s) {
  return Requester(endpoint).ask(request, wait_s);
}

}  // namespace vedette
