#include <algorithm>

#include <gmock/gmock.h>

#include "platform/system.h"
#include "platform/windows/firewall.h"
#include "platform/windows/network.h"

namespace vedette::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(WindowsAddress, IsTheLikeliestThatAPhoneCanReach) {
  using enum NetworkLink::Kind;
  std::vector<NetworkLink> links{{kEthernet, "Hyper-V Virtual Ethernet Adapter", "172.29.0.1"},
                                 {kEthernet, "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"},
                                 {kEthernet, "TAP-Windows Adapter V9", "10.8.0.6", true},
                                 {kOther, "WireGuard Tunnel", "10.2.0.2", true},
                                 {kOther, "Software Loopback Interface 1", "127.0.0.1"},
                                 {kWiFi, "Intel(R) Wi-Fi 6 AX201", "169.254.3.4"}};
  EXPECT_EQ(address_for_phones({}), "");
  EXPECT_EQ(address_for_phones(links), "");
  for (const NetworkLink& better :
       std::vector<NetworkLink>{{kEthernet, "Hyper-V Virtual Ethernet Adapter #2", "192.168.1.9", true},
                                {kEthernet, "Realtek USB GbE Family Controller", "192.168.9.2"},
                                {kEthernet, "Intel(R) Ethernet Connection I219-V", "192.168.1.7", true},
                                {kWiFi, "Intel(R) Wi-Fi 6 AX201", "192.168.1.8", true},
                                {kWiFi, "Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"}}) {
    links.push_back(better);
    EXPECT_EQ(address_for_phones(links), better.address);
    std::ranges::reverse(links);
    EXPECT_EQ(address_for_phones(links), better.address);
  }
}

TEST(WindowsFirewall, IsBlamedOnlyAsFarAsItIsKnownToBlock) {
  const auto advice = [](const std::vector<FirewallProfile>& profiles) {
    return firewall_advice_for(profiles, 8443);
  };
  const FirewallProfile allowed{.allows_program = true};
  const FirewallProfile refused{.is_public = true, .blocks_program = true, .allows_program = true};
  EXPECT_THAT(advice({allowed}), AllOf(StartsWith("Windows' firewall lets phones in"), HasSubstr("8443")));
  EXPECT_THAT(advice({{.is_on = false, .blocks_program = true}}),
              StartsWith("Windows' firewall lets phones in"));
  EXPECT_THAT(advice({refused}),
              AllOf(HasSubstr("is keeping phones out, on a network that it counts as Public"),
                    HasSubstr("Without one, play on"), Not(HasSubstr("untick"))));
  EXPECT_THAT(advice({{.blocks_everything = true, .allows_program = true}}),
              AllOf(HasSubstr("is keeping"), HasSubstr("untick")));
  for (const std::string& unsure : {advice({}), advice({FirewallProfile{}}), advice({allowed, refused})})
    EXPECT_THAT(unsure, StartsWith("Windows' firewall may be keeping phones out."));
  EXPECT_THAT(firewall_advice(8443), StartsWith("Windows' firewall"));
}

}  // namespace
}  // namespace vedette::test
