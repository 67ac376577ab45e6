#pragma once

#include <string>

#include "elf/file.hpp"
#include "target/libc.hpp"
#include "yaml/value.hpp"

// Which protections a file's code was compiled with.
namespace rootsmith::audit::hardening {

// systems/common/hardening.yaml
const yaml::Value& knowledge();

struct Evidence {
  // An archive gets the latest state in this list that any of its members has.
  enum class State {
    // The file has no use for it.
    needless,
    // The file lacks the protection, but nothing shows that the flag would add it.
    unknown,
    lacked,
    present,
  };

  State state = State::needless;
  // For a message: what shows that it is lacked, or why that is not known.
  std::string reason;
};

struct Compiled {
  Evidence stack_protector, fortify, control_flow;
};

// An object does not say which libc it was compiled for, and is taken to be for this one.
Compiled compiled_protections(const elf::File& file, const target::Libc& libc);

// Its row of `languages`, or a blank value for C, C++ and Fortran.
const yaml::Value& language_of(const elf::File& file);

}  // namespace rootsmith::audit::hardening
