#pragma once

#include "base/place_error.hpp"
#include "build/runner.hpp"
#include "cli/open_store.hpp"
#include "cli/remote_arguments.hpp"

namespace rootsmith::cli {

// What the commands that run steps have in common.
struct BuildArguments {
  build::BuildOptions options;
  RemoteArguments remote;
  std::string signing_key;
  Strings trusted_keys;
  std::string vendor;
  std::string release_version;
  Strings only;
  bool locked = false;
  bool offline = false;
  bool json = false;

  void define_services(Command& command) {
    command.option("--cache-from", options.shared.from,
                   "Take step results from this registry's HOST/NAME; repeatable");
    command.option("--trust", trusted_keys, "Take only results that this public key has signed; repeatable");
    command.flag("--plain-http", options.shared.plain_http, "Use no TLS with the registries named here");
    remote.define(command);
  }

  // The options of every command that runs steps, which `plan` does not.
  void define_running(Command& command) {
    define_services(command);
    command.option("-j,--jobs", options.run.jobs, "Jobs at once, over all steps (the processor count)");
    command.option("--vendor", vendor, "Take every input from this folder, which 'vendor' wrote");
    command.flag("--json", json, "Print the results as JSON");
    define_verbose(command);
  }

  void define_verbose(Command& command) {
    command.flag("-v,--verbose", options.run.verbose, "Print what each step prints, as it comes");
  }

  void define_cache_to(Command& command) {
    command.option("--cache-to", options.shared.to, "Put step results in this registry's HOST/NAME");
    command.option("--sign", signing_key,
                   "Sign what goes to a registry with this key: a file, or env://NAME");
  }
  void define_locked(Command& command) { command.flag("--locked", locked, "Refuse a missing or stale lock"); }
  void define_offline(Command& command) {
    command.flag("--offline", offline, "Fetch nothing from the network");
  }
  void define_release_version(Command& command) {
    command.option("--release-version", release_version, "The release's version, over that of the spec");
  }
  void define_only(Command& command) {
    command.option("--only", only, "Some of sysroot,toolchain,rootfs,image,library,release,wheels");
  }

  Strings kinds() const { return split(join(only, ","), ','); }
  // A vendored folder has no index to lock from.
  packages::LockPolicy policy() const {
    return locked || !vendor.empty() ? packages::LockPolicy::locked : packages::LockPolicy::update_if_needed;
  }

  void require_cache_to_sign() const {
    if (!signing_key.empty() && options.shared.to.empty())
      throw UsageError("--sign has nothing to sign", "Add --cache-to, or sign an image with 'push --sign'.");
  }

  OpenStore open(Globals globals) {
    if (!signing_key.empty())
      options.shared.signer = at_place("--sign", [&] { return oci::Key::read_private(signing_key); });
    for (const auto& key : trusted_keys)
      options.shared.trusted.push_back(at_place("--trust", [&] { return oci::Key::read_public(key); }));
    options.remote = remote.server();
    if (options.remote && offline)
      throw UsageError("--remote-executor needs the network", "Leave out --offline.");
    if (!vendor.empty() && !fs::is_directory(vendor)) {
      throw UsageError("--vendor " + vendor + ": there is no such folder",
                       "Write it with 'rootsmith vendor'.");
    }
    globals.network.vendor = vendor;
    return OpenStore(globals, offline);
  }
};

// Removes and returns the last word. Throws UsageError unless there is another before it.
inline std::string take_last(Strings& words, const std::string& usage) {
  if (words.size() < 2) throw UsageError("too few arguments", "Usage: rootsmith " + usage);
  auto last = words.back();
  words.pop_back();
  return last;
}

}  // namespace rootsmith::cli
