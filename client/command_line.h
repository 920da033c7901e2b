#pragma once

#include <span>

#include "client/command.h"

namespace pith::client {

// Fills the flags' destinations from `arguments`, which start with the program,
// and returns the command to run: null if they asked for the help or the
// version, which it has printed.
const Command* ParseCommandLine(const Command& program,
                                std::span<char*> arguments);

}  // namespace pith::client
