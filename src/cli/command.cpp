#include "cli/command.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <list>
#include <span>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "cli/commands.hpp"
#include "spec/shipped.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::cli {
namespace {

net::Settings parse_mirrors(const Strings& mirrors) {
  net::Settings settings;
  for (const auto& mirror : mirrors) {
    const auto equals = mirror.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == mirror.size()) {
      throw UsageError("--mirror " + mirror + ": expected NAME=URL",
                       "For example: --mirror debian=file:///srv/debian");
    }
    settings.mirrors.emplace(mirror.substr(0, equals), mirror.substr(equals + 1));
  }
  return settings;
}

// An unset variable in a pipeline gives an empty value, which must not be taken for an option that was left
// out.
void refuse_empty_values(std::span<char*> words) {
  const auto is_empty = [](std::string_view value) {
    return value.find_first_not_of(" \t\n,") == value.npos;
  };
  const auto* remedy = "If it comes from a variable, set that. Else leave it out.";
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string word = words[i];
    const auto equals = word.starts_with("--") ? word.find('=') : word.npos;
    if (equals != word.npos && is_empty(word.substr(equals + 1)))
      throw UsageError(word.substr(0, equals) + " has an empty value", remedy);
    if (is_empty(word))
      throw UsageError(
          words[i - 1][0] == '-' ? std::string(words[i - 1]) + " has an empty value" : "an argument is empty",
          remedy);
  }
  for (char** entry = environ; *entry != nullptr; ++entry) {
    static const Pattern guard("^(ROOTSMITH_(PUBLIC_MIRRORS|MIRROR_[^=]*))=[[:space:]]*$");
    if (const auto found = guard.groups(*entry); !found.empty())
      throw UsageError("the variable " + found[1] + " is empty", "Give it a value, or unset it.");
  }
}

std::vector<std::string*> all_but_last(Strings& words, std::size_t left_out) {
  std::vector<std::string*> all;
  for (std::size_t i = 0; i + left_out < words.size(); ++i) all.push_back(&words[i]);
  return all;
}

}  // namespace

void Command::option(const std::string& names, std::string& value, const std::string& help) {
  app_->add_option(names, value, help);
}

void Command::option(const std::string& names, Strings& values, const std::string& help) {
  // CLI11 would split a word such as "[a,b]", so the words are taken as typed.
  auto* added = app_->add_option(
      names,
      [&values](const CLI::results_t& words) {
        values = words;
        return true;
      },
      help);
  added->type_name("TEXT")->take_all();
}

void Command::option(const std::string& names, unsigned& positive_value, const std::string& help,
                     unsigned most) {
  app_->add_option(names, positive_value, help)->check(CLI::Range(1U, most));
}

void Command::option(const std::string& names, Strings& values, bool& given, const std::string& help) {
  const auto take = [&values, &given](const Strings& words) {
    given = true;
    values = words;
    std::erase(values, "");
  };
  app_->add_option_function<Strings>(names, take, help)->expected(0, -1);
}

void Command::required(const std::string& names, std::string& value, const std::string& help) {
  app_->add_option(names, value, help)->required();
}

void Command::required(const std::string& names, Strings& values, const std::string& help) {
  app_->add_option(names, values, help)->required();
}

void Command::compiler_for(std::function<std::vector<std::string*>()> given) {
  const auto compiler = std::make_shared<std::string>();
  option("--compiler", *compiler,
         std::string("With a target's name: ") + recipe::spellings::compiler_choices);
  app_->final_callback([compiler, given = std::move(given)] {
    if (compiler->empty()) return;
    bool used = false;
    for (auto* text : given()) {
      if (fs::is_regular_file(*text)) continue;
      const auto target = spec::find_spec(*text, fs::current_path()).target;
      if (target) *text = target->text + ":" + *compiler;
      used |= target.has_value();
    }
    if (!used)
      throw UsageError("--compiler goes with a target's name", "A spec's own sections choose its compiler.");
  });
}

void Command::spec(std::string& value) {
  required("SPEC", value, spec_help);
  compiler_for([&value] { return std::vector{&value}; });
}

void Command::specs(Strings& values) {
  required("SPEC", values, spec_help);
  compiler_for([&values] { return all_but_last(values, 0); });
}

void Command::specs_and_place(Strings& values, const std::string& names, const std::string& help) {
  required(names, values, help);
  compiler_for([&values] { return all_but_last(values, 1); });
}

void Command::trailing(Strings& words, const std::string& help) {
  trailing_words = &words;
  app_->add_option("COMMAND", words, help);
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

int run_command_line(int argc, char** argv) {
  CLI::App app("Builds toolchains, releases, wheels and images for old Linux systems, and audits binaries.",
               "rootsmith");
  app.set_version_flag("--version", "rootsmith " ROOTSMITH_VERSION);
  app.require_subcommand(0, 1)->fallthrough();
  std::string cache;
  Strings mirrors;
  app.add_option("--cache", cache, "The store's folder")->type_name("DIR");
  app.add_option("--mirror", mirrors, "Where a named mirror is; repeatable")
      ->type_name("NAME=URL")
      ->allow_extra_args(false);

  std::list<std::pair<CLI::App*, Command>> defined;
  for (const auto& info : commands()) {
    auto* subcommand = app.add_subcommand(info.name, info.summary);
    subcommand->footer(std::string("Example: ") + info.example);
    info.define(defined.emplace_back(subcommand, Command(*subcommand)).second);
  }

  const auto dashes = std::find(argv, argv + argc, std::string_view("--"));
  for (const auto& [subcommand, command] : defined) {
    if (command.trailing_words == nullptr || dashes == argv + argc) continue;
    if (std::find(argv, dashes, subcommand->get_name()) == dashes) continue;
    command.trailing_words->assign(dashes + 1, argv + argc);
    argc = static_cast<int>(dashes - argv);
  }

  refuse_empty_values({argv, std::min(dashes, argv + argc)});
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (const auto rest = app.remaining();
        app.get_subcommands().empty() && !rest.empty() && !rest[0].starts_with('-')) {
      Strings names;
      for (const auto& info : commands()) names.emplace_back(info.name);
      throw UsageError("there is no command '" + rest[0] + "'", yaml::suggest(rest[0], names));
    }
    return app.exit(error) == 0 ? 0 : 2;
  }
  for (const auto& [subcommand, command] : defined) {
    if (subcommand->parsed()) return command.run({cache, parse_mirrors(mirrors)});
  }
  std::cerr << app.help();
  return 2;
}

}  // namespace rootsmith::cli
