#include "client/commands/commands.h"

namespace pith::client {

Command RougeCommand() { return {.name = "rouge"}; }

}  // namespace pith::client
