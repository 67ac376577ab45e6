#pragma once

#include <catch2/catch.hpp>

#include "spec/spec.hpp"

namespace rootsmith::spec {

// Two lines, so that what a test adds starts on line 3.
inline const std::string named = "schema: 1\nname: t\n";
// This has three lines, so what a test adds starts on line 4.
inline const std::string on_centos = named + "extends: centos7-aarch64\n";

struct SpecFolder {
  TempDir temporary;
  fs::path folder = fs::canonical(temporary.path());

  void write(const fs::path& name, const std::string& text) const { write_file(folder / name, text); }

  Spec read(const std::string& text) const {
    write("t.yaml", text);
    return load(folder / "t.yaml");
  }

  // The message and the remedy, with file names relative to the folder.
  std::string refusal(const std::string& text) const {
    try {
      read(text);
    } catch (const UsageError& error) {
      return replace_all(describe(error), folder.string() + "/", "");
    }
    return "accepted";
  }

  void check_refused(const std::string& text, int line, const std::string& cause) const {
    INFO(text.substr(0, 500));
    CHECK_THAT(refusal(text),
               Catch::StartsWith("t.yaml:" + std::to_string(line) + ": ") && Catch::Contains(cause));
  }
};

template <typename Map>
Strings keys_of(const Map& map) {
  Strings keys;
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

}  // namespace rootsmith::spec
