#include <elf.h>
#include <fmt/format.h>

#include "audit/rules/rules.hpp"
#include "base/shell_patterns.hpp"
#include "cpu/analysis.hpp"
#include "cpu/declared.hpp"
#include "cpu/probes.hpp"

namespace rootsmith::audit {
namespace {

enum class Runs { unguarded, unproven, chosen, allowed };

class InstructionCheck {
 public:
  InstructionCheck(const Binary& binary, const cpu::Program& program, const Policy& policy)
      : file_(binary.file),
        report_(*binary.report),
        level_(binary.level),
        listing_(program.listing),
        graph_(program.graph),
        policy_(policy) {
    for (const auto& use : listing_.uses) add_use(use);
  }

  // Whether the names of its functions could change or explain a finding.
  bool wants_names() const {
    return !file_.is_object() && file_.is_stripped() &&
           std::ranges::any_of(causes_, [](const auto& each) { return each.first.first <= Runs::unproven; });
  }

  void report(const Panel& panel) const {
    for (const auto& standard : panel.standards) {
      Judgement judgement;
      for (const auto& [key, by_function] : causes_) {
        // A file that already fails for a feature needs no note on its unproven uses of that feature.
        const bool is_moot = key.first == Runs::unproven && causes_.contains({Runs::unguarded, key.second});
        if ((key.second & standard.features) == 0 && !is_moot)
          report_feature(key.first, key.second, by_function, standard, judgement);
      }
      if (!listing_.regions.empty()) check_declarations(standard, judgement);
      std::move(judgement).add_to(report_, standard);
    }
    report_.undecoded_bytes = listing_.undecoded_bytes;
    if (listing_.undecoded_bytes == 0) return;
    report_.notes.push_back(
        {"undecoded", "",
         fmt::format("{} bytes of its executable sections could not be told to be code, and were not checked",
                     listing_.undecoded_bytes)});
  }

 private:
  cpu::Features granted() const { return level_ != nullptr ? level_->features : 0; }

  std::uint64_t shown_address(std::uint64_t address) const {
    if (file_.machine == EM_ARM) address &= ~std::uint64_t{1};
    return address - (file_.is_object() ? listing_.region_of(address)->code.start : 0);
  }

  // As objdump prints it.
  std::string encoding_of(const cpu::Code& code, const cpu::Use& use) const {
    const bool is_thumb = file_.machine == EM_ARM && use.address % 2 != 0;
    const unsigned unit = file_.big_endian || cpu::family_of(file_.machine)->unit == 1 ? 1
                          : is_thumb                                                   ? 2
                                     : std::min<unsigned>(use.size, 4);
    Strings pieces;
    for (unsigned at = 0; at < use.size; at += unit) {
      pieces.push_back(
          fmt::format("{:0{}x}", code.number(use.address - (is_thumb ? 1 : 0) + at, unit), 2 * unit));
    }
    return join(pieces, " ");
  }

  void add_use(const cpu::Use& use) {
    const auto index = graph_.function_at(use.address);
    const auto& function = graph_.nodes[index];
    const auto vouched = use.vouched | function.vouched | granted();
    const auto if_uncovered = use.is_allowed   ? Runs::allowed
                              : use.is_exposed ? Runs::unguarded
                                               : Runs::unproven;
    for (auto rest = use.missing; rest != 0; rest &= rest - 1) {
      const auto feature = rest & -rest;
      const auto verdict = (feature & vouched) != 0 ? Runs::chosen : if_uncovered;
      if (verdict == Runs::unproven && vouched != 0) tested_for_less_ |= feature;
      auto& cause = causes_[{verdict, feature}][index];
      if (cause.count++ != 0) continue;
      const auto& region = *listing_.region_of(use.address);
      cause.function = demangle(function.name);
      cause.instruction = listing_.decoder->name(region.code, use.address);
      cause.encoding = encoding_of(region.code, use);
      cause.section = region.name;
      cause.address = shown_address(use.address);
      if (verdict == Runs::unguarded) cause.callers = callers_of(function);
    }
  }

  Strings callers_of(const cpu::Node& function) const {
    constexpr int longest_way = 32;
    Strings callers;
    auto index = function.exposed_by;
    for (int i = 0; i < longest_way && index < graph_.nodes.size();
         ++i, index = graph_.nodes[index].exposed_by) {
      const auto& node = graph_.nodes[index];
      if (index >= graph_.function_count || listing_.region_of(node.start)->is_linkage_table()) continue;
      callers.push_back(!node.name.empty() ? demangle(node.name)
                        : node.is_main     ? "main"
                                           : fmt::format("{:#x}", shown_address(node.start)));
      if (node.is_main) break;
    }
    return callers;
  }

  std::string cpu_of(const Standard& standard) const {
    if (level_ != nullptr) return std::string(level_->name);
    const auto& target = standard.platform.target;
    return target.fpu.empty() ? target.cpu : target.cpu + " with " + target.fpu;
  }

  std::string rebuild(const Standard& standard) const {
    const auto& target = standard.platform.target;
    return fmt::format(
        "Build {} with {}{}{}.",
        file_.is_rust() ? "its Rust with no -C target-cpu or -C target-feature, and its C" : "it",
        standard.family->option, level_ != nullptr ? level_->name : target.cpu,
        target.fpu.empty() ? "" : " -mfpu=" + target.fpu);
  }

  std::string how_to_allow(const Finding& finding) const {
    if (std::ranges::none_of(finding.causes, &std::string::empty, &Cause::function))
      return "pass --allow-function or --allow-file.";
    return file_.is_mach_o ? "pass --allow-file, or audit it with --allow-function before it is stripped."
                           : "pass --allow-file, or --allow-function with --debug for the names.";
  }

  void report_feature(Runs verdict, cpu::Features feature, const std::map<std::size_t, Cause>& by_function,
                      const Standard& standard, Judgement& judgement) const {
    const std::string name(standard.family->name_of(feature));
    Finding finding{.subject = name};
    for (const auto& each : by_function) finding.causes.push_back(each.second);
    if (verdict == Runs::unguarded) {
      finding.rule = "cpu";
      finding.message = fmt::format("uses {}, which {} lacks (it takes {})", name, cpu_of(standard),
                                    standard.family->providers_of(feature));
      finding.remedy = rebuild(standard) + " If it tests the CPU first, " + how_to_allow(finding);
      return judgement.findings.push_back(std::move(finding));
    }
    if (verdict == Runs::unproven) {
      finding.rule = "unproven";
      finding.message = fmt::format("uses {}, which {} lacks, {}", name, cpu_of(standard),
                                    (tested_for_less_ & feature) != 0
                                        ? "after a test of the CPU that may ask for less"
                                        : "in code that a test of the CPU may or may not guard");
      finding.remedy = fmt::format(
          "To settle it, run its tests on {}, or read what leads to that code. If it is guarded, {}",
          cpu_of(standard), how_to_allow(finding));
      return (policy_.strict ? judgement.findings : judgement.notes).push_back(std::move(finding));
    }
    finding.rule = verdict == Runs::chosen ? "cpu-dispatch" : "cpu-allowed";
    finding.message = fmt::format("uses {} in code that is {}", name,
                                  verdict == Runs::chosen ? "guarded or unused" : "allowed");
    judgement.notes.push_back(std::move(finding));
  }

  // A linker gives a file the highest attributes of its parts, so code that is chosen at run time raises
  // them.
  bool has_optional_code() const {
    const auto is_chosen = [](const cpu::Node& each) { return each.vouched != 0; };
    const auto asks = [&](const elf::Symbol& each) { return cpu::describes_cpu(each.name, file_.machine); };
    return matches_path(policy_.allowed_files, report_.path, report_.member) ||
           (causes_.empty() && std::ranges::any_of(file_.dynamic_symbols, asks)) ||
           std::ranges::any_of(causes_,
                               [](const auto& each) { return each.first.first != Runs::unguarded; }) ||
           (file_.is_object() && graph_.function_count != 0 &&
            std::ranges::all_of(std::span(graph_.nodes).first(graph_.function_count), is_chosen));
  }

  void check_declarations(const Standard& standard, Judgement& judgement) const {
    for (const auto& declared : cpu::declared_needs(file_)) {
      if ((declared.features & ~(standard.features | granted())) == 0) continue;
      const bool excused = !declared.enforced && has_optional_code();
      (excused ? judgement.notes : judgement.findings)
          .push_back(
              {"cpu-attribute", declared.level,
               fmt::format("was built{} for {}, says its {}, and the target is {}", excused ? " in part" : "",
                           declared.level, declared.source, cpu_of(standard)),
               excused ? ""
               : declared.source.starts_with("GO")
                   ? "Build it with a lower " + declared.source + ", or with none."
                   : rebuild(standard)});
    }
  }

  const elf::File& file_;
  FileReport& report_;
  const cpu::Level* level_;
  const cpu::Listing& listing_;
  const cpu::CallGraph& graph_;
  const Policy& policy_;
  cpu::Features tested_for_less_ = 0;
  std::map<std::pair<Runs, cpu::Features>, std::map<std::size_t, Cause>> causes_;
};

// Compilers make copies and parts of a function, such as sum.constprop.0.
std::string without_clone_suffix(const std::string& name) {
  auto end = name.size();
  for (const auto* suffix : {".constprop.", ".isra.", ".part.", ".cold", ".lto_priv."})
    end = std::min(end, name.find(suffix));
  return name.substr(0, end);
}

std::deque<cpu::Program> analyse(std::span<const Binary> binaries, cpu::Features available,
                                 const Policy& policy, Names& names) {
  std::deque<cpu::Program> programs;
  for (const auto& binary : binaries) programs.emplace_back(binary.file, available);
  cpu::analyse(programs, available, [&](std::size_t index, const cpu::Node& function) {
    const auto& file = binaries[index].file;
    const auto* report = binaries[index].report;
    const auto& allowed = policy.allowed_functions;
    const std::string name(function.name);
    const auto whole = without_clone_suffix(name);
    return matches_path(policy.allowed_files, report->path, report->member) ||
           (!name.empty() &&
            ((!allowed.empty() && std::ranges::any_of(Strings{name, demangle(name), whole, demangle(whole)},
                                                      [&](const auto& each) {
                                                        // An Objective-C name such as +[A go] reads as a
                                                        // pattern.
                                                        return matches_any(allowed, each) ||
                                                               std::ranges::count(allowed, each) > 0;
                                                      })) ||
             (!file.is_object() && names.is_of_allowed_object(name))));
  });
  return programs;
}

// Returns false if no debug file or unstripped copy has the names.
bool report_with_names(Binary binary, const Panel& panel, cpu::Features available, const Policy& policy,
                       Names& names) {
  const auto named = names.find(binary.file);
  if (!named) return false;
  const auto bytes = named->input->read_binary(named->path);
  try {
    binary.file.symbols = elf::read(bytes.view, elf::Detail::code).symbols;
  } catch (const Error& error) {
    throw Error(fmt::format("its names are in {}, and {}", named->input->display(named->path), error.what()));
  }
  InstructionCheck(binary, analyse({&binary, 1}, available, policy, names)[0], policy).report(panel);
  return true;
}

}  // namespace

void check_instructions(std::span<const Binary> binaries, const Panel& panel, const Policy& policy,
                        Names& names) {
  if (panel.standards.empty() || panel.standards[0].family == nullptr) return;
  auto available = ~cpu::Features{0};
  for (const auto& standard : panel.standards) available &= standard.features;
  const auto analysed = analyse(binaries, available, policy, names);
  for (std::size_t i = 0; i < binaries.size(); ++i) {
    const InstructionCheck check(binaries[i], analysed[i], policy);
    if (!check.wants_names() || !report_with_names(binaries[i], panel, available, policy, names))
      check.report(panel);
  }
}

}  // namespace rootsmith::audit
