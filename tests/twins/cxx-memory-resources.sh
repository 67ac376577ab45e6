# shellcheck shell=bash
# A process has one default memory resource.
cat >other.cc <<'END'
#include "twin.h"
#include <memory_resource>
using namespace std::pmr;
EXPORT memory_resource *get() { return get_default_resource(); }
EXPORT memory_resource *heap() { return new_delete_resource(); }
EXPORT void use_pool() { monotonic_buffer_resource pool; (void)pool.allocate(64); }
EXPORT void refuse_all() { set_default_resource(null_memory_resource()); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <memory_resource>
using namespace std::pmr;
struct Counting : memory_resource {
  int calls = 0;
  void *do_allocate(size_t size, size_t) override { return calls++, malloc(size); }
  void do_deallocate(void *block, size_t, size_t) override { free(block); }
  bool do_is_equal(const memory_resource &other) const noexcept override { return this == &other; }
};
CHECKS {
  holds("one heap resource", *call<memory_resource *>("heap") == *new_delete_resource());
  Counting counting;
  set_default_resource(&counting);
  holds("seen there", call<memory_resource *>("get") == &counting);
  call("use_pool");
  say("calls from a pool: %d", counting.calls);
  call("refuse_all");
  holds("set there", throws(std::bad_alloc, (void)get_default_resource()->allocate(8)));
}
END
across
