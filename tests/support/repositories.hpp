#pragma once

#include <map>

#include "base/files.hpp"
#include "base/text.hpp"

// Packages and repositories, made by each format's own tools.
namespace rootsmith::test {

// An OpenPGP key. Each of the three is made once a run.
class SigningKey {
 public:
  static const SigningKey& current();
  static const SigningKey& stranger();
  // It signs in 2012, and expired in 2013.
  static const SigningKey& expired();
  ~SigningKey();

  // Returns the options that make gpg sign with this key.
  const Strings& options() const { return options_; }
  const std::string& fingerprint() const { return fingerprint_; }
  fs::path keyring() const { return home_ / "public.gpg"; }
  fs::path armored() const { return home_ / "public.asc"; }
  void sign(const fs::path& file, const fs::path& signature, const Strings& how = {"--detach-sign"}) const;

 private:
  explicit SigningKey(const Strings& options);

  TempDir home_;
  Strings options_;
  std::string fingerprint_;
};

// By path: a file's text, "-> TARGET" for a link, "=> PATH" for a hard link, or "/" for a folder.
using Files = std::map<std::string, std::string>;
void write_files(const Files& files, const fs::path& folder);

struct Deb {
  std::string name;
  // More lines of its control file.
  Strings fields;
  Files files;
  std::string version = "1";
  std::string architecture = "all";
  std::string compression = "gzip";
};
fs::path make_deb(const Deb& deb, const fs::path& folder);

// Set the fields as needed, then call publish().
struct DebRepository {
  fs::path root;
  std::string suite = "stable";
  std::string architecture = "armhf";
  // Null leaves it unsigned.
  const SigningKey* key = nullptr;
  // If set, the signature goes in Release.gpg beside Release, and there is no InRelease.
  bool detached = false;
  std::string signature_hash = "SHA256";
  std::string compressor = "xz";
  Strings release_fields;
  // The index's paragraphs.
  Strings stanzas;

  void add(const std::vector<Deb>& debs);
  void publish() const;
  fs::path suite_folder() const { return root / "dists" / suite; }
};

struct Rpm {
  std::string name;
  // More lines of its spec's preamble.
  Strings tags;
  Files files;
  std::string version = "1";
  std::string architecture = "aarch64";
  std::string payload = "w1.gzdio";
  // The last lines of its spec.
  std::string end;
};
fs::path make_rpm(const Rpm& rpm, const fs::path& folder);
// With "--rpmv3", the signature covers the payload too, as on CentOS 7.
void sign_rpm(const fs::path& file, const SigningKey& key, const Strings& options = {});
// Indexes the RPMs below `root`, and signs the index if there is a key.
void publish_rpms(const fs::path& root, const SigningKey* key, const Strings& createrepo_options = {});

struct CondaPackage {
  std::string name;
  Strings depends;
  Files files;
  std::string version = "1";
  std::string extension = ".conda";
};
// Writes noarch/NAME-VERSION-0.EXTENSION, and adds it to the channel's index.
fs::path add_to_channel(const CondaPackage& package, const fs::path& channel);

}  // namespace rootsmith::test
