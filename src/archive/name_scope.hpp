#pragma once

#include <clocale>

namespace rootsmith::archives {

// libarchive converts names by the thread's locale. This fixes the locale, so that the user's cannot change
// an archive's bytes.
class NameScope {
 public:
  // For UTF-8, libarchive composes the names that it reads. What it cannot make ASCII, it leaves as it is.
  enum class Charset { utf8, ascii };

  explicit NameScope(Charset charset = Charset::utf8) {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    static const locale_t ascii = ::newlocale(LC_CTYPE_MASK, "C", nullptr);
    previous_ = ::uselocale(charset == Charset::utf8 ? utf8 : ascii);
  }
  NameScope(const NameScope&) = delete;
  ~NameScope() { ::uselocale(previous_); }

 private:
  locale_t previous_;
};

}  // namespace rootsmith::archives
