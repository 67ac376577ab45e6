#include "cli/commands.hpp"

namespace rootsmith::cli {

// Each is defined in the file of its command.
void define_list(Command&);
void define_init(Command&);
void define_check(Command&);
void define_show(Command&);
void define_lock(Command&);
void define_plan(Command&);
void define_build(Command&);
void define_install(Command&);
void define_log(Command&);
void define_run(Command&);
void define_audit(Command&);
void define_push(Command&);
void define_reproduce(Command&);
void define_diff(Command&);
void define_vendor(Command&);
void define_cache(Command&);
void define_doctor(Command&);

const std::vector<CommandInfo>& commands() {
  static const std::vector<CommandInfo> all{
      {"list", "List the shipped specs, targets, systems or libraries", "rootsmith list --targets",
       define_list},
      {"init", "Write a starter spec", "rootsmith init my-toolchain", define_init},
      {"check", "Validate specs, with no network", "rootsmith check my-toolchain.yaml", define_check},
      {"show", "Print a spec with all that it extends merged in", "rootsmith show centos7-aarch64 --json",
       define_show},
      {"lock", "Pin every input of a spec by its SHA-256", "rootsmith lock my.yaml --update zlib1g-dev",
       define_lock},
      {"plan", "Say which steps a build would run, and why", "rootsmith plan centos7-aarch64", define_plan},
      {"build", "Build toolchains, releases, wheels and images",
       "rootsmith build centos7-aarch64 --only toolchain -o dist", define_build},
      {"install", "Put a checked toolchain in a folder, ready to use",
       "rootsmith install aarch64-linux-gnu.2.17 ./arm", define_install},
      {"log", "Print the log of a step, passed or failed", "rootsmith log centos7-aarch64 trial", define_log},
      {"run", "Run a command in a spec's image, with the current folder at /workspace",
       "rootsmith run centos7-aarch64 -- cmake -B build", define_run},
      {"audit", "Say on which systems and CPUs binaries will run",
       "rootsmith audit --system rhel8,ubuntu20.04 dist/", define_audit},
      {"push", "Publish images to a registry, several platforms under one tag",
       "rootsmith push centos7-aarch64 centos7-aarch64-native registry.example.com/team/tools:1",
       define_push},
      {"reproduce", "Rebuild a release from its manifest, and compare",
       "rootsmith reproduce out/hello.manifest.json --vendor inputs", define_reproduce},
      {"diff", "Say how two tarballs, images, manifests or locks differ, and why",
       "rootsmith diff old/my-image.tar out/my-image.tar", define_diff},
      {"vendor", "Copy every input of specs into a folder that serves as their mirrors",
       "rootsmith vendor centos7-aarch64 inputs", define_vendor},
      {"cache", "Measure, verify or shrink the store", "rootsmith cache gc --unused-days 7", define_cache},
      {"doctor", "Say whether this machine can build, and the remedy", "rootsmith doctor", define_doctor},
  };
  return all;
}

}  // namespace rootsmith::cli
