#include "client/commands/commands.h"

namespace pith::client {

Command TrainCommand() { return {.name = "train"}; }

}  // namespace pith::client
