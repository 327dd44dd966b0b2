#pragma once

#include <string>
#include <vector>

namespace vedette {

/// What Windows' firewall does, on one kind of network, with connections to this program.
struct FirewallProfile {
  bool is_public = false;
  bool is_on = true;
  bool blocks_everything = false;  ///< Whatever the rules say.
  bool blocks_program = false;     ///< As after "Cancel" to Windows' question. It outweighs any leave.
  bool allows_program = false;
};

/// `profiles` are those in use now, of which the phones' network has one; none if Windows does not say.
std::string firewall_advice_for(const std::vector<FirewallProfile>& profiles, int port);

}  // namespace vedette
