#include "client/commands/commands.h"

namespace pith::client {

Command ModelCommand() { return {.name = "model"}; }

}  // namespace pith::client
