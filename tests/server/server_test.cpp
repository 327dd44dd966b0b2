#include "server/http/server.h"

#include <future>

#include <gmock/gmock.h>
#include <httplib.h>

#include "model/error.h"

namespace vedette {
namespace {

using testing::HasSubstr;

class Server : public testing::Test {
 protected:
  Server() {
    const auto change = [this](const WebRequest& request) {
      if (request.body == "wrong") throw InputError("That is wrong; mend it.");
      ++changes_;
      return WebReply{request.seat.side + request.body};
    };
    server_.offer({{"GET", "/api/look", Privilege::kOnlooker, [](const WebRequest&) { return WebReply{}; }},
                   {"POST", "/api/change", Privilege::kPlayer, change},
                   {"POST", "/api/host", Privilege::kHost, change}});
  }

  int listen(const std::string& host) { return port_ = server_.listen({host, 0}).port; }
  httplib::Client client() const {
    httplib::Client client("127.0.0.1", port_);
    client.set_read_timeout(100);
    return client;
  }
  httplib::Response post(const std::string& path, const httplib::Headers& headers = {},
                         const std::string& body = "{}") {
    // As curl sends it.
    const httplib::Result result = client().Post(path, headers, body, "application/x-www-form-urlencoded");
    return result ? *result : httplib::Response();
  }
  httplib::Headers key_of(const Seat& seat) {
    return {{"Authorization", "Bearer " + server_.keys().key_of(seat)}};
  }

  WebServer& server() { return server_; }
  int changes() const { return changes_; }

 private:
  std::atomic<int> changes_ = 0;
  WebServer server_;
  int port_ = 0;
};

TEST_F(Server, OnLoopbackAProgramNeedsNoKey) {
  listen("127.0.0.1");
  const std::string long_body(100'000, 'x');
  EXPECT_EQ(post("/api/change", {}, long_body).body, long_body);
  EXPECT_EQ(post("/api/host").status, 200);
  EXPECT_EQ(post("/api/nothing").status, 404);
  const httplib::Response refused = post("/api/change", {}, "wrong");
  EXPECT_EQ(refused.status, 400);
  EXPECT_EQ(refused.body, R"({"ok":false,"error":"That is wrong; mend it."})");
}

TEST_F(Server, AVoidKeyGivesNoSeatOnLoopbackEither) {
  listen("127.0.0.1");
  const httplib::Headers key = key_of({Role::kSide, "British"});
  server().keys().void_all();
  EXPECT_EQ(post("/api/change", key).status, 403);
  EXPECT_EQ(post("/api/host", key).status, 403);
}

TEST_F(Server, RefusesOtherSitesPages) {
  const std::string port = std::to_string(listen("127.0.0.1"));
  EXPECT_EQ(post("/api/change", {{"Origin", "http://other.example"}}).status, 403);
  EXPECT_EQ(post("/api/change", {{"Origin", "null"}}).status, 403);
  EXPECT_EQ(post("/api/change", {{"Origin", "http://127.0.0.1:1"}}).status, 403);
  EXPECT_EQ(
      post("/api/change", {{"Host", "other.example:" + port}, {"Origin", "http://other.example:" + port}})
          .status,
      403);
  EXPECT_EQ(client().Get("/api/look", {{"Sec-Fetch-Site", "cross-site"}})->status, 403);
  EXPECT_EQ(changes(), 0);
  EXPECT_EQ(post("/api/change", {{"Origin", "http://127.0.0.1:" + port}}).status, 200);
  EXPECT_EQ(client().Get("/", {{"Sec-Fetch-Site", "cross-site"}})->status, 200)
      << "A link to the page works.";
}

TEST_F(Server, OnANetworkChangesNeedAKey) {
  listen("0.0.0.0");
  EXPECT_EQ(client().Get("/api/look")->status, 200);
  EXPECT_THAT(post("/api/change").body, HasSubstr("QR code"));
  EXPECT_EQ(post("/api/change", {{"Authorization", "Bearer abcdefghijkmnpqr"}}).status, 403);
  EXPECT_EQ(post("/api/host", key_of({Role::kSide, "French"})).status, 403);
  EXPECT_EQ(changes(), 0);
  EXPECT_EQ(post("/api/change", key_of({Role::kSide, "French"})).body, "French{}");
  EXPECT_EQ(post("/api/host", key_of(umpire_seat())).status, 200);
}

TEST_F(Server, LimitsTheBodyWhetherItsLengthIsGivenOrNot) {
  listen("127.0.0.1");
  const std::string too_much(kUsualBodyBytes + 1, 'x');
  EXPECT_EQ(post("/api/change", {}, too_much).status, 413);
  const auto in_chunks = [&](std::size_t, httplib::DataSink& sink) {
    sink.write(too_much.data(), too_much.size());
    sink.done();
    return true;
  };
  EXPECT_EQ(client().Post("/api/change", in_chunks, "application/json")->status, 413);
  EXPECT_EQ(changes(), 0);
}

TEST_F(Server, AnswersOthersWhileAPhoneIsSilentInMidRequest) {
  listen("127.0.0.1");
  const auto half_of_it = [&](std::size_t, std::size_t, httplib::DataSink& sink) {
    sink.write("{", 1);
    EXPECT_EQ(post("/api/change").status, 200);
    return false;
  };
  EXPECT_FALSE(client().Post("/api/change", 2, half_of_it, "application/json"));
  EXPECT_EQ(changes(), 1);
}

TEST_F(Server, HoldsThePagesAndForbidsThemAnyOtherSource) {
  listen("127.0.0.1");
  const httplib::Result page = client().Get("/tv");
  EXPECT_THAT(page->body, HasSubstr("/main.js"));
  EXPECT_THAT(page->get_header_value("Content-Security-Policy"), HasSubstr("default-src 'none'"));
  EXPECT_THAT(client().Get("/main.js")->body, HasSubstr("/api/commands"));
}

TEST_F(Server, DecodesTheQueryAndSendsNoBodyForHead) {
  listen("127.0.0.1");
  server().offer({{"GET", "/api/echo", Privilege::kOnlooker, [](const WebRequest& request) {
                     return WebReply{request.text("flag") + request.text("unit") + request.text("odd")};
                   }}});
  httplib::Client raw = client();
  raw.set_url_encode(false);
  EXPECT_EQ(raw.Get("/api/echo?flag&unit=B%C3%A9arn+%26+%2B1&&odd=5%")->body, "Béarn & +15%");
  EXPECT_EQ(raw.Head("/api/echo?unit=abc")->get_header_value("Content-Length"), "3");
}

TEST(StartingServer, KeepsAnEarlyRequestUntilItHasRoutes) {
  WebServer server;
  httplib::Client client("127.0.0.1", server.listen({}).port);
  client.set_read_timeout(100);
  auto status = std::async(std::launch::async, [&] { return client.Get("/api/look")->status; });
  EXPECT_EQ(status.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
  server.offer({{"GET", "/api/look", Privilege::kOnlooker, [](const WebRequest&) { return WebReply{}; }}});
  EXPECT_EQ(status.get(), 200);
}

TEST_F(Server, SaysWhenThePortIsInUse) {
  const int port = listen("127.0.0.1");
  EXPECT_THAT(
      [&] {
        WebServer().listen({"127.0.0.1", port});
      },
      testing::ThrowsMessage<InputError>(HasSubstr("in use")));
}

}  // namespace
}  // namespace vedette
