#pragma once

#include <optional>

#include "app/site/browser_projector.h"
#include "files/json_text.h"
#include "server/http/server.h"

namespace vedette {

/// The server, and all of it that lasts from the guide to the game and back. Any thread may use it.
class Site {
 public:
  /// Starts listening. Throws InputError.
  explicit Site(const HttpAddress& address);
  ~Site();
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  /// Answers with these routes from now on, and with the site's own.
  void offer(Routes routes);
  /// The members that every state has. It waits for news first, if the request asks to.
  JsonObject state_for(const WebRequest& request, std::string_view mode);
  /// The reply to /api/projector.
  WebReply projector_state(const WebRequest& window);

  /// The page for this computer's own browser.
  std::string own_link();
  /// The link that lets a phone play; empty while only this computer can reach the site.
  std::string invitation();
  /// Prints where the pages are, and on a network the QR code and each seat's link.
  void tell_links();

  Keys& keys() { return server_.keys(); }
  LatestTable& board() { return board_; }
  BrowserProjector& projector() { return projector_; }
  /// For pictures.
  TaskThread& painter() { return painter_; }
  /// For what takes seconds.
  TaskThread& clerk() { return clerk_; }

 private:
  std::optional<HttpAddress> network_address() const;
  std::string link_for(const Seat& seat);
  std::vector<Seat> seats() const;
  void let_phones_in();
  WebReply codes();
  Routes own_routes();

  LatestTable board_;
  BrowserProjector projector_;
  TaskThread painter_;
  TaskThread clerk_;
  HttpAddress first_;
  mutable std::mutex mutex_;
  std::optional<HttpAddress> network_;
  WebServer server_;  ///< Last, since its threads use all of the others.
};

}  // namespace vedette
