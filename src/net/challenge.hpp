#pragma once

#include <string>

namespace rootsmith::net {

// Returns a parameter of the Bearer challenge in a WWW-Authenticate header, such as the realm of 'Bearer
// realm="URL",scope="a:b:pull,push"'. Empty if absent.
std::string challenge_parameter(const std::string& challenge, const std::string& name);

}  // namespace rootsmith::net
