#include "archive/tar_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <tuple>

#include "archive/name_scope.hpp"
#include "base/error.hpp"

namespace rootsmith::archives {
namespace {

// Identical programs become hard links, but small scripts may be alike by chance. Those stay separate, so
// that editing one does not change the other.
constexpr std::uint64_t least_size_to_link = 16384;

class TarWriter {
 public:
  TarWriter(const Sink& sink, TarStyle style) : sink_(sink), style_(style) {
    const auto push = [](::archive*, void* data, const void* bytes, std::size_t size) -> la_ssize_t {
      auto& writer = *static_cast<TarWriter*>(data);
      try {
        writer.sink_({static_cast<const char*>(bytes), size});
        return static_cast<la_ssize_t>(size);
      } catch (...) {
        writer.failure_ = std::current_exception();
        return ARCHIVE_FATAL;
      }
    };
    archive_write_set_format(handle_.get(), style == TarStyle::dpkg ? ARCHIVE_FORMAT_TAR_GNUTAR
                                                                    : ARCHIVE_FORMAT_TAR_PAX_RESTRICTED);
    // The form that GNU tar and container engines read.
    if (style != TarStyle::dpkg) archive_write_set_options(handle_.get(), "xattrheader=SCHILY");
    archive_write_set_bytes_per_block(handle_.get(), 0);
    check(archive_write_open(handle_.get(), this, nullptr, push, nullptr));
  }
  TarWriter(const TarWriter&) = delete;
  // Otherwise freeing would pad an unfinished member into the sink.
  ~TarWriter() { archive_write_fail(handle_.get()); }

  void add(const std::string& path, const tree::Entry& entry, const tree::Contents& contents) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> owner(archive_entry_new(),
                                                                         archive_entry_free);
    auto* header = owner.get();
    archive_entry_copy_pathname(header, path.c_str());
    archive_entry_set_perm(header, entry.mode);
    archive_entry_set_uid(header, entry.uid);
    archive_entry_set_gid(header, entry.gid);
    archive_entry_set_mtime(header, tree::fixed_time, 0);
    archive_entry_set_size(header, 0);
    for (const auto& [name, value] : entry.attributes)
      archive_entry_xattr_add_entry(header, name.c_str(), value.data(), value.size());
    bool has_content = false;
    if (entry.kind == tree::Kind::directory) {
      archive_entry_set_filetype(header, AE_IFDIR);
    } else if (entry.kind == tree::Kind::link) {
      archive_entry_set_filetype(header, AE_IFLNK);
      archive_entry_copy_symlink(header, entry.target.c_str());
    } else if (const auto& first = first_name(path, entry); first != path) {
      archive_entry_set_filetype(header, AE_IFREG);
      archive_entry_copy_hardlink(header, first.c_str());
    } else {
      archive_entry_set_filetype(header, AE_IFREG);
      archive_entry_set_size(header, static_cast<la_int64_t>(entry.content.size));
      has_content = true;
    }
    // A warning means a name that is not UTF-8, which is written as its bytes.
    const int status = archive_write_header(handle_.get(), header);
    check(status == ARCHIVE_WARN ? ARCHIVE_OK : status);
    if (!has_content) return;
    contents.read(entry.content.digest, [&](std::string_view piece) {
      check(archive_write_data(handle_.get(), piece.data(), piece.size()));
    });
  }

  void finish() { check(archive_write_close(handle_.get())); }

 private:
  const std::string& first_name(const std::string& path, const tree::Entry& entry) {
    if (style_ == TarStyle::dpkg || (entry.mode & 0111) == 0 || entry.content.size < least_size_to_link ||
        !entry.attributes.empty())
      return path;
    return programs_.try_emplace({entry.content.digest, entry.mode, entry.uid, entry.gid}, path)
        .first->second;
  }

  void check(long status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status < 0) throw Error(std::string("cannot write a tar: ") + archive_error_string(handle_.get()));
  }

  const Sink& sink_;
  TarStyle style_;
  std::exception_ptr failure_;
  std::map<std::tuple<Digest, std::uint32_t, std::uint32_t, std::uint32_t>, std::string> programs_;
  std::unique_ptr<::archive, int (*)(::archive*)> handle_{archive_write_new(), archive_write_free};
};

}  // namespace

void write_tar(const tree::Tree& tree, const tree::Contents& contents, const Sink& sink, TarStyle style) {
  const NameScope utf8;
  TarWriter writer(sink, style);
  const std::string top = style == TarStyle::dpkg ? "./" : "";
  if (!top.empty()) writer.add(top, tree::Entry::directory(), contents);
  for (const auto& [path, entry] : tree.entries()) writer.add(top + path, entry, contents);
  writer.finish();
}

}  // namespace rootsmith::archives
