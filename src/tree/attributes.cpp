#include "tree/attributes.hpp"

#include <algorithm>

#include "base/pattern.hpp"

namespace rootsmith::tree {
namespace {

// In the order of their numbers.
const Strings capability_names = split(
    "chown dac_override dac_read_search fowner fsetid kill setgid setuid setpcap linux_immutable "
    "net_bind_service net_broadcast net_admin net_raw ipc_lock ipc_owner sys_module sys_rawio sys_chroot "
    "sys_ptrace sys_pacct sys_admin sys_boot sys_nice sys_resource sys_time sys_tty_config mknod lease "
    "audit_write audit_control setfcap mac_override mac_admin syslog wake_alarm block_suspend audit_read "
    "perfmon bpf checkpoint_restore",
    ' ');

std::uint64_t capability_mask(const std::string& names) {
  if (names.empty() || names == "all") return (std::uint64_t{1} << capability_names.size()) - 1;
  std::uint64_t mask = 0;
  for (const auto& name : split(names, ',')) {
    const auto found = std::ranges::find(capability_names, name.starts_with("cap_") ? name.substr(4) : "");
    if (found == capability_names.end())
      throw Error("there is no capability '" + name + "'", "See 'man 7 capabilities'.");
    mask |= std::uint64_t{1} << (found - capability_names.begin());
  }
  return mask;
}

}  // namespace

std::string capability_bytes(const std::string& text) {
  static const Pattern clause_form("^([a-z_,]*)(([=+-][eip]*)+)$");
  std::map<char, std::uint64_t> sets;
  for (const auto& clause : split(lower_case(text), ' ')) {
    const auto parts = clause_form.groups(clause);
    if (parts.empty())
      throw Error("'" + clause + "' is not as setcap takes it", "For example: cap_net_raw=ep");
    const auto mask = capability_mask(parts[1]);
    bool adds = true;
    for (const char letter : parts[2]) {
      if (letter == '=') std::ranges::for_each(sets, [&](auto& set) { set.second &= ~mask; });
      if (letter < 'a') adds = letter != '-';
      if (letter >= 'a') sets[letter] = adds ? sets[letter] | mask : sets[letter] & ~mask;
    }
  }
  // Revision 2 of vfs_cap_data.
  std::string bytes;
  for (const std::uint64_t word :
       {0x02000000 | std::uint64_t{sets['e'] != 0}, sets['p'], sets['i'], sets['p'] >> 32, sets['i'] >> 32}) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

}  // namespace rootsmith::tree
