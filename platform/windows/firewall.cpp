#include "platform/windows/firewall.h"

#include <algorithm>

#include <fmt/format.h>
#include <netfw.h>

#include "platform/system.h"
#include "platform/windows/com.h"
#include "platform/windows/folders.h"

namespace vedette {
namespace {

/// One that is in force, for TCP coming in to this program.
struct FirewallRule {
  LONG profiles = 0;
  NET_FW_ACTION action = NET_FW_ACTION_BLOCK;
};

bool is_about(const std::wstring& program, INetFwRule& rule) {
  BSTR name = nullptr;
  rule.get_ApplicationName(&name);
  const bool is_ours = name != nullptr && is_same_but_for_case(name, program);
  SysFreeString(name);
  if (!is_ours) return false;
  constexpr LONG kAnyProtocol = 256;
  VARIANT_BOOL is_enabled = VARIANT_FALSE;
  NET_FW_RULE_DIRECTION direction = NET_FW_RULE_DIR_OUT;
  LONG protocol = 0;
  rule.get_Enabled(&is_enabled);
  rule.get_Direction(&direction);
  rule.get_Protocol(&protocol);
  return is_enabled != VARIANT_FALSE && direction == NET_FW_RULE_DIR_IN &&
         (protocol == NET_FW_IP_PROTOCOL_TCP || protocol == kAnyProtocol);
}

std::vector<FirewallRule> rules_about_program(INetFwPolicy2& policy) {
  std::vector<FirewallRule> found;
  ComPtr<INetFwRules> rules;
  ComPtr<IUnknown> list;
  if (FAILED(policy.get_Rules(rules.GetAddressOf())) || FAILED(rules->get__NewEnum(list.GetAddressOf())))
    return found;
  const ComPtr<IEnumVARIANT> items = interface_of<IEnumVARIANT>(*list.Get());
  const std::wstring program = program_file().native();
  for (VARIANT item{}; items && items->Next(1, &item, nullptr) == S_OK; VariantClear(&item)) {
    if (item.vt != VT_DISPATCH || item.pdispVal == nullptr) continue;
    const ComPtr<INetFwRule> rule = interface_of<INetFwRule>(*item.pdispVal);
    if (!rule || !is_about(program, *rule.Get())) continue;
    rule->get_Profiles(&found.emplace_back().profiles);
    rule->get_Action(&found.back().action);
  }
  return found;
}

FirewallProfile read_profile(INetFwPolicy2& policy, NET_FW_PROFILE_TYPE2 type,
                             const std::vector<FirewallRule>& rules) {
  VARIANT_BOOL is_on = VARIANT_TRUE;
  VARIANT_BOOL blocks_everything = VARIANT_FALSE;
  NET_FW_ACTION usual = NET_FW_ACTION_BLOCK;
  policy.get_FirewallEnabled(type, &is_on);
  policy.get_BlockAllInboundTraffic(type, &blocks_everything);
  policy.get_DefaultInboundAction(type, &usual);
  const auto has_rule = [&](NET_FW_ACTION action) {
    return std::ranges::any_of(rules, [&](const FirewallRule& rule) {
      return (rule.profiles & type) != 0 && rule.action == action;
    });
  };
  return {.is_public = type == NET_FW_PROFILE2_PUBLIC,
          .is_on = is_on != VARIANT_FALSE,
          .blocks_everything = blocks_everything != VARIANT_FALSE,
          .blocks_program = has_rule(NET_FW_ACTION_BLOCK),
          .allows_program = usual == NET_FW_ACTION_ALLOW || has_rule(NET_FW_ACTION_ALLOW)};
}

std::vector<FirewallProfile> profiles_in_use() {
  start_com();
  std::vector<FirewallProfile> profiles;
  ComPtr<INetFwPolicy2> policy;
  LONG in_use = 0;
  if (FAILED(CoCreateInstance(__uuidof(NetFwPolicy2), nullptr, CLSCTX_INPROC_SERVER,
                              IID_PPV_ARGS(policy.GetAddressOf()))) ||
      FAILED(policy->get_CurrentProfileTypes(&in_use))) {
    return profiles;
  }
  const std::vector<FirewallRule> rules = rules_about_program(*policy.Get());
  for (const NET_FW_PROFILE_TYPE2 type :
       {NET_FW_PROFILE2_DOMAIN, NET_FW_PROFILE2_PRIVATE, NET_FW_PROFILE2_PUBLIC}) {
    if ((in_use & type) != 0) profiles.push_back(read_profile(*policy.Get(), type, rules));
  }
  return profiles;
}

bool lets_phones_in(const FirewallProfile& profile) {
  return !profile.is_on || (profile.allows_program && !profile.blocks_program && !profile.blocks_everything);
}

std::string firewall_finding(const std::vector<FirewallProfile>& profiles) {
  // A rule by port, or one of a company's, may let them in all the same.
  const auto surely_blocks = [](const FirewallProfile& profile) {
    return profile.is_on && (profile.blocks_program || profile.blocks_everything);
  };
  const bool is_sure = !profiles.empty() && std::ranges::all_of(profiles, surely_blocks);
  const bool is_public = profiles.size() == 1 && profiles.front().is_public;
  return fmt::format("Windows' firewall {} keeping phones out{}.", is_sure ? "is" : "may be",
                     is_public ? ", on a network that it counts as Public" : "");
}

}  // namespace

std::string firewall_advice_for(const std::vector<FirewallProfile>& profiles, int port) {
  if (!profiles.empty() && std::ranges::all_of(profiles, lets_phones_in)) {
    return fmt::format(
        "Windows' firewall lets phones in. If an antivirus program has a firewall of its own, allow "
        "vedette.exe or TCP port {} there.",
        port);
  }
  const bool blocks_everything = std::ranges::any_of(
      profiles, [](const FirewallProfile& profile) { return profile.is_on && profile.blocks_everything; });
  return fmt::format(
      "{} In Windows Security, open \"Firewall & network protection\", {}choose \"Allow an app through "
      "firewall\", and tick both Private and Public for Vedette. That takes an administrator. Without one, "
      "play on this computer's own screen with a USB webcam, which no firewall hinders.",
      firewall_finding(profiles),
      blocks_everything ? "untick \"Blocks all incoming connections\" under the active network, then " : "");
}

std::string firewall_advice(int port) { return firewall_advice_for(profiles_in_use(), port); }

}  // namespace vedette
