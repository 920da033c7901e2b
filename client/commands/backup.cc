#include "client/commands/commands.h"

namespace pith::client {

Command BackupCommand() { return {.name = "backup"}; }

}  // namespace pith::client
