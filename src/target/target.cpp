#include "target/target.hpp"

#include <algorithm>
#include <list>
#include <mutex>

namespace rootsmith::target {

const Architecture* intern(const Architecture& architecture) {
  static std::mutex mutex;
  static std::list<Architecture> all;
  const std::lock_guard lock(mutex);
  const auto found = std::ranges::find(all, architecture);
  return found != all.end() ? &*found : &all.emplace_back(architecture);
}

Target baseline(const Architecture& architecture) {
  return {&architecture, architecture.triple, architecture.cpu_levels.at(0), architecture.baseline_fpu};
}

bool can_derive_glibc(const std::string& base, const std::string& floor) {
  return compare_versions(base, "2.31") <= 0 || compare_versions(floor, "2.34") >= 0;
}

std::string qemu_cpu(const Target& target) {
  const auto& models = target.architecture->qemu_models;
  const auto model = models.find(target.fpu.empty() ? target.cpu : target.cpu + " " + target.fpu);
  return model != models.end() ? model->second : target.architecture->newest_qemu_model;
}

}  // namespace rootsmith::target
