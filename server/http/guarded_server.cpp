#include "server/http/guarded_server.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <sstream>
#include <thread>
#include <tuple>
#include <utility>

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/streambuf.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>
#include <glib.h>

#include "model/error.h"
#include "model/text.h"
#include "model/words.h"
#include "platform/ports.h"

namespace vedette {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

/// Each open page keeps one or two waiting for news.
constexpr int kThreads = 64;
constexpr int kCrowd = 48;
constexpr int kMostConnections = 256;

/// A peer is cut off once it has fallen some seconds behind this pace.
constexpr auto kSlowestPerByte = 1'000'000'000ns / 16000;
constexpr auto kUsualLag = 10s;
constexpr auto kLagInACrowd = 1s;
constexpr auto kLagAtTheEnd = 500ms;

constexpr std::size_t kLargestHeadBytes = std::size_t{32} << 10;
/// So much of a refused body is still taken, since a sender that is cut off never hears why.
constexpr std::size_t kSpareBytes = std::size_t{16} << 20;
/// With more, a slow reader's progress would be heard of too seldom.
constexpr int kSendBufferBytes = 64 << 10;

std::string url_decoded(const std::string& text) {
  const std::unique_ptr<char, decltype(&g_free)> plain(
      g_uri_unescape_string(with_replaced(text, "+", " ").c_str(), nullptr), g_free);
  return plain ? plain.get() : text;
}

RequestHead head_of(const http::request_header<>& request, const std::string& peer, bool is_secure) {
  RequestHead head{.peer = peer, .method = std::string(request.method_string()), .is_secure = is_secure};
  for (const auto& field : request)
    head.headers.emplace(lower_case(std::string(field.name_string())), std::string(field.value()));
  std::istringstream target{std::string(request.target())};
  std::getline(target, head.path, '?');
  for (std::string pair; std::getline(target, pair, '&');) {
    const std::string name = pair.substr(0, pair.find('='));
    head.query.emplace(url_decoded(name), url_decoded(pair.erase(0, name.size() + 1)));
  }
  return head;
}

void listen_at(const HttpAddress& address, tcp::acceptor& acceptor) {
  error_code error;
  for (const tcp::endpoint place :
       tcp::resolver(acceptor.get_executor())
           .resolve(address.host, std::to_string(address.port), tcp::resolver::passive, error)) {
    try {
      acceptor = tcp::acceptor(acceptor.get_executor(), place.protocol());
      acceptor.set_option(tcp::acceptor::reuse_address(kListenersReuseAddress));
      if (place.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
      acceptor.bind(place);
      acceptor.listen();
      return;
    } catch (const boost::system::system_error& failure) {
      error = failure.code();
    }
    if (error == asio::error::address_in_use || error == asio::error::access_denied) {
      throw InputError(fmt::format(
          "Port {} is {}; give --http another, such as {}.", address.port,
          error == asio::error::access_denied ? "kept for the system" : "in use by another program or game",
          address.port == 8090 ? 8091 : 8090));
    }
  }
  throw InputError(fmt::format(
      "{} is not an address of this computer; give --http 127.0.0.1:8080, or 0.0.0.0:8080 for phones too.",
      address.host));
}

}  // namespace

/// One thread does all the reading and writing, and the workers only make replies.
struct GuardedServer::Shared {
  asio::ssl::context& tls_at(asio::ip::address address) {
    if (address.is_v6() && address.to_v6().is_v4_mapped())
      address = asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
    const std::string number = address.to_string().substr(0, address.to_string().find('%'));
    if (tls.contains(number)) return tls.at(number);
    const std::string pem = site.certificate(number);
    asio::ssl::context context(asio::ssl::context::tls_server);
    context.use_certificate(asio::buffer(pem), asio::ssl::context::pem);
    context.use_private_key(asio::buffer(pem), asio::ssl::context::pem);
    return tls.emplace(number, std::move(context)).first->second;
  }

  Site site;
  std::map<std::string, asio::ssl::context> tls;  ///< By this computer's address.
  std::atomic<int> connections = 0;
  asio::io_context sockets;
  tcp::acceptor acceptor{sockets};
  asio::thread_pool workers{kThreads};
  std::thread thread;
};

/// It lasts as long as one of its steps is pending.
class GuardedServer::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Shared& server, tcp::socket socket) : server_(server), stream_(std::move(socket)) {
    ++server_.connections;
    error_code ignored;
    peer_ = stream_.socket().remote_endpoint(ignored).address().to_string();
    std::ignore = stream_.socket().set_option(tcp::no_delay(true), ignored);
    std::ignore = stream_.socket().set_option(tcp::socket::send_buffer_size(kSendBufferBytes), ignored);
    request_.header_limit(kLargestHeadBytes);
    request_.body_limit(std::numeric_limits<std::uint64_t>::max());  // Until the route is known.
  }
  ~Connection() { --server_.connections; }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void begin() { stream_.async_read_some(unread_.prepare(1), in_time(&Connection::take_first_byte)); }

 private:
  template <typename Step>
  void on_stream(const Step& step) {
    tls_ ? step(*tls_) : step(stream_);
  }

  void take_first_byte(error_code error) {
    constexpr char kOpensTls = 0x16;
    if (error) return;
    unread_.commit(1);
    if (*asio::buffers_begin(unread_.data()) != kOpensTls) return read_head();
    try {
      tls_.emplace(stream_, server_.tls_at(stream_.socket().local_endpoint().address()));
    } catch (const std::exception&) {
      return;  // Nothing can be said to a peer that expects TLS.
    }
    tls_->async_handshake(asio::ssl::stream_base::server, unread_.data(),
                          in_time(&Connection::end_handshake));
  }

  /// A browser breaks the handshake off to show its warning.
  void end_handshake(error_code error) {
    unread_.consume(last_moved_bytes_);
    if (!error) read_head();
  }

  void read_head() {
    on_stream([&](auto& stream) {
      asio::async_read_until(stream, unread_, "\r\n\r\n", in_time(&Connection::take_head));
    });
  }

  /// Sets the time that the next read or write may take, and returns its handler.
  std::function<void(error_code, std::size_t)> in_time(void (Connection::*next)(error_code)) {
    const auto lag = server_.connections > kCrowd ? kLagInACrowd : kUsualLag;
    deadline_ = std::min(deadline_, std::chrono::steady_clock::now() + lag);
    stream_.expires_at(deadline_);
    return [this, next, self = shared_from_this()](error_code error, std::size_t bytes) {
      deadline_ += kSlowestPerByte * bytes;
      last_moved_bytes_ = bytes;
      if (error != boost::beast::error::timeout) return (this->*next)(error);
      // Browsers open connections in case they are needed, and those do not count.
      if (unread_.size() > 0 || request_.got_some()) server_.site.on_too_slow(peer_);
    };
  }

  /// The peer is not charged for the time that this takes.
  void work_out(std::function<HeadVerdict()> job) {
    asio::post(server_.workers, [this, job = std::move(job), self = shared_from_this()]() mutable {
      asio::post(server_.sockets, [this, verdict = job(), self = std::move(self)]() mutable {
        deadline_ = std::chrono::steady_clock::now() + kUsualLag;
        std::visit([this](auto& each) { carry_out(std::move(each)); }, verdict);
      });
    });
  }

  void take_head(error_code error) {
    if (!error) unread_.consume(request_.put(unread_.data(), error));
    if (error == asio::error::not_found)
      return carry_out(refusal(431, "The request's headers are too long; shorten them."));
    if (error) return carry_out(refusal(400, "That is no HTTP request; open the link that Vedette printed."));
    work_out([this] { return server_.site.judge(head_of(request_.get(), peer_, tls_.has_value())); });
  }

  void carry_out(BodyWanted wanted) {
    wanted_ = std::move(wanted);
    if (request_.content_length().value_or(0) > wanted_.most_bytes) return read_body(http::error::body_limit);
    request_.body_limit(wanted_.most_bytes);
    unread_.prepare(kLargestHeadBytes -
                    unread_.size());  // The library reads only as much as there is room for.
    error_code error;
    if (request_.get()[http::field::expect] == "100-continue") {
      on_stream([&](auto& stream) {
        http::write(stream, http::response<http::empty_body>(http::status::continue_, 11), error);
      });
    }
    read_body(error);
  }

  void read_body(error_code error) {
    if (error == http::error::body_limit) {
      carry_out(
          refusal(413, fmt::format("That is over {} MB, which is too large; check that it is the right one.",
                                   wanted_.most_bytes >> 20)));
    } else if (error) {
      carry_out(refusal(400, "The request was cut short; send it again."));
    } else if (request_.is_done()) {
      work_out([this] { return std::exchange(wanted_.answer, {})(std::move(request_.get().body())); });
    } else {
      on_stream([&](auto& stream) {
        http::async_read_some(stream, unread_, request_, in_time(&Connection::read_body));
      });
    }
  }

  void carry_out(WebReply reply) {
    for (const auto& [name, value] : server_.site.reply_headers) reply_.set(name, value);
    reply_.set(http::field::content_type, reply.type);
    reply_.result(reply.status);
    reply_.keep_alive(false);
    reply_.content_length(reply.body.size());
    if (request_.get().method() != http::verb::head) reply_.body() = std::move(reply.body);
    write_reply({});
  }

  void write_reply(error_code error) {
    if (error) return;
    if (!unwritten_.is_done()) {
      return on_stream([&](auto& stream) {
        http::async_write_some(stream, unwritten_, in_time(&Connection::write_reply));
      });
    }
    std::ignore = stream_.socket().shutdown(tcp::socket::shutdown_send, error);
    unread_.consume(unread_.size());
    if (!request_.is_done()) discard_the_rest(error);
  }

  void discard_the_rest(error_code error) {
    discarded_bytes_ += last_moved_bytes_;
    if (!error && discarded_bytes_ < wanted_.most_bytes + kSpareBytes)
      stream_.async_read_some(unread_.prepare(kLargestHeadBytes), in_time(&Connection::discard_the_rest));
  }

  Shared& server_;
  boost::beast::tcp_stream stream_;
  std::optional<asio::ssl::stream<boost::beast::tcp_stream&>> tls_;
  std::string peer_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + kUsualLag;
  std::size_t last_moved_bytes_ = 0;
  std::size_t discarded_bytes_ = 0;
  asio::streambuf unread_{kLargestHeadBytes};
  http::request_parser<http::string_body> request_;
  BodyWanted wanted_;
  http::response<http::string_body> reply_;
  http::response_serializer<http::string_body> unwritten_{reply_};
};

GuardedServer::GuardedServer(const HttpAddress& address, Site site) : shared_(std::make_unique<Shared>()) {
  shared_->site = std::move(site);
  listen_at(address, shared_->acceptor);
  accept();
  shared_->thread = std::thread([this] { shared_->sockets.run(); });
}

GuardedServer::~GuardedServer() {
  shared_->sockets.stop();
  shared_->thread.join();
  error_code ignored;
  std::ignore = shared_->acceptor.close(ignored);
  shared_->workers.stop();
  shared_->workers.join();
  // The replies that were being made are still sent.
  shared_->sockets.restart();
  shared_->sockets.run_for(kLagAtTheEnd);
}

int GuardedServer::port() const { return shared_->acceptor.local_endpoint().port(); }

void GuardedServer::accept() {
  shared_->acceptor.async_accept([this](error_code error, tcp::socket socket) {
    if (!shared_->acceptor.is_open()) return;
    if (!error && shared_->connections < kMostConnections)
      std::make_shared<Connection>(*shared_, std::move(socket))->begin();
    accept();
  });
}

}  // namespace vedette
