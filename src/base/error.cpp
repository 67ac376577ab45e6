#include "base/error.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/place_error.hpp"

namespace rootsmith {
namespace {

class SystemError : public Error {
 public:
  using Error::Error;
};

std::string remedy_for(int code) {
  switch (code) {
    case ENOSPC:
    case EDQUOT:
      return "Free some space ('rootsmith cache gc --max-size SIZE' shrinks the store) and run again.";
    case EACCES:
      return "Check the owner and the mode of that path, and of the folders above it.";
    case EROFS:
      return "Choose a place that can be written.";
    case EFBIG:
      return "Raise 'ulimit -f', or choose a file system that takes larger files.";
    case EMFILE:
      return "Raise 'ulimit -n', or pass a lower -j.";
    case EAGAIN:
      return "Raise the limit on processes ('ulimit -u', or the container's) or on memory, or pass a lower "
             "-j.";
    case ENOMEM:
      return "Raise the limit on memory ('ulimit -v', or the container's), or pass a lower -j.";
    default:
      return "";
  }
}

SystemError system_error_of(const std::string& what, int code) {
  return SystemError(what + ": " + std::generic_category().message(code), remedy_for(code));
}

// The standard library's message has the form "filesystem error: cannot create directories: CAUSE [PATH]".
SystemError system_error_of(const std::filesystem::filesystem_error& error) {
  const int code = error.code().value();
  std::string doing = error.what();
  doing = doing.substr(0, doing.find(": " + error.code().message()));
  doing.erase(0, doing.find(": ") + 2);
  if (doing == "cannot get current path" || doing == "cannot make absolute path")
    return SystemError("the current folder: " + error.code().message(), "Change to a folder that exists.");
  if (doing == "temp_directory_path")
    return SystemError("TMPDIR: " + error.code().message(), "Set it to a folder that exists, or unset it.");
  if (error.path1().empty()) return system_error_of(doing, code);
  return system_error_of((error.path2().empty() ? error.path1() : error.path2()).string(), code);
}

std::string with_remedy(const Error& error) {
  return error.what() + (error.remedy().empty() ? "" : "\n  " + error.remedy());
}

}  // namespace

void throw_system_error(const std::string& what) { throw system_error_of(what, errno); }

std::string describe(const std::exception& error) {
  if (const auto* ours = dynamic_cast<const Error*>(&error)) return with_remedy(*ours);
  if (const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&error))
    return with_remedy(system_error_of(*file));
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return with_remedy(Error("out of memory", remedy_for(ENOMEM)));
  const auto* call = dynamic_cast<const std::system_error*>(&error);
  if (call != nullptr && call->code() == std::errc::resource_unavailable_try_again)
    return with_remedy(system_error_of("starting a thread", EAGAIN));
  return error.what();
}

void rethrow_for_place(const std::string& place) {
  try {
    throw;
  } catch (SystemError& error) {
    error.add_context(place);
    throw;
  } catch (const std::filesystem::filesystem_error& cause) {
    const auto error = system_error_of(cause);
    throw SystemError(place + ": " + error.what(), error.remedy());
  }
}

}  // namespace rootsmith
