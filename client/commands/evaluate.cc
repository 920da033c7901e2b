#include "client/commands/commands.h"

namespace pith::client {

Command EvaluateCommand() { return {.name = "evaluate"}; }

}  // namespace pith::client
