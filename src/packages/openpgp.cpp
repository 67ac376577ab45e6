#include "packages/openpgp.hpp"

#include <set>
#include <utility>

#include "base/base64.hpp"
#include "base/error.hpp"

namespace rootsmith::packages {

std::string without_armor(std::string_view keys) {
  constexpr std::string_view armor_start = "-----BEGIN PGP PUBLIC KEY BLOCK-----";
  if (keys.find(armor_start) == std::string_view::npos) return std::string(keys);
  std::string binary;
  std::optional<std::string> block;
  for (const auto& whole_line : split(keys, '\n')) {
    const auto line = trim(whole_line);
    if (line.ends_with(armor_start)) {
      block = "";
    } else if (block && line.starts_with("-----END")) {
      const auto text = *std::exchange(block, std::nullopt);
      binary += with_context("the key's armor is damaged", [&] { return from_base64(text); });
    } else if (block && line.find(':') == std::string_view::npos &&
               !(line.starts_with('=') && line.size() == 5)) {
      *block += line;
    }
  }
  return binary;
}

std::vector<SignatureReport> read_reports(const std::string& status) {
  static const std::set<std::string> verdicts{"GOODSIG",   "EXPSIG", "EXPKEYSIG",
                                              "REVKEYSIG", "BADSIG", "ERRSIG"};
  std::vector<SignatureReport> reports;
  for (const auto& line : split(status, '\n')) {
    const auto words = split(line, ' ');
    if (words.size() < 3) continue;
    if (verdicts.contains(words[1])) reports.push_back({words[1], words[2]});
    if (words[1] == "VALIDSIG" && words.size() >= 12 && !reports.empty()) {
      reports.back().key = words[2];
      reports.back().primary_key = words[11];
      // These are OpenPGP's numbers for MD5, SHA-1 and RIPEMD-160.
      reports.back().weak_hash = words[9] == "1" || words[9] == "2" || words[9] == "3";
    }
  }
  return reports;
}

}  // namespace rootsmith::packages
