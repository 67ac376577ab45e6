#pragma once

// libsolv's headers, for .cpp files only. They name a field `requires`, which C++20 took as a keyword.
#include <cstdio>
#include <memory>
#include <string_view>

#include "base/error.hpp"

#ifdef __clang__
#pragma clang diagnostic ignored "-Wkeyword-macro"
#endif
#define requires dep_requires
extern "C" {
#include <solv/evr.h>
#include <solv/pool.h>
#include <solv/pool_parserpmrichdep.h>
#include <solv/poolarch.h>
#include <solv/repo.h>
#include <solv/repo_deb.h>
#include <solv/repo_repomdxml.h>
#include <solv/repo_rpmdb.h>
#include <solv/repo_rpmmd.h>
#include <solv/solver.h>
}
#undef requires

namespace rootsmith::packages {

using PoolHandle = std::unique_ptr<Pool, void (*)(Pool*)>;

inline PoolHandle make_pool(int distribution_type) {
  PoolHandle pool(pool_create(), pool_free);
  pool_setdisttype(pool.get(), distribution_type);
  return pool;
}

struct IdQueue : Queue {
  IdQueue() { queue_init(this); }
  IdQueue(const IdQueue&) = delete;
  ~IdQueue() { queue_free(this); }

  const Id* begin() const { return elements; }
  const Id* end() const { return elements + count; }
};

// The text must outlive the stream.
inline std::unique_ptr<FILE, int (*)(FILE*)> stream_of(std::string_view text) {
  auto* stream = ::fmemopen(const_cast<char*>(text.data()), text.size(), "r");
  if (stream == nullptr) throw_system_error("reading an index");
  return {stream, std::fclose};
}

}  // namespace rootsmith::packages
