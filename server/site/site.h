#pragma once

#include <optional>

#include "server/http/server.h"
#include "server/problem/problem_routes.h"
#include "server/site/browser_projector.h"
#include "server/site/table_cameras.h"

namespace vedette {

struct SiteOptions {
  FeedOpener open_feed;
  /// The guide's folder, or a game's recording or file: phones that joined it before may join again.
  std::filesystem::path subject;
  std::shared_ptr<RunLog> log = std::make_shared<RunLog>();
};

/// Whether a request from `peer` came from another device than this one, whose addresses are `own`.
bool is_another_device(std::string_view peer, std::span<const std::string> own);

/// The server, and all of it that lasts from the guide to the game and back. Any thread may use it.
class Site {
 public:
  /// Starts listening. `warn` may be called on any thread. Throws InputError.
  Site(const HttpAddress& address, std::function<void(const std::string&)> warn, SiteOptions options = {});
  ~Site();
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  /// Answers with these routes from now on, and with the site's own.
  void offer(Routes routes);
  /// Adds the members that every state has, but for "news" and "pictures".
  void add_to_state(Json& state, const Seat& seat, std::string_view mode);
  /// A state with only those. It waits for news first, if the request asks to.
  WebReply plain_state(const WebRequest& request, std::string_view mode);
  /// The reply to /api/projector.
  WebReply projector_state(const WebRequest& window);

  /// The page for this computer's own browser.
  std::string own_link();
  /// The link that gives a seat, on the network; empty while only this computer can reach the site.
  std::string invitation(const Seat& seat);
  /// For the terminal: where the pages are, and on a network the QR code and each seat's link.
  std::string links_text();

  /// For the terminal: the QR code that makes a phone the camera of this source.
  std::string camera_link_text(const FeedLabel& camera);

  TableCameras& cameras() { return cameras_; }
  Keys& keys() { return server_.keys(); }
  LatestTable& table() { return table_; }
  RecentMoments& moments() { return moments_; }
  BrowserProjector& projector() { return projector_; }
  /// For pictures.
  TaskThread& picture_thread() { return picture_thread_; }
  /// For what takes seconds.
  TaskThread& slow_thread() { return slow_thread_; }

 private:
  std::optional<HttpAddress> network_address() const;
  std::string link_for(const Seat& seat);
  std::vector<Seat> seats() const;
  std::string camera_link(const std::string& source);
  void let_phones_in(int port);
  void let_phones_back_in();
  WebReply answer_network(const WebRequest& request);
  Json reach_json();
  WebReply quit(const Seat& asker);
  Json cameras_json();
  Json codes();
  WebReply void_keys(const Seat& asker);
  Routes own_routes();

  std::shared_ptr<RunLog> log_;
  RecentMoments moments_{*log_};
  ProblemRoutes problems_{*log_, moments_};
  LatestTable table_;
  SiteMemory memory_;
  TableCameras cameras_;
  BrowserProjector projector_;
  TaskThread picture_thread_;
  TaskThread slow_thread_;
  HttpAddress first_;
  mutable std::mutex mutex_;
  std::optional<HttpAddress> network_;
  WebServer server_;  ///< Last, since its threads use all of the others.
};

}  // namespace vedette
