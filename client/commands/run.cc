#include "client/commands/commands.h"

namespace pith::client {

Command RunCommand() { return {.name = "run"}; }

}  // namespace pith::client
