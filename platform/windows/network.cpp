#include "platform/windows/network.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <winsock2.h>
// It needs winsock2.h first.
#include <iphlpapi.h>

#include "model/text.h"
#include "platform/system.h"
#include "platform/windows/win32.h"

namespace vedette {
namespace {

/// Virtual machines and VPNs call their adapters Ethernet.
bool is_made_up(const NetworkLink& link) {
  constexpr std::array kSigns{"virtual",  "hyper-v", "vmware",     "vpn",      "tap-",     "tunnel",
                              "zerotier", "hamachi", "anyconnect", "loopback", "bluetooth"};
  const std::string description = lower_case(link.description);
  return std::ranges::any_of(kSigns,
                             [&](const char* sign) { return description.find(sign) != std::string::npos; });
}

int promise_of(const NetworkLink& link) {
  const bool has_no_number_yet = link.address.starts_with("169.254.");
  if (has_no_number_yet || link.kind == NetworkLink::Kind::kOther) return 0;
  // Whoever has turned Windows' mobile hotspot on means phones to join it.
  if (link.kind == NetworkLink::Kind::kWiFi) return link.address == "192.168.137.1" ? 5 : 4;
  if (!is_made_up(link)) return link.has_gateway ? 3 : 2;
  // An external switch of Hyper-V's takes over the real adapter's number and gateway.
  return link.has_gateway && link.description.find("Hyper-V") != std::string::npos ? 1 : 0;
}

void add_links_of(const IP_ADAPTER_ADDRESSES& adapter, std::vector<NetworkLink>& links) {
  if (adapter.OperStatus != IfOperStatusUp) return;
  const NetworkLink::Kind kind = adapter.IfType == IF_TYPE_IEEE80211         ? NetworkLink::Kind::kWiFi
                                 : adapter.IfType == IF_TYPE_ETHERNET_CSMACD ? NetworkLink::Kind::kEthernet
                                                                             : NetworkLink::Kind::kOther;
  for (const auto* own = adapter.FirstUnicastAddress; own != nullptr; own = own->Next) {
    const auto& bytes = reinterpret_cast<const sockaddr_in*>(own->Address.lpSockaddr)->sin_addr.S_un.S_un_b;
    links.push_back({kind, from_utf16(adapter.Description),
                     fmt::format("{}.{}.{}.{}", bytes.s_b1, bytes.s_b2, bytes.s_b3, bytes.s_b4),
                     adapter.FirstGatewayAddress != nullptr});
  }
}

std::vector<NetworkLink> network_links() {
  constexpr ULONG kWanted =
      GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
  std::vector<IP_ADAPTER_ADDRESSES> room;
  ULONG size = 16384;
  ULONG result = ERROR_BUFFER_OVERFLOW;
  while (result == ERROR_BUFFER_OVERFLOW) {
    room.resize(size / sizeof(IP_ADAPTER_ADDRESSES) + 1);
    result = GetAdaptersAddresses(AF_INET, kWanted, nullptr, room.data(), &size);
  }
  std::vector<NetworkLink> links;
  if (result != NO_ERROR) return links;
  for (const IP_ADAPTER_ADDRESSES* adapter = room.data(); adapter != nullptr; adapter = adapter->Next)
    add_links_of(*adapter, links);
  return links;
}

}  // namespace

std::string address_for_phones(const std::vector<NetworkLink>& links) {
  const auto best = std::ranges::max_element(links, {}, promise_of);
  return best != links.end() && promise_of(*best) > 0 ? best->address : "";
}

std::string machine_address() { return address_for_phones(network_links()); }

std::string machine_name() {
  std::array<wchar_t, 256> name{};
  DWORD size = name.size();
  GetComputerNameExW(ComputerNameDnsHostname, name.data(), &size);
  return from_utf16(name.data());
}

}  // namespace vedette
