#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// The entries of `tools`, after the sections that stand for such entries. Throws UsageError.
void read_tools(const Value& root, Spec& spec);

// `sysroot.libc`, or what the key that is named for this libc stands for. Blank if it has neither.
Value asked_libc(const Value& sysroot, const target::Libc& libc);

// The libc that `sysroot` asks to be built, if any. It comes after the tools, so that it can use theirs.
void read_libc(const Value& root, const target::Table& targets, Spec& spec);

}  // namespace rootsmith::spec
