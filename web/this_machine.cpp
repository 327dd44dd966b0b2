#include "web/this_machine.h"

#include <array>
#include <string_view>
#include <thread>

#include <arpa/inet.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vedette {
namespace {

/// Wi-Fi before a cable, and a cable before the bridges and tunnels of containers and VPNs.
int promise_of(const ifaddrs& link) {
  const bool usable = link.ifa_addr != nullptr && link.ifa_addr->sa_family == AF_INET &&
                      (link.ifa_flags & IFF_RUNNING) != 0 && (link.ifa_flags & IFF_LOOPBACK) == 0;
  if (!usable) return 0;
  const std::string_view name = link.ifa_name;
  return name.starts_with("wl") ? 3 : name.starts_with('e') ? 2 : 1;
}

}  // namespace

std::string machine_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::string machine_address() {
  ifaddrs* links = nullptr;
  if (getifaddrs(&links) != 0) return "";
  std::array<char, INET_ADDRSTRLEN> number{};
  int best = 0;
  for (const ifaddrs* link = links; link != nullptr; link = link->ifa_next) {
    if (promise_of(*link) <= best) continue;
    best = promise_of(*link);
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(link->ifa_addr)->sin_addr, number.data(),
              number.size());
  }
  freeifaddrs(links);
  return number.data();
}

bool open_in_browser(const std::string& url) {
  // The browser must not inherit the server's sockets, nor be ended by Ctrl-C in this terminal.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  std::string program = "xdg-open";
  std::string page = url;
  const std::array<char*, 3> words{program.data(), page.data(), nullptr};
  pid_t child = 0;
  const bool started = posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ) == 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return started;
}

}  // namespace vedette
