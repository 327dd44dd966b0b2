#include "wire/request_socket.h"

#include "wire/socket.h"

namespace vedette {

Requester::Requester(std::string endpoint) : endpoint_(std::move(endpoint)) { connect(); }

Requester::~Requester() = default;

void Requester::connect() {
  socket_ = std::make_unique<Socket>(zmq::socket_type::dealer);
  socket_->set(zmq::sockopt::linger, 0);
  socket_->connect(endpoint_);
}

std::optional<std::string> Requester::ask(std::string_view request, double wait_s) {
  socket_->send({request});
  const std::vector<std::string> frames = socket_->receive(wait_s);
  if (!frames.empty()) return frames.back();
  // A new socket forgets the request, and cannot take a late reply for the next one's.
  connect();
  return std::nullopt;
}

}  // namespace vedette
