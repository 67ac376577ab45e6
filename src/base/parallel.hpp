#pragma once

#include <cstddef>
#include <functional>

namespace rootsmith {

// The processors that this process may use.
unsigned processor_count();

// Calls work(0) to work(count - 1) on up to `threads` threads. After a failure it starts no more calls, and
// rethrows the exception of the lowest index that failed.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace rootsmith
