#include "audit/file_audit.hpp"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "archive/reader.hpp"
#include "audit/hwcaps.hpp"
#include "audit/packages/packages.hpp"
#include "elf/bytes.hpp"
#include "elf/go.hpp"

namespace rootsmith::audit {
namespace {

class FileAudit {
 public:
  FileAudit(AuditedFile& audited, const Shared& shared)
      : audited_(audited), location_(audited.location), shared_(shared), target_(shared.policy.target) {}

  void run() {
    guarded("", [&] {
      whole_ = location_.input->read_binary(location_.path);
      auto bytes = whole_.view;
      if (format_of(bytes) == Format::universal) bytes = pick_slice(bytes, target_);
      format_of(bytes) == Format::archive ? add_members(bytes) : add("", bytes);
      for (auto& [panel, binaries] : binaries_) {
        check_instructions(binaries, *panel, shared_.policy, shared_.names);
        if (shared_.policy.hardening)
          std::ranges::move(check_hardening(binaries, *panel), std::back_inserter(audited_.faults));
      }
      for (const auto& [cpu, group] : apple_binaries_)
        check_instructions(group.second, group.first, shared_.policy, shared_.names);
    });
    audited_.reports = {std::make_move_iterator(reports_.begin()), std::make_move_iterator(reports_.end())};
  }

 private:
  FileReport& report_for(const std::string& member, bool reuse) {
    if (reuse && !reports_.empty() && reports_.back().member == member) return reports_.back();
    return reports_.emplace_back(FileReport{location_.input->display(location_.path), member});
  }

  template <typename Work>
  void guarded(const std::string& member, const Work& work) {
    const auto before = reports_.size();
    try {
      work();
    } catch (const UsageError&) {
      throw;
    } catch (const Error& error) {
      mark_unreadable(report_for(member, reports_.size() > before), error.what(),
                      "Build, copy or download it again.");
    }
  }

  // Only the index shows that an archive was cut between two members.
  static void check_index(std::string_view index, std::size_t archive_size) {
    constexpr std::size_t header_size = 60;
    Cursor offsets(index, true);
    for (auto count = offsets.number(4); count > 0; --count) {
      if (offsets.number(4) + header_size > archive_size)
        throw_damaged("its index names a member past its end");
    }
  }

  void add_members(std::string_view bytes) {
    if (bytes == "!<arch>\n") {
      auto& report = report_for("", false);
      report.kind = "object";
      return note_unchecked(report, "is an empty archive");
    }
    auto reader = archives::Reader::from_memory(bytes, "it is truncated or damaged");
    std::string_view last;
    while (const auto member = reader.next()) {
      last = contents_.emplace_back(reader.read_all());
      // The index of symbols may start with any bytes.
      if (member->path == "/") check_index(last, bytes.size());
      if (member->path != "/" && member->path != "/SYM64/")
        guarded(member->path, [&] { add(member->path, last); });
    }
    // libarchive takes a header that is cut short for the end.
    if (contents_.empty() || !(bytes.ends_with(last) || bytes.substr(0, bytes.size() - 1).ends_with(last))) {
      throw_damaged("it ends within a member's header");
    }
  }

  void add(const std::string& member, std::string_view bytes) {
    const auto format = format_of(bytes);
    if (format == Format::other) return;
    auto& report = report_for(member, false);
    if (format == Format::elf) {
      add_elf({elf::read(bytes, elf::Detail::code), &report});
    } else if (format == Format::mach_o) {
      add_mach_o(elf::read_mach_o(bytes), report);
    } else if (format == Format::bitcode) {
      report.kind = "object";
      report.machine = "LLVM bitcode";
      note_unchecked(report, "holds no machine code until it is linked");
    } else {
      mark_unreadable(report, "it is a thin or nested archive", "Audit the files that it holds or names.");
    }
  }

  static void note_unchecked(FileReport& report, const std::string& reason) {
    report.notes.push_back({"unchecked", "", reason + ", so it was not checked"});
  }

  // An image or a package may hold a cross compiler's libraries.
  static void pass_over_foreign(FileReport& report) {
    report.findings.clear();
    note_unchecked(report, "is for another machine");
  }

  void refuse_machine(FileReport& report) const {
    report.findings.push_back({"machine", report.machine,
                               target_.triple.empty()
                                   ? fmt::format("is for {}, which is not known", report.machine)
                                   : fmt::format("is ELF for {}, not for {}", report.machine, target_.triple),
                               "Build it with the target's toolchain, or leave it out."});
    if (shared_.panels.is_own_system(*location_.input)) pass_over_foreign(report);
  }

  void add_mach_o(elf::MachO file, FileReport& report) {
    auto standard = check_mach_o(file, report, shared_.policy);
    if (shared_.panels.is_own_system(*location_.input)) return pass_over_foreign(report);
    if (!standard) return;
    if (file.code.debug_only) return note_unchecked(report, "holds only debug information");
    auto& [panel, binaries] = apple_binaries_[standard->platform.target.cpu];
    panel.standards = {std::move(*standard)};
    elf::name_go_functions(file.code);
    binaries.push_back({std::move(file.code), &report});
  }

  void add_elf(Binary binary) {
    const auto& file = binary.file;
    auto& report = *binary.report;
    if (file.type != ET_REL && file.type != ET_EXEC && file.type != ET_DYN)
      throw Error("it is no program, library or object");
    add_facts(file, report);
    const auto* architecture = architecture_of(file);
    if (!is_kept_for_others(file, location_)) {
      if (reports_.size() == 1) audited_.architecture = architecture;
    } else if (architecture == nullptr || target_.architecture == nullptr ||
               !architecture->same_machine(*target_.architecture)) {
      return pass_over_foreign(report);
    }
    const auto* panel = shared_.panels.of(file, *location_.input);
    if (panel == nullptr) return refuse_machine(report);
    if (!panel->is_own_system) report.judged_as = panel->architecture->port_name();
    if (file.debug_only) return note_unchecked(report, "holds only debug information");
    if (std::ranges::count(file.symbols, "__gnu_lto_slim", &elf::Symbol::name) != 0)
      note_unchecked(report, "holds no machine code until it is linked");
    for (const auto& system : panel->absent) {
      const auto* whole = target::Systems::shipped().find(system);
      const bool has_port = whole != nullptr && whole->platform_for(*panel->architecture) != nullptr;
      report.findings.push_back(
          {"machine",
           report.machine,
           has_port
               ? fmt::format("is for {}, and {} was given for another machine only", report.machine, system)
               : fmt::format("is for {}, a machine that {} does not run on", report.machine, system),
           has_port ? fmt::format("Write '--system {}', with no machine in the name.", system)
                    : "Leave that system out.",
           {},
           {system}});
    }
    for (const auto& standard : panel->standards)
      check_loading(file, location_, standard).add_to(report, standard);
    if (!file.is_object() && report.member.empty()) {
      audited_.panel = panel;
      audited_.linkage = shared_.linkages.add(location_, file);
    }
    if (!file.is_object() && !file.is_program())
      binary.level = hwcaps_level(cpu::family_of(file.machine), location_.path);
    elf::name_go_functions(binary.file);
    binaries_[panel].push_back(std::move(binary));
  }

  AuditedFile& audited_;
  const Location& location_;
  const Shared& shared_;
  const target::Target& target_;
  Bytes whole_;
  // Deques, as the binaries point into both.
  std::deque<std::string> contents_;
  std::deque<FileReport> reports_;
  std::map<const Panel*, std::vector<Binary>> binaries_;
  // By their oldest CPU, which may differ between the members of an archive.
  std::map<std::string, std::pair<Panel, std::vector<Binary>>> apple_binaries_;
};

}  // namespace

void mark_unreadable(FileReport& report, const std::string& message, const std::string& remedy) {
  report.kind = "unreadable";
  report.findings.push_back({"unreadable", "", message, remedy});
}

void audit_file(AuditedFile& file, const Shared& shared) { FileAudit(file, shared).run(); }

}  // namespace rootsmith::audit
