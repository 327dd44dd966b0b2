#include "platform/system.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>
#include <system_error>
#include <thread>

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/interrupt.h"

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

/// Empty if it is not set.
std::string environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

void note_interrupt(int signal) {
  constexpr double kPatienceS = 3;
  static constinit std::atomic<double> first_s{0};
  if (first_s == 0) first_s = uptime_s();
  if (signal == SIGINT && uptime_s() - first_s >= kPatienceS) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
  interrupt();
}

class OpenFile : public SystemHold {
 public:
  explicit OpenFile(int opened) : descriptor(opened) {}
  ~OpenFile() override { close(descriptor); }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  const int descriptor;
};

class MutedStandardError : public SystemHold {
 public:
  MutedStandardError() {
    flockfile(stderr);
    kept_ = dup(STDERR_FILENO);
    const OpenFile nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    if (kept_ >= 0) dup2(nowhere.descriptor, STDERR_FILENO);
  }
  ~MutedStandardError() override {
    dup2(kept_, STDERR_FILENO);
    close(kept_);
    funlockfile(stderr);
  }
  MutedStandardError(const MutedStandardError&) = delete;
  MutedStandardError& operator=(const MutedStandardError&) = delete;

 private:
  int kept_ = -1;
};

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

std::string firewall_advice(int port) {
  std::error_code ignored;
  const std::string command = std::filesystem::exists("/run/firewalld", ignored)
                                  ? fmt::format("sudo firewall-cmd --add-port={}/tcp", port)
                                  : fmt::format("sudo ufw allow {}/tcp", port);
  return fmt::format(
      "If this computer's firewall is on, let phones through it by typing this in a terminal: {}", command);
}

std::filesystem::path program_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

std::filesystem::path home_folder() {
  if (std::string chosen = environment("HOME"); !chosen.empty()) return chosen;
  passwd entry{};
  passwd* user = nullptr;
  std::array<char, 4096> text{};
  getpwuid_r(getuid(), &entry, text.data(), text.size(), &user);
  return user != nullptr ? user->pw_dir : "";
}

std::filesystem::path settings_folder() {
  const std::filesystem::path chosen = environment("XDG_CONFIG_HOME");
  return (chosen.empty() ? home_folder() / ".config" : chosen) / "vedette";
}

std::string time_zone_name() {
  constexpr std::string_view kFolder = "zoneinfo/";
  std::error_code ignored;
  std::string zone = environment("TZ");
  if (zone.starts_with(':')) zone.erase(0, 1);
  if (zone.empty() || zone.starts_with('/'))
    zone = std::filesystem::weakly_canonical(zone.empty() ? "/etc/localtime" : zone, ignored);
  const std::size_t folder = zone.find(kFolder);
  return folder == std::string::npos ? zone : zone.substr(folder + kFolder.size());
}

bool has_desktop() { return !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty(); }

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
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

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

double uptime_s() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

void fill_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // A new descriptor is the lowest that is free.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

std::function<bool(std::string_view)> direct_writer(StandardStream stream) {
  const int descriptor = stream == StandardStream::kOutput ? STDOUT_FILENO : STDERR_FILENO;
  flockfile(stderr);  // It is not muted meanwhile.
  const auto copy = std::make_shared<OpenFile>(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  funlockfile(stderr);
  return [copy](std::string_view text) {
    while (!text.empty()) {
      const ssize_t written = write(copy->descriptor, text.data(), text.size());
      if (written >= 0) text.remove_prefix(written);
      if (written < 0 && errno != EINTR) return false;
    }
    return true;
  };
}

void catch_interrupts() {
  std::signal(SIGPIPE, SIG_IGN);
  struct sigaction noting {};
  noting.sa_handler = note_interrupt;
  noting.sa_flags = SA_RESTART;  // A write that is under way is finished.
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(number, &noting, &before);
    // Under nohup it is to stay ignored.
    if (number == SIGHUP && before.sa_handler == SIG_IGN) sigaction(number, &before, nullptr);
  }
}

std::unique_ptr<SystemHold> claim_file(const std::filesystem::path& path) {
  const int opened = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (opened < 0) throw std::system_error(errno, std::generic_category());
  auto file = std::make_unique<OpenFile>(opened);
  if (flock(opened, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return nullptr;
  return file;
}

std::unique_ptr<SystemHold> mute_standard_error() { return std::make_unique<MutedStandardError>(); }

}  // namespace vedette
