#include "base/error.hpp"
#include "packages/conda/package_file.hpp"
#include "packages/deb/package_file.hpp"
#include "packages/install.hpp"
#include "packages/rpm/payload.hpp"

namespace rootsmith::packages {
namespace {

tree::Tree unpack_by_format(lock::Format format, const archives::File& file, tree::Contents& contents,
                            const archives::MemberFilter& keep) {
  if (format == lock::Format::deb) return deb::unpack(file, contents, keep);
  if (format == lock::Format::conda) return conda::unpack(file, contents, keep);
  tree::Tree tree;
  if (format == lock::Format::rpm) {
    // An RPM holds the content of hard links under their last name only, so no member may be skipped.
    tree.overlay(rpm::unpack(file, contents, {}), "data");
  } else {
    archives::Reader reader(file);
    tree.overlay(archives::unpack(reader, contents, keep), "data");
  }
  return tree;
}

}  // namespace

tree::Tree unpack(const lock::Package& package, const archives::File& file, tree::Contents& contents,
                  const std::function<bool(const std::string&)>& keep) {
  return with_context(package.download.file_name(), [&] {
    try {
      return unpack_by_format(package.format, file, contents, keep);
    } catch (const archives::LinkToSkippedFile&) {
      return unpack_by_format(package.format, file, contents, {});
    }
  });
}

}  // namespace rootsmith::packages
