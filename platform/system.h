#pragma once

// With camera_device.h, all that Vedette asks of an operating system beyond standard C++.

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace vedette {

std::string machine_name();

/// The number by which a phone on the same Wi-Fi most likely reaches this machine; empty if it is on no
/// network.
std::string machine_address();

/// A sentence or two on letting phones through this system's firewall to a TCP port of this program. It may
/// take a second.
std::string firewall_advice(int port);

/// Where this program lies; empty if the system does not say.
std::filesystem::path program_folder();

std::filesystem::path home_folder();

/// Where Vedette remembers this computer's cameras and projectors. It need not exist.
std::filesystem::path settings_folder();

/// Such as "Europe/London"; empty if the system does not say.
std::string time_zone_name();

/// Whether this program was started on a desktop that it could open a window on.
bool has_desktop();

/// Has the desktop's browser open a page. Returns false if there is nothing to ask.
bool open_in_browser(const std::string& url);

/// Seconds on a clock that is never set and that, unlike the steady clock, runs on while the computer sleeps.
double uptime_s();

/// From now on Ctrl-C, a request to terminate and the closing of the terminal only call `interrupt`, so that
/// a command can finish its files, and a closed pipe ends nothing. If the program is still there three
/// seconds later, another Ctrl-C ends it at once.
void catch_interrupts();

/// Call it first: if standard output was closed, the next file opened would take its place and be printed
/// into.
void fill_standard_streams();

enum class StandardStream { kOutput, kError };

/// Returns what writes to a stream and says whether it could. It has no buffer and takes no lock, so the
/// program can end while it waits, and `mute_standard_error` does not silence it.
std::function<bool(std::string_view)> direct_writer(StandardStream stream);

/// Something that the system undoes when this is destroyed.
class SystemHold {
 public:
  virtual ~SystemHold() = default;
};

/// Makes a file if need be, and claims it until the hold or the program ends. Null if another program has
/// claimed it. Throws std::system_error if it cannot be opened for writing.
std::unique_ptr<SystemHold> claim_file(const std::filesystem::path& path);

/// Discards what this thread writes to standard error. Other threads' messages wait meanwhile.
std::unique_ptr<SystemHold> mute_standard_error();

}  // namespace vedette
