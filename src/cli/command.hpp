#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"
#include "net/mirrors.hpp"

namespace CLI {
class App;
}

namespace rootsmith::cli {

// The options that every command takes.
struct Globals {
  fs::path cache;
  net::Settings network;
};

// One command's arguments. Keeps CLI11, which is slow to compile, in one file.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  // A name without dashes is positional. An option that fills a list is repeatable.
  void option(const std::string& names, std::string& value, const std::string& help);
  void option(const std::string& names, Strings& values, const std::string& help);
  void option(const std::string& names, unsigned& positive_value, const std::string& help,
              unsigned most = 4096);
  // An option that takes any number of words, or none; `given` says whether it was there.
  void option(const std::string& names, Strings& values, bool& given, const std::string& help);
  void required(const std::string& names, std::string& value, const std::string& help);
  void required(const std::string& names, Strings& values, const std::string& help);
  // SPEC, once or more, with --compiler for those that are a target's name.
  void spec(std::string& value);
  void specs(Strings& values);
  // Specs, and then a destination. --compiler leaves the destination alone, even if it reads as a target's
  // name.
  void specs_and_place(Strings& values, const std::string& names, const std::string& help);
  // The words after "--", exactly as typed.
  void trailing(Strings& words, const std::string& help);
  void flag(const std::string& names, bool& value, const std::string& help);

  // Storage for the arguments that lives as long as the program.
  template <typename Arguments>
  Arguments& arguments() {
    auto owner = std::make_shared<Arguments>();
    storage_ = owner;
    return *owner;
  }

  // Returns the exit status.
  std::function<int(const Globals&)> run;
  Strings* trailing_words = nullptr;

 private:
  static constexpr auto spec_help =
      "A path, a shipped spec, or a target's name such as aarch64-linux-gnu.2.17";

  void compiler_for(std::function<std::vector<std::string*>()> given);

  CLI::App* app_;
  std::shared_ptr<void> storage_;
};

struct CommandInfo {
  const char* name;
  const char* summary;
  const char* example;
  void (*define)(Command&);
};

int run_command_line(int argc, char** argv);

}  // namespace rootsmith::cli
