#include "platform/stay_awake.h"

#include <array>
#include <csignal>
#include <mutex>

#include <fcntl.h>
#include <fmt/format.h>
#include <gio/gio.h>
#include <gio/gunixfdlist.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "tests/end_to_end/virtual_desktop.h"
#include "tests/support/buses.h"
#include "tests/support/waiting.h"

namespace vedette::test {
namespace {

using testing::UnorderedElementsAre;

/// While it lasts, this socket is both the session's bus and the system's.
class BusesAt {
 public:
  explicit BusesAt(const std::filesystem::path& socket) {
    char* escaped = g_dbus_address_escape_value(socket.c_str());
    address = std::string("unix:path=") + escaped;
    g_free(escaped);
    point_buses_at(address);
  }
  ~BusesAt() { point_buses_at(kNoBus); }
  BusesAt(const BusesAt&) = delete;
  BusesAt& operator=(const BusesAt&) = delete;

  std::string address;
};

/// A bus of its own, with services that note what they are asked.
class MockDesktop {
 public:
  explicit MockDesktop(const std::vector<std::string>& services) {
    EXPECT_TRUE(eventually([this] { return !daemon_.out().empty() || daemon_.has_ended(); }));
    const auto flags = static_cast<GDBusConnectionFlags>(G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                         G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION);
    bus_ = g_dbus_connection_new_for_address_sync(buses_.address.c_str(), flags, nullptr, nullptr, nullptr);
    if (bus_ == nullptr) throw std::runtime_error("No bus: " + daemon_.err());
    g_dbus_connection_add_filter(bus_, answer, this, nullptr);
    for (const std::string& name : services) ask_bus("RequestName", g_variant_new("(su)", name.c_str(), 0));
  }
  ~MockDesktop() {
    g_dbus_connection_close_sync(bus_, nullptr, nullptr);
    g_object_unref(bus_);
    for (const int lock : locks_) close(lock);
  }
  MockDesktop(const MockDesktop&) = delete;
  MockDesktop& operator=(const MockDesktop&) = delete;

  std::vector<std::string> calls() const {
    const std::scoped_lock lock(mutex_);
    return calls_;
  }

  /// The desktops' requests whose senders are still there, and logind's whose files are still open.
  int held() const {
    std::unique_lock lock(mutex_);
    int count = 0;
    for (const int file : locks_) {
      pollfd hung_up{.fd = file};
      count += static_cast<int>(poll(&hung_up, 1, 0) == 0);
    }
    const std::vector<std::string> senders = senders_;
    lock.unlock();
    for (const std::string& sender : senders) {
      count += static_cast<int>(ask_bus("NameHasOwner", g_variant_new("(s)", sender.c_str())) == "(true,)");
    }
    return count;
  }

 private:
  static std::string text_of(GVariant* value) {
    char* printed = g_variant_print(value, TRUE);
    std::string text = printed;
    g_free(printed);
    return text;
  }

  std::string ask_bus(const char* method, GVariant* arguments) const {
    GVariant* reply = g_dbus_connection_call_sync(bus_, "org.freedesktop.DBus", "/org/freedesktop/DBus",
                                                  "org.freedesktop.DBus", method, arguments, nullptr,
                                                  G_DBUS_CALL_FLAGS_NONE, -1, nullptr, nullptr);
    std::string text = text_of(reply);
    g_variant_unref(reply);
    return text;
  }

  static GDBusMessage* answer(GDBusConnection* bus, GDBusMessage* call, gboolean is_incoming, void* self) {
    if (is_incoming == 0 || g_dbus_message_get_message_type(call) != G_DBUS_MESSAGE_TYPE_METHOD_CALL)
      return call;
    GDBusMessage* reply = g_dbus_message_new_method_reply(call);
    static_cast<MockDesktop*>(self)->grant(call, reply);
    g_dbus_connection_send_message(bus, reply, G_DBUS_SEND_MESSAGE_FLAGS_NONE, nullptr, nullptr);
    g_object_unref(reply);
    g_object_unref(call);
    return nullptr;
  }

  void grant(GDBusMessage* call, GDBusMessage* reply) {
    const std::scoped_lock lock(mutex_);
    calls_.push_back(fmt::format("{} {}.{}{}", g_dbus_message_get_path(call),
                                 g_dbus_message_get_interface(call), g_dbus_message_get_member(call),
                                 text_of(g_dbus_message_get_body(call))));
    if (g_dbus_message_get_destination(call) != std::string("org.freedesktop.login1")) {
      senders_.emplace_back(g_dbus_message_get_sender(call));
      return g_dbus_message_set_body(reply, g_variant_new("(u)", 1));
    }
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
    locks_.push_back(ends[0]);
    GUnixFDList* files = g_unix_fd_list_new_from_array(&ends[1], 1);
    g_dbus_message_set_unix_fd_list(reply, files);
    g_object_unref(files);
    g_dbus_message_set_body(reply, g_variant_new("(h)", 0));
  }

  std::string settings() const {
    return folder_.write("bus.conf",
                         "<busconfig><listen>" + buses_.address + R"(</listen><policy context="default">
        <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>)");
  }

  ScratchFolder folder_;
  BusesAt buses_{folder_ / "bus"};
  Process daemon_{{"dbus-daemon", "--nofork", "--print-address", "--config-file=" + settings()}};
  GDBusConnection* bus_ = nullptr;
  mutable std::mutex mutex_;
  std::vector<std::string> calls_;
  std::vector<std::string> senders_;
  std::vector<int> locks_;
};

TEST(StayAwake, AsksEveryServiceAndLetsGoAtItsEnd) {
  const MockDesktop desktop({"org.gnome.SessionManager", "org.freedesktop.ScreenSaver",
                             "org.xfce.ScreenSaver", "org.freedesktop.PowerManagement",
                             "org.freedesktop.login1"});
  std::unique_ptr<SystemHold> hold = stay_awake();
  ASSERT_TRUE(eventually([&] { return desktop.calls().size() == 6; }));
  EXPECT_THAT(
      desktop.calls(),
      UnorderedElementsAre(
          "/org/gnome/SessionManager org.gnome.SessionManager.Inhibit('Vedette', uint32 0, 'A game is on', "
          "uint32 12)",
          "/org/freedesktop/ScreenSaver org.freedesktop.ScreenSaver.Inhibit('Vedette', 'A game is on')",
          "/org/xfce/ScreenSaver org.xfce.ScreenSaver.Inhibit('Vedette', 'A game is on')",
          "/org/freedesktop/PowerManagement/Inhibit "
          "org.freedesktop.PowerManagement.Inhibit.Inhibit('Vedette', 'A game is on')",
          "/org/freedesktop/login1 org.freedesktop.login1.Manager.Inhibit('idle', 'Vedette', 'A game is on', "
          "'block')",
          "/org/freedesktop/login1 org.freedesktop.login1.Manager.Inhibit('sleep', 'Vedette', 'A game is "
          "on', 'block')"));
  for (int look = 0; look < 20; ++look) EXPECT_EQ(desktop.held(), 6);
  hold.reset();
  EXPECT_TRUE(eventually([&] { return desktop.held() == 0; }));
}

TEST(StayAwake, NeverWaitsForABusThatHangs) {
  const ScratchFolder folder;
  const BusesAt buses(folder / "bus");
  const int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_un address{.sun_family = AF_UNIX};
  (folder / "bus").string().copy(address.sun_path, sizeof address.sun_path - 1);
  ASSERT_TRUE(bind(listener, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 &&
              listen(listener, 4) == 0);
  stay_awake().reset();
  // Both connections are still unanswered.
  for (int bus = 0; bus < 2; ++bus) EXPECT_EQ(close(accept(listener, nullptr, nullptr)), 0);
  close(listener);
}

TEST(StayAwake, IsHeldByAGameACameraAndAnOverlayUntilTheyAreKilled) {
  const ScratchFolder folder;
  const std::string game = source_path("datasets/games/the-ford.json");
  std::string minutes = "YUV4MPEG2 W320 H240 F1:30 Cmono\n";
  for (int frame = 0; frame < 20; ++frame) minutes += "FRAME\n" + std::string(std::size_t{320} * 240, 'x');
  const std::string film = folder.write("table.y4m", minutes);
  const std::string nobody = "ipc://" + (folder / "nobody").string();
  const VirtualDesktop screen({320, 240});
  for (const std::vector<std::string>& words :
       {screen.vedette_with({"run", film, "--game", game, "--headless", "--publish", kAnyPort}),
        screen.vedette_with({"camera", film, "--game", game, "--name", "north", "--to", nobody}),
        screen.vedette_with({"overlay", "--window", "--connect", nobody})}) {
    const MockDesktop desktop({"org.freedesktop.PowerManagement"});
    const Process program(words);
    EXPECT_TRUE(eventually([&] { return desktop.held() == 1 || program.has_ended(); }));
    EXPECT_EQ(desktop.held(), 1) << program.err();
    program.signal(SIGKILL);
    EXPECT_TRUE(eventually([&] { return desktop.held() == 0; }));
  }
}

}  // namespace
}  // namespace vedette::test
