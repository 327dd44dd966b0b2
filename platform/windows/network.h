#pragma once

#include <string>
#include <vector>

namespace vedette {

/// An IPv4 address of an adapter that is up.
struct NetworkLink {
  enum class Kind { kWiFi, kEthernet, kOther };

  Kind kind = Kind::kOther;
  std::string description;  ///< The driver's, such as "Hyper-V Virtual Ethernet Adapter".
  std::string address;
  bool has_gateway = false;
};

/// Empty if no phone could reach any of them.
std::string address_for_phones(const std::vector<NetworkLink>& links);

}  // namespace vedette
