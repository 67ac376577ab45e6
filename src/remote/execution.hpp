#pragma once

#include "remote/action.hpp"

namespace rootsmith::remote {

// Looks the action up in the server's cache. A cached failure counts as no result.
std::optional<api::ActionResult> find_cached(const Connection& connection, const Action& action);

// Has a worker run the action, whatever the cache holds, and follows it to its end. Ctrl-C cancels it.
// `upload` is called before each start, as the server may have evicted an input.
// The status is OK, unless the step ran out of time or of another resource.
api::ExecuteResponse execute(const Connection& connection, const Action& action,
                             const std::function<void()>& upload);

}  // namespace rootsmith::remote
