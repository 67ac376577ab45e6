#include "net/challenge.hpp"

namespace rootsmith::net {

std::string challenge_parameter(const std::string& challenge, const std::string& name) {
  for (const char before : {' ', ','}) {
    auto start = challenge.find(before + name + "=");
    if (start == challenge.npos) continue;
    start += name.size() + 2;
    const bool quoted = challenge[start] == '"';
    if (quoted) ++start;
    return challenge.substr(start, challenge.find(quoted ? '"' : ',', start) - start);
  }
  return "";
}

}  // namespace rootsmith::net
