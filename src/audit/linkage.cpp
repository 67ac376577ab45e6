#include "audit/linkage.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "audit/defects.hpp"
#include "elf/hash_table.hpp"
#include "elf/loader_relocations.hpp"
#include "elf/machine.hpp"
#include "target/system.hpp"

namespace rootsmith::audit {
namespace {

std::size_t hash_of(std::string_view name) { return std::hash<std::string_view>()(name); }

Linkage::CxxRuntime cxx_runtime_of(const elf::File& file) {
  using Family = Linkage::CxxRuntime::Family;
  for (const auto library : file.libraries) {
    if (library.starts_with("libstdc++")) return {Family::libstdcxx, false, is_own_runtime(library)};
    if (library.starts_with("libc++")) return {Family::libcxx, false, is_own_runtime(library)};
  }
  const auto exports = [&](std::string_view name) {
    return std::ranges::any_of(file.dynamic_symbols,
                               [&](const auto& symbol) { return symbol.defined && symbol.name == name; });
  };
  if (exports("__wrap___gxx_personality_v0")) return {Family::libcxx, false, true};
  // Each C++ runtime has its own texts in any file that can throw, and stripping leaves them.
  const auto data = std::ranges::find(file.sections, ".rodata", &elf::Section::name);
  const auto bytes = data != file.sections.end() ? data->bytes : file.bytes;
  const auto has = [&](std::string_view text) {
    return ::memmem(bytes.data(), bytes.size(), text.data(), text.size()) != nullptr;
  };
  if (!has("N10__cxxabiv117__class_type_infoE")) return {};
  return {has("N10__cxxabiv116__shim_type_infoE") ? Family::libcxx : Family::libstdcxx,
          !exports("__gxx_personality_v0")};
}

}  // namespace

bool is_own_runtime(std::string_view name) { return name.find("-rootsmith.so.") != std::string_view::npos; }

Linkage::Linkage(const elf::File& file)
    : machine(file.machine),
      bits(file.bits),
      big_endian(file.big_endian),
      is_program(file.is_program()),
      is_dynamic(!file.dynamic.empty()),
      has_fixed_addresses(file.type == ET_EXEC),
      is_marked_as_program((file.dynamic_value(DT_FLAGS_1) & DF_1_PIE) != 0),
      has_version_table(file.dynamic.contains(DT_VERSYM)),
      packs_relocations(file.dynamic.contains(DT_RELR) && !relocates_itself(file)),
      has_empty_segment(audit::has_empty_segment(file)),
      is_misaligned(audit::is_misaligned(file)),
      is_stub(audit::is_stub(file)),
      wants_executable_stack(elf::asks_for_executable_stack(file)),
      defect(defect_of(file)),
      glibc_defect(glibc_defect_of(file)),
      skips_system_folders((file.dynamic_value(DT_FLAGS_1) & DF_1_NODEFLIB) != 0),
      has_own_run_path(file.dynamic.contains(DT_RUNPATH)),
      run_path(file.run_path.value_or("")),
      soname(file.soname),
      libraries(file.libraries.begin(), file.libraries.end()),
      filters(file.filters.begin(), file.filters.end()),
      auxiliaries(file.auxiliaries.begin(), file.auxiliaries.end()),
      cxx_runtime(cxx_runtime_of(file)) {
  std::vector<const elf::Version*> needed;
  for (const auto& [index, version] : file.versions) {
    version.library.empty() ? void(versions.emplace(version.name)) : needed.push_back(&version);
  }
  std::ranges::stable_sort(needed, is_earlier_version,
                           [](const auto* each) { return std::string(each->name); });
  for (const auto* each : needed)
    needs.push_back({std::string(each->library), std::string(each->name), each->weak});
  const auto tls = std::ranges::find(file.segments, PT_TLS, &elf::Segment::type);
  if (tls != file.segments.end()) tls_size = tls->size;
  add_symbols(file, needed);
}

void Linkage::add_symbols(const elf::File& file, const std::vector<const elf::Version*>& needed) {
  const auto& symbols = file.dynamic_symbols;
  const auto& machine_facts = elf::machine_of(file);
  const auto& types = elf::loader_relocations(file);
  const bool is_relocated = !relocates_itself(file);
  std::vector<Import> uses(symbols.size(), {.is_used = !file.has_read_relocations});
  for (const auto& relocation : file.relocations) {
    if (relocation.type == 0 || relocation.symbol >= std::max<std::size_t>(symbols.size(), 1)) continue;
    const auto* symbol = relocation.symbol != 0 ? &symbols[relocation.symbol] : nullptr;
    const bool is_own = symbol == nullptr || symbol->defined;
    const bool is_static_tls = std::ranges::count(types.static_tls, relocation.type) > 0;
    has_static_tls |= is_static_tls && is_own;
    calls_ifuncs |= is_relocated && (relocation.type == machine_facts.indirect ||
                                     (symbol != nullptr && is_own && symbol->type == STT_GNU_IFUNC));
    if (symbol == nullptr) continue;
    auto& use = uses[relocation.symbol];
    use.is_used = true;
    use.copied |= relocation.type == machine_facts.copy;
    use.is_static_tls |= is_static_tls;
  }
  const auto first_hashed = elf::HashTable(file).first_hashed();
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const auto& symbol = symbols[i];
    if (symbol.binding == STB_LOCAL || symbol.name.empty()) continue;
    const auto* version = file.version_of(symbol);
    const auto hash = hash_of(symbol.name);
    if (symbol.defined && i >= first_hashed) {
      // Old programs bind to a symbol's first version, though it is hidden from new ones.
      exports_.push_back({hash, version != nullptr ? hash_of(version->name) : 0,
                          !symbol.superseded || symbol.version <= 2, symbol.superseded,
                          symbol.type == STT_GNU_IFUNC});
      if (exports_.back().is_ifunc) exported_ifuncs.emplace_back(symbol.name);
    }
    if (symbol.defined && !uses[i].copied) continue;
    const auto need = std::ranges::find(needed, version);
    auto& import = imports.emplace_back(uses[i]);
    import.name = symbol.name;
    import.hash = hash;
    import.need = need != needed.end() ? static_cast<int>(need - needed.begin()) : -1;
    import.weak = symbol.binding == STB_WEAK;
  }
  std::ranges::sort(exports_, {}, &Export::hash);
}

std::span<const Linkage::Export> Linkage::exports_named(const Import& import) const {
  const auto first = std::ranges::lower_bound(exports_, import.hash, {}, &Export::hash);
  return {first, std::ranges::upper_bound(first, exports_.end(), import.hash, {}, &Export::hash)};
}

bool Linkage::exports(const Import& import, const std::string& version) const {
  return std::ranges::any_of(exports_named(import), [&](const Export& each) {
    return version.empty() ? each.is_default : each.version == 0 || each.version == hash_of(version);
  });
}

bool Linkage::exports_plainly(const Import& import, bool counts_ifuncs) const {
  return std::ranges::any_of(exports_named(import), [&](const Export& each) {
    return !each.is_superseded && (counts_ifuncs || !each.is_ifunc);
  });
}

const Linkage* Linkages::keep(const Location& location, std::unique_ptr<Linkage> linkage) {
  const std::lock_guard lock(mutex_);
  return known_.try_emplace(location, std::move(linkage)).first->second.get();
}

const Linkage* Linkages::add(const Location& location, const elf::File& file) {
  const bool is_linked = (file.type == ET_DYN || file.type == ET_EXEC) && !file.debug_only;
  return keep(location, is_linked ? std::make_unique<Linkage>(file) : nullptr);
}

const Linkage* Linkages::at(const Location& location) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = known_.find(location); found != known_.end()) return found->second.get();
  }
  try {
    const auto bytes = location.input->read_binary(location.path);
    if (format_of(bytes.view) == Format::elf)
      return add(location, elf::read(bytes.view, elf::Detail::linking));
  } catch (const Error&) {
    // The loader could not use it either.
  }
  return keep(location, nullptr);
}

bool is_earlier_version(const std::string& left, const std::string& right) {
  const auto [family, number] = target::split_version(left);
  const auto [other_family, other_number] = target::split_version(right);
  return family != other_family ? family + "_" < other_family + "_"
                                : compare_versions(number, other_number) < 0;
}

}  // namespace rootsmith::audit
