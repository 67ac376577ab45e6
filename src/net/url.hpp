#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace rootsmith::net {

// Makes a URL fit for a log or a lock. It removes the user, the password, a conda token, and each query
// parameter that is not known to be harmless.
std::string without_credentials(std::string url);
// Like without_credentials, but keeps the whole query.
std::string without_user(std::string url);
// The parts of a URL that are certainly secret.
Strings credentials_of(const std::string& url);

// Percent-encodes one component of a path, or one value of a query.
std::string escape(std::string_view text);
std::string unescape(const std::string& text);

// `path` is plain text, and is escaped here. An empty one gives the base, with no final slash.
std::string join_url(std::string_view base, std::string_view path);

// Where a reference, such as a Location header, leads from `base`.
std::string resolve_url(const std::string& base, const std::string& reference);

}  // namespace rootsmith::net
