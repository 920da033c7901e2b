#include "client/commands/commands.h"

namespace pith::client {

Command CorpusCommand() { return {.name = "corpus"}; }

}  // namespace pith::client
