#pragma once

#include <string>

namespace rootsmith::net {

// Of the Bearer challenge in a WWW-Authenticate header, as in 'Bearer realm="URL",scope="a:b:pull,push"'.
// Empty if absent.
std::string challenge_parameter(const std::string& challenge, const std::string& name);

}  // namespace rootsmith::net
