#include "audit/libraries.hpp"

#include <elf.h>

#include "base/error.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

bool is_system_folder(const std::string& folder) {
  const auto name = tree::name_of(folder);
  const auto top = name.find("-linux-") != std::string::npos ? tree::parent_of(folder) : folder;
  return top == "lib" || top == "lib64" || top == "usr/lib" || top == "usr/lib64" || top == "usr/local/lib";
}

std::unique_ptr<Library> read_library(const Location& location, std::uint16_t machine, bool with_symbols) {
  const auto bytes = location.input->read_binary(location.path);
  if (format_of(bytes) != Format::elf) return nullptr;
  elf::File file;
  try {
    file = elf::read(bytes, elf::Detail::linking);
  } catch (const Error&) {
    return nullptr;  // the loader could not use it either
  }
  if (file.type != ET_DYN || file.machine != machine || file.debug_only) return nullptr;
  auto library = std::make_unique<Library>(Library{
      location, {file.libraries.begin(), file.libraries.end()}, std::string(file.run_path.value_or(""))});
  for (const auto& [index, version] : file.versions) {
    if (version.library.empty()) library->versions.emplace(version.name);
  }
  for (const auto& symbol : file.dynamic_symbols) {
    if (!with_symbols || !symbol.defined || symbol.binding == STB_LOCAL) continue;
    const auto* version = file.version_of(symbol);
    library->symbols.emplace(symbol.name);
    library->symbols.insert(
        std::string(symbol.name).append("@").append(version != nullptr ? version->name : ""));
  }
  return library;
}

}  // namespace

std::optional<std::string> after_origin(std::string_view entry) {
  for (const std::string_view spelling : {"$ORIGIN", "${ORIGIN}"}) {
    if (entry.starts_with(spelling)) return std::string(entry.substr(spelling.size()));
  }
  return std::nullopt;
}

Libraries::Libraries(std::span<const Input> inputs, const Input* sysroot, std::uint16_t machine)
    : sysroot_(sysroot), machine_(machine) {
  for (const auto& input : inputs) {
    for (const auto& [path, entry] : input.tree().entries()) {
      if (path.find(".so") != std::string::npos)
        shipped_.emplace(tree::name_of(path), Location{&input, path});
    }
  }
  if (sysroot == nullptr) return;
  for (const auto& [path, entry] : sysroot->tree().entries()) {
    if (is_system_folder(tree::parent_of(path))) system_.emplace(tree::name_of(path), path);
  }
}

const Library* Libraries::load(const Input& input, const std::string& path) const {
  const auto real = input.locate(path);
  if (!real) return nullptr;
  const std::pair key(&input, *real);
  std::unique_lock lock(mutex_);
  if (const auto found = loaded_.find(key); found != loaded_.end()) return found->second.get();
  lock.unlock();
  auto library = read_library({&input, *real}, machine_, sysroot_ != nullptr);
  lock.lock();
  return loaded_.try_emplace(key, std::move(library)).first->second.get();
}

const Library* Libraries::find_in_sysroot(const std::string& name) const {
  for (auto [each, end] = system_.equal_range(name); each != end; ++each) {
    if (const auto* library = load(*sysroot_, each->second)) return library;
  }
  return nullptr;
}

FoundLibrary Libraries::find(const std::string& name, const Location& user, std::string_view run_path) const {
  using Where = FoundLibrary::Where;
  if (name.find('/') != std::string::npos) {
    const auto* library = sysroot_ != nullptr && name.starts_with('/') ? load(*sysroot_, name) : nullptr;
    return {library != nullptr ? Where::in_sysroot : Where::nowhere, library};
  }
  const auto folder = "./" + tree::parent_of(user.path);
  for (const auto& entry : split(run_path, ':')) {
    if (const auto rest = after_origin(entry)) {
      if (const auto* library = load(*user.input, folder + *rest + "/" + name))
        return {Where::by_run_path, library};
    } else if (sysroot_ != nullptr) {
      if (const auto* library = load(*sysroot_, entry + "/" + name)) return {Where::in_sysroot, library};
    }
  }
  if (user.input != sysroot_) {
    if (const auto* library = load(*user.input, folder + "/" + name)) return {Where::among_inputs, library};
    for (auto [each, end] = shipped_.equal_range(name); each != end; ++each) {
      if (const auto* library = load(*each->second.input, each->second.path))
        return {Where::among_inputs, library};
    }
  }
  const auto* library = find_in_sysroot(name);
  return {library != nullptr ? Where::in_sysroot : Where::nowhere, library};
}

}  // namespace rootsmith::audit
