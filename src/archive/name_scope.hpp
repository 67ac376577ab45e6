#pragma once

#include <clocale>

namespace rootsmith::archives {

// libarchive converts names by the thread's locale. Pinning it keeps the caller's out of the bytes.
class Utf8Scope {
 public:
  Utf8Scope() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = ::uselocale(utf8);
  }
  Utf8Scope(const Utf8Scope&) = delete;
  ~Utf8Scope() { ::uselocale(previous_); }

 private:
  locale_t previous_;
};

}  // namespace rootsmith::archives
