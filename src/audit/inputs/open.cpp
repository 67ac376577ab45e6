#include "audit/inputs/open.hpp"

#include <fstream>

#include "audit/inputs/images.hpp"
#include "audit/inputs/spool.hpp"
#include "audit/inputs/wheel.hpp"
#include "packages/conda/package_file.hpp"
#include "packages/deb/package_file.hpp"
#include "packages/rpm/database.hpp"
#include "packages/rpm/header.hpp"
#include "packages/rpm/payload.hpp"

namespace rootsmith::audit {
namespace {

std::string head_of(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw_system_error(file.string());
  std::string head(magic_size, '\0');
  stream.read(head.data(), magic_size);
  return head.substr(0, static_cast<std::size_t>(stream.gcount()));
}

Input::Place place_by_contents(const tree::Tree& files) {
  if (files.find("info/index.json") != nullptr) return Input::Place::conda_prefix;
  // A bare lib/ could be anywhere, but usr/ is what `make install DESTDIR=...` leaves.
  return files.find("usr") != nullptr ? Input::Place::root : Input::Place::anywhere;
}

Input placed(Input input, std::optional<Input::Place> place = std::nullopt) {
  input.place = place.value_or(place_by_contents(input.tree()));
  if (!place && input.own_architecture() != nullptr) input.place = Input::Place::root;
  return input;
}

Input packaged(Input input, Package package) {
  input.package = std::move(package);
  return input;
}

Input open_wheel(tree::Tree files, const std::shared_ptr<Spool>& spool, const std::string& name) {
  const auto file_name = name.substr(name.find_last_of("/:") + 1);
  const auto metadata = wheel_metadata(files);
  Input input(without_links(std::move(files), *spool), spool, name + ":");
  const auto tags = input.locate(metadata + "/WHEEL");
  input.package = describe_wheel(file_name, metadata,
                                 tags ? collect([&](const Sink& sink) { input.read(*tags, sink); }) : "");
  install_wheel(input, file_name);
  return input;
}

Input open_archive(const fs::path& file, const std::string& name) {
  const auto head = head_of(file);
  const auto spool = std::make_shared<Spool>();
  const auto keep = spool->keeping_usual();
  const auto label = name + ":";
  if (head.starts_with("!<arch>\n")) {
    auto input = placed({packages::deb::unpack({file}, *spool, keep).subtree("data"), spool, label},
                        Input::Place::root);
    return packaged(std::move(input), describe_deb(packages::deb::read_control(file)));
  }
  if (head.starts_with(packages::rpm::magic)) {
    auto files = packages::rpm::unpack({file}, *spool, keep);
    const auto headers = packages::rpm::read_headers(file);
    packages::rpm::set_capabilities(files, headers);
    return packaged(placed({std::move(files), spool, label}, Input::Place::root), describe_rpm(headers));
  }
  if (name.ends_with(".conda")) {
    return placed({packages::conda::unpack({file}, *spool, keep).subtree("data"), spool, label},
                  Input::Place::conda_prefix);
  }
  archives::Reader reader(file);
  reader.keeps_attributes = true;
  auto files = archives::unpack(reader, *spool, keep);
  if (name.ends_with(".whl")) return open_wheel(std::move(files), spool, name);
  return placed({std::move(files), spool, label});
}

}  // namespace

std::vector<Input> open_inputs(const std::string& path, const Opening& opening) {
  if (is_image_reference(path)) return pull_images(path, opening);
  std::error_code problem;
  const auto status = fs::status(path, problem);
  if (problem && status.type() != fs::file_type::not_found) throw Error(path + ": " + problem.message());
  if (fs::is_directory(status)) {
    auto folder = placed(Input::of_folder(path));
    return holds_images(folder.tree()) ? read_images(path, opening) : std::vector{std::move(folder)};
  }
  if (!fs::is_regular_file(status)) {
    throw UsageError(path + ": no such file or folder",
                     "Name a binary, a folder, a tarball, a package, or an image as docker://HOST/NAME:TAG.");
  }
  if (format_of(head_of(path)) != Format::other) return {Input::of_file(path)};
  auto archive = open_archive(path, path);
  return holds_images(archive.tree()) ? read_images(path, opening) : std::vector{std::move(archive)};
}

Input open_package_in(const Location& location) {
  const TempDir folder;
  AtomicFile copy(folder.path());
  location.input->read(location.path, [&](std::string_view piece) { copy.write(piece); });
  copy.commit(folder / "package");
  try {
    return open_archive(folder / "package", location.input->display(location.path));
  } catch (const Error& error) {
    throw Error(replace_all(error.what(), (folder / "package").string() + ": ", ""), error.remedy());
  }
}

}  // namespace rootsmith::audit
