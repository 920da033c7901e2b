// The only source that includes CLI11, which is slow to compile.
#include "client/command_line.h"

#include <algorithm>
#include <cmath>

#include <CLI/CLI.hpp>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "client/terminal/output.h"

namespace pith::client {
namespace {

// Stores one value of a flag, by the type of its destination.
struct Store {
  const std::string& name;
  const std::string& value;

  void operator()(bool* into) const { *into = value != "false"; }
  void operator()(std::string* into) const { *into = value; }
  void operator()(std::optional<std::string>* into) const { *into = value; }
  void operator()(std::vector<std::string>* into) const {
    into->push_back(value);
  }
  void operator()(std::optional<int>* into) const {
    if (!absl::SimpleAtoi(value, &into->emplace())) {
      throw WrongCall("{} takes a whole number below 2^31, not {:?}", name,
                      value);
    }
  }
  void operator()(std::optional<double>* into) const {
    double& number = into->emplace();
    if (!absl::SimpleAtod(value, &number) || !std::isfinite(number)) {
      throw WrongCall("{} takes a number such as 0.2, not {:?}", name, value);
    }
  }
};

void AddFlag(const Flag& flag, CLI::App& app) {
  const size_t space = std::min(flag.usage.find(' '), flag.usage.size());
  const std::string name = flag.usage.substr(0, space);
  const std::string choices = fmt::to_string(fmt::join(flag.choices, ", "));
  const auto store = [&flag, name, choices](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (!choices.empty() && !std::ranges::contains(flag.choices, value)) {
        throw WrongCall("{} takes one of {}, not {:?}", name, choices, value);
      }
      std::visit(Store{name, value}, flag.into);
    }
    return true;
  };
  const std::string help =
      choices.empty() ? flag.help : fmt::format("{} [{}]", flag.help, choices);
  CLI::Option& option = *app.add_option(name, store, help);
  option.required(flag.required)->envname(flag.environment);
  option.option_text(space < flag.usage.size() ? flag.usage.substr(space + 1)
                                               : " ");
  if (!flag.environment.empty()) {
    option.description(fmt::format("{} [${}]", help, flag.environment));
  }
  option.take_last();
  if (std::holds_alternative<bool*>(flag.into)) option.expected(0);
  if (std::holds_alternative<std::vector<std::string>*>(flag.into)) {
    option.expected(1, -1)->allow_extra_args()->take_all();
  }
}

// Only the verbs among `arguments` get their flags: adding all would take a
// tenth of a short command's time.
void AddCommand(const Command& command, std::span<char*> arguments,
                CLI::App& app) {
  std::string footer = command.examples.empty() ? "" : "Examples:";
  for (const std::string& example : command.examples) {
    footer += "\n  " + example;
  }
  if (app.get_parent() != nullptr) {
    footer += footer.empty() ? "" : "\n\n";
    footer += "`pith --help` has the flags of all commands, such as --json.";
  }
  app.footer(footer)->fallthrough()->require_subcommand(0, 1);
  for (const Flag& flag : command.flags) AddFlag(flag, app);
  for (const Command& verb : command.verbs) {
    CLI::App& inner = *app.add_subcommand(verb.name, verb.help);
    const auto names_it = [&](const char* word) { return verb.name == word; };
    if (std::ranges::any_of(arguments, names_it))
      AddCommand(verb, arguments, inner);
  }
}

struct Choice {
  const Command* command;
  std::string words;  // Such as "pith corpus import".
};

// The command that the line names, as far as it was understood.
Choice Chosen(const Command& command, const CLI::App& app) {
  for (const Command& verb : command.verbs) {
    if (!app.got_subcommand(verb.name)) continue;
    Choice choice = Chosen(verb, *app.get_subcommand(verb.name));
    return {choice.command, command.name + " " + choice.words};
  }
  return {&command, command.name};
}

std::string VerbNames(const Command& command) {
  std::vector<std::string_view> names;
  names.reserve(command.verbs.size());
  for (const Command& verb : command.verbs) names.push_back(verb.name);
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

const Command* ParseCommandLine(const Command& program,
                                std::span<char*> arguments) {
  CLI::App app(program.help, program.name);
  app.set_version_flag("--version", program.name + " " PITH_VERSION);
  AddCommand(program, arguments, app);
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::CallForHelp&) {
    Print(app.help());
    return nullptr;
  } catch (const CLI::CallForVersion&) {
    Print(app.version() + "\n");
    return nullptr;
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view message = error.what();  // Starts with the flag.
    throw WrongCall("{} needs a value; see `{} --help`",
                    message.substr(0, message.find(':')),
                    Chosen(program, app).words);
  } catch (const CLI::ParseError& error) {
    const Choice choice = Chosen(program, app);
    const std::vector<std::string> unknown = app.remaining(/*recurse=*/true);
    if (unknown.empty()) {
      throw WrongCall("{}; see `{} --help`", error.what(), choice.words);
    }
    throw WrongCall("{0} does not take {1:?}; see `{0} --help`", choice.words,
                    unknown.front());
  }
  const Choice choice = Chosen(program, app);
  if (choice.command->run) return choice.command;
  throw WrongCall("name a command: {}; see `{} --help`",
                  VerbNames(*choice.command), choice.words);
}

}  // namespace pith::client
