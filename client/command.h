// Commands and their flags, as data.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/failure.h"

namespace pith::client {

class Session;

// Where a flag's value goes. A bool takes no value; a vector takes one or more,
// and its flag may be repeated.
using Destination =
    std::variant<bool*, std::string*, std::optional<std::string>*,
                 std::vector<std::string>*, std::optional<int>*,
                 std::optional<double>*>;

struct Flag {
  // As the help shows it: "--words N", "--stem", or "FILE" for a positional.
  std::string usage;
  std::string help;
  Destination into;
  bool required = false;
  std::vector<std::string> choices;  // If any, the only values allowed.
  std::string environment;           // A variable that stands in for the flag.
};

// Either `run` or `verbs` is set. The flags' destinations must live as long as
// the command: see With.
struct Command {
  std::string name;
  std::string help;
  std::vector<std::string> examples;  // Whole command lines.
  std::vector<Flag> flags;            // The verbs take these too.
  std::vector<Command> verbs;
  std::function<void(const Session&)> run;
  bool destructive = false;  // It deletes or replaces what a store holds.
};

// A `run` that calls `verb` with the options, and keeps them alive.
template <class Options>
auto With(const std::shared_ptr<Options>& options,
          void (*verb)(const Session&, const Options&)) {
  return [=](const Session& session) { verb(session, *options); };
}

}  // namespace pith::client
