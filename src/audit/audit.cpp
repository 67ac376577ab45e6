#include "audit/audit.hpp"

#include <malloc.h>

#include <algorithm>
#include <deque>

#include "audit/file_audit.hpp"
#include "audit/inputs/spool.hpp"
#include "audit/inputs/wheel.hpp"
#include "audit/packages/packages.hpp"
#include "audit/verdicts.hpp"
#include "base/parallel.hpp"
#include "base/shell_patterns.hpp"

namespace rootsmith::audit {
namespace {

// An audit takes several times a file's size in memory, so files above this size take turns.
constexpr std::uint64_t large_file = 16 << 20;

bool is_tarball_name(const std::string& path) {
  return matches_any({"*.tar", "*.tar.[gx]z", "*.tar.bz2", "*.tar.zst", "*.tgz", "*.zip", "*.jar"}, path);
}

// Groups the binaries that come from packages by their package.
std::map<const Input*, std::vector<AuditedFile*>> by_package(const std::vector<AuditedFile*>& files) {
  std::map<const Input*, std::vector<AuditedFile*>> packages;
  for (auto* file : files) {
    if (file->location.input->package && !file->reports.empty())
      packages[file->location.input].push_back(file);
  }
  return packages;
}

class Audit {
 public:
  Audit(const Policy& policy, unsigned threads) : policy_(policy), threads_(threads), panels_(policy) {}

  // The inputs that are added next belong to this path. Unless the path is empty, it must hold a binary.
  void start(const std::string& path) { paths_.push_back({path}); }

  void add(Input added) { add_borrowed(owned_.emplace_back(std::move(added))); }

  void add_borrowed(const Input& input) {
    inputs_.push_back(&input);
    for (const auto& [path, reason] : input.unreadable)
      add_unreadable(input.display(path), reason, "Let this user read the folder.");
    const bool is_installed = input.place != Input::Place::anywhere;
    for (const auto& [path, entry] : input.tree().entries()) {
      if (entry.kind != tree::Kind::file) continue;
      if (is_package_name(path) && !is_installed) {
        add_package({&input, path});
        continue;
      }
      if (is_tarball_name(path) || is_package_name(path)) report_.unopened.push_back(input.display(path));
      paths_.back().files.push_back(files_.size());
      files_.push_back({{&input, path}});
    }
  }

  void add_unreadable(const std::string& path, const std::string& message, const std::string& remedy) {
    mark_unreadable(paths_.back().unreadable.emplace_back(FileReport{path}), message, remedy);
  }

  // A folder on disk, whose libraries are loaded and not audited.
  void add_library_folder(const fs::path& path) {
    library_path_.push_back({&library_folders_.emplace_back(Input::of_folder(path)), ""});
  }

  Report run() {
    audit_files();
    find_library_path();
    check_packages();
    for (const auto* panel : panels_.all()) check_panel(*panel);
    for (auto& path : paths_) add_to_report(path);
    report_.target = policy_.target;
    add_verdicts(report_, policy_, panels_.all());
    add_faults();
    return std::move(report_);
  }

 private:
  struct Path {
    std::string name;
    std::vector<FileReport> unreadable;
    std::vector<std::size_t> files;
  };

  void add_package(const Location& location) {
    try {
      add(open_package_in(location));
    } catch (const Error& error) {
      add_unreadable(location.input->display(location.path), error.what(),
                     error.remedy().empty() ? "Build, copy or download it again." : error.remedy());
    }
  }

  void audit_files() {
    std::vector<const Input*> named;
    for (const auto& input : policy_.debug) named.push_back(&input);
    named.insert(named.end(), inputs_.begin(), inputs_.end());
    Names names(named, policy_.allowed_files);
    // The first batch is all the large files, and each other file is a batch of its own.
    std::vector<std::vector<std::size_t>> batches(1);
    const auto size_of = [&](std::size_t i) {
      return files_[i].location.input->tree().find(files_[i].location.path)->content.size;
    };
    std::vector<std::pair<std::uint64_t, std::size_t>> by_size;
    for (std::size_t i = 0; i < files_.size(); ++i) by_size.emplace_back(size_of(i), i);
    // The largest files go first, so that no core is still busy with one when the others are done.
    std::ranges::sort(by_size, std::greater());
    for (const auto& [size, i] : by_size)
      (size > large_file ? batches.front() : batches.emplace_back()).push_back(i);
    parallel_for(batches.size(), threads_, [&](std::size_t batch) {
      for (const auto i : batches[batch]) {
        // What earlier work has freed would else add to the peak.
        if (size_of(i) > large_file) ::malloc_trim(0);
        audit_file(files_[i], {policy_, panels_, linkages_, names});
      }
    });
  }

  void find_library_path() {
    for (const auto& pattern : policy_.library_path) {
      for (const auto* input : inputs_) {
        if (matches_any({pattern}, "."))
          library_path_.push_back({input, input->place == Input::Place::site_packages ? site_packages : ""});
        for (const auto& [path, entry] : input->tree().entries()) {
          if (entry.kind == tree::Kind::directory && matches_path({pattern}, path))
            library_path_.push_back({input, path});
        }
      }
    }
  }

  void check_packages() {
    if (!checks_packages_) return;
    std::vector<AuditedFile*> all;
    for (auto& file : files_) all.push_back(&file);
    for (const auto& [input, files] : by_package(all)) {
      check_package_machine(files, *input->package);
      check_package_needs(files, *input->package);
      if (input->package->kind == Package::Kind::wheel) check_wheel(*input, files);
    }
  }

  // Each tag promises a system, so the wheel is audited once more for each.
  void check_wheel(const Input& wheel, const std::vector<AuditedFile*>& files) const {
    for (const auto& system : promised_systems(*wheel.package)) {
      const auto& machine = *system.platforms[0].target.architecture;
      std::map<std::string, AuditedFile*> own;
      for (auto* file : files) {
        if (file->architecture != nullptr && file->architecture->same_machine(machine))
          own[file->reports[0].path] = file;
      }
      if (own.empty()) continue;
      const auto policy = policy_for_tag(policy_, system);
      for (auto& report : audit_beside_others(wheel, policy).files) {
        if (!own.contains(report.path)) continue;
        for (auto& finding : report.findings) {
          finding.systems.clear();
          if (finding.rule == "glibc" || finding.rule == "version" || finding.rule == "libc")
            finding.remedy += " Or give the wheel a tag that it meets.";
          own[report.path]->faults.push_back({report.member, std::move(finding)});
        }
      }
    }
  }

  Report audit_beside_others(const Input& wheel, const Policy& policy) const {
    Audit audit(policy, threads_);
    audit.checks_packages_ = false;
    audit.start("");
    audit.add_borrowed(wheel);
    // An environment has only one wheel of a project.
    std::ranges::copy_if(inputs_, std::back_inserter(audit.inputs_), [&](const Input* other) {
      return other->package && other->place == wheel.place && other->package->name != wheel.package->name;
    });
    for (const auto& folder : library_folders_) audit.library_path_.push_back({&folder, ""});
    return audit.run();
  }

  // Faults do not change where a file runs, so they are added after the verdicts. One that repeats a system's
  // finding is left out.
  void add_faults() {
    std::map<std::pair<std::string, std::string>, FileReport*> reports;
    for (auto& report : report_.files) reports.try_emplace({report.path, report.member}, &report);
    for (auto& file : files_) {
      for (auto& fault : file.faults) {
        auto& findings =
            reports.at({file.location.input->display(file.location.path), fault.member})->findings;
        const auto is_same = [&](const Finding& each) {
          return each.rule == fault.finding.rule && each.subject == fault.finding.subject;
        };
        if (std::ranges::none_of(findings, is_same)) findings.push_back(std::move(fault.finding));
      }
    }
  }

  void check_panel(const Panel& panel) {
    // Each image is loaded on its own. All other inputs are taken to be installed together.
    std::map<const Input*, std::vector<AuditedFile*>> worlds;
    const auto world_of = [&](const Input* input) {
      return panel.is_own_system || input->place == Input::Place::image ? input : nullptr;
    };
    for (auto& file : files_) {
      if (file.panel == &panel) worlds[world_of(file.location.input)].push_back(&file);
    }
    for (const auto& [world, files] : worlds) {
      std::vector<const Input*> inputs;
      for (const auto* input : inputs_) {
        if (world_of(input) == world) inputs.push_back(input);
      }
      auto installed = policy_.installed;
      append(installed, brought_libraries(files, inputs));
      for (const auto& standard : panel.standards) {
        const Loader loader(standard, inputs, library_path_, installed, linkages_);
        check_linking(files, inputs, loader, standard, policy_.allowed_files, threads_);
      }
      if (!checks_packages_) continue;
      for (const auto& [input, own] : by_package(files))
        check_installable(own, *input->package, panel, policy_.surveys);
    }
  }

  void add_to_report(Path& path) {
    auto& all = report_.files;
    const auto before = all.size();
    std::ranges::move(path.unreadable, std::back_inserter(all));
    for (const auto i : path.files) std::ranges::move(files_[i].reports, std::back_inserter(all));
    // A pipeline that audits the wrong folder must not pass.
    if (all.size() != before || path.name.empty()) return;
    mark_unreadable(all.emplace_back(FileReport{path.name}), "it holds no program, library or object",
                    "Check the path. Tarballs within a folder or a tarball are not unpacked.");
  }

  const Policy& policy_;
  unsigned threads_;
  Panels panels_;
  Linkages linkages_;
  bool checks_packages_ = true;
  std::deque<Input> owned_;
  std::vector<const Input*> inputs_;
  std::deque<Input> library_folders_;
  std::vector<Location> library_path_;
  std::vector<Path> paths_;
  std::vector<AuditedFile> files_;
  Report report_;
};

}  // namespace

std::string rules_digest() {
  return
#include "audit_rules_digest.inc"
      ;
}

target::Target with_cpu(target::Target target, const std::string& cpu) {
  target.cpu = cpu;
  if (!target.fpu.empty()) target.fpu = target::Table::shipped().parse(cpu < "armv7" ? "armv6" : "armv7").fpu;
  return target;
}

Report audit_tree(const tree::Tree& tree, const tree::Contents& contents, const Policy& policy,
                  unsigned threads) {
  Audit audit(policy, threads);
  audit.start("");
  Input input(tree, contents);
  // The files of a wheel that is being built.
  const auto metadata = wheel_metadata(tree);
  if (!metadata.empty() && tree.find(replace_all(metadata, ".dist-info", ".data")) != nullptr)
    install_wheel(input, "");
  audit.add(std::move(input));
  return audit.run();
}

Report audit_paths(const Strings& paths, const Policy& policy, unsigned threads,
                   const std::function<store::Downloads&()>& downloads) {
  Audit audit(policy, threads);
  for (const auto& path : paths) {
    audit.start(path);
    try {
      for (auto& input : open_inputs(path, {policy.target.architecture, downloads}))
        audit.add(std::move(input));
    } catch (const UsageError&) {
      throw;
    } catch (const Error& error) {
      audit.add_unreadable(
          path, replace_all(error.what(), path + ": ", ""),
          (is_package_name(path) || path.find("://") != path.npos) && !error.remedy().empty()
              ? error.remedy()
              : "Name a whole binary, static archive, tarball, package or image, or a folder.");
    }
  }
  for (const auto& folder : policy.library_folders) audit.add_library_folder(folder);
  return audit.run();
}

}  // namespace rootsmith::audit
