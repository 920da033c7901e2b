// The nouns of the command line, each in the file of its name.
#pragma once

#include "client/command.h"

namespace pith::client {

Command SummarizeCommand();
Command SplitCommand();
Command RougeCommand();
Command CorpusCommand();
Command TrainCommand();
Command ModelCommand();
Command EvaluateCommand();
Command RunCommand();
Command StatusCommand();
Command BackupCommand();
Command RestoreCommand();

}  // namespace pith::client
