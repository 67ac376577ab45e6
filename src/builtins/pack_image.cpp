#include "archive/tar_writer.hpp"
#include "builtins/functions.hpp"

namespace rootsmith::builtins {

tree::Tree pack_image(Context& context) {
  auto& contents = context.contents;
  const auto files = context.take("files");
  // The configuration lists the layers' uncompressed digests, so its own stands for the whole image.
  const auto docker_manifest =
      Json::parse(contents.read_text(files.entries().at("manifest.json").content.digest));
  const auto& config = files.entries().at(docker_manifest.at(0).at("Config"));
  tree::Tree result;
  result.put(
      config.content.digest.hex(),
      tree::Entry::file(contents.add([&](const Sink& sink) { archives::write_tar(files, contents, sink); })));
  return result;
}

}  // namespace rootsmith::builtins
