#pragma once

#include <string>
#include <string_view>

namespace rootsmith::net {

// Without a user, a password or a conda token: fit for a log or a lock.
std::string without_credentials(std::string url);

// For one name of a path, or one value of a query.
std::string escape(std::string_view text);

// `path` is plain text, and is escaped here. An empty one gives the base, with no final slash.
std::string join_url(std::string_view base, std::string_view path);

// Where a reference, such as a Location header, leads from `base`.
std::string resolve_url(const std::string& base, const std::string& reference);

}  // namespace rootsmith::net
