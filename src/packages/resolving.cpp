#include "packages/resolving.hpp"

#include "archive/reader.hpp"
#include "net/url.hpp"
#include "tree/path.hpp"

namespace rootsmith::packages {
namespace {

// Removes the last field of `text`, and returns it.
std::string take_last(std::string& text, char separator) {
  const auto at = text.rfind(separator);
  if (at == std::string::npos) return {};
  auto field = text.substr(at + 1);
  text.resize(at);
  return field;
}

std::string text_of(archives::Reader reader) {
  constexpr std::size_t largest_index = 1 << 30;
  std::string text;
  if (!reader.next()) return text;
  reader.read([&](std::string_view piece) {
    if (text.size() + piece.size() > largest_index)
      throw Error(reader.name() + ": the index expands to more than 1 GiB",
                  "Check the repository's address.");
    text += piece;
  });
  return text;
}

}  // namespace

Wanted::Wanted(const std::string& text) : name(text.substr(0, text.find_first_of("=<>!~"))) {
  // A range, which only a Python project's requirements have, keeps its sign.
  if (name.size() < text.size()) version = text.substr(name.size() + (text[name.size()] == '=' ? 1 : 0));
}

bool Wanted::is_version(const std::string& whole) const {
  const auto fits = [&](const std::string& text) {
    return text == version || text.starts_with(version + "-");
  };
  return fits(whole) || fits(whole.substr(whole.find(':') + 1));
}

Download locate(const spec::Repository& repository, const std::string& path) {
  const auto below = tree::normalize(repository.path + "/" + path);
  if (!repository.mirror.empty()) return {.mirror = repository.mirror, .path = below};
  return {.url = net::join_url(net::without_credentials(net::join_url(repository.url, "") + "/"), below)};
}

bool is_served(const Download& file, Context& context) {
  auto& fetcher = context.downloads.fetcher();
  int asked = 0;
  int answered = 0;
  try {
    fetcher.try_each(file, [&](const std::string& url) {
      ++asked;
      if (fetcher.exists(url)) return;
      ++answered;
      throw Error("not found");
    });
    return true;
  } catch (const Error&) {
    if (answered < asked || fetcher.settings().offline) throw;
    return false;
  }
}

std::string read_index(const Download& index, Context& context) {
  return text_of(
      archives::Reader(context.downloads.fetch(index), archives::Reader::Format::compressed_stream));
}

std::string decompress(std::string_view bytes, const std::string& name) {
  return text_of(archives::Reader::from_memory(bytes, name, archives::Reader::Format::compressed_stream));
}

lock::Package package_from_file_name(const Download& file) {
  lock::Package package{.download = file};
  package.download.url = net::without_credentials(file.url);
  auto stem = file.file_name();
  stem = replace_all(replace_all(stem, "%2B", "+"), "%2b", "+");
  const auto extension = take_last(stem, '.');
  if (extension == "deb") {
    package.architecture = take_last(stem, '_');
    package.version = take_last(stem, '_');
  } else if (extension == "rpm") {
    package.format = lock::Format::rpm;
    package.architecture = take_last(stem, '.');
    const auto release = take_last(stem, '-');
    package.version = take_last(stem, '-') + "-" + release;
  } else if (extension == "conda" || (extension == "bz2" && take_last(stem, '.') == "tar")) {
    package.format = lock::Format::conda;
    take_last(stem, '-');
    package.version = take_last(stem, '-');
  } else {
    throw Error("'" + file.file_name() + "' is not a package file",
                "Its name must end in .deb, .rpm, .conda or .tar.bz2.");
  }
  package.name = stem;
  return package;
}

}  // namespace rootsmith::packages
