// --each: one result for each file, in folders too.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/session.h"

namespace pith::client {

using ResultOfFile = std::function<std::string(const std::string& path)>;

// Calls `result_of` on each file, from several threads at once, and prints what
// it returns in the order of the paths, with blank lines between texts. Folders
// are read by name, without hidden files. A file that fails gets a message and
// spoils no other; the whole then fails at the end.
void PrintForEachFile(const Session& session,
                      const std::vector<std::string>& paths,
                      const ResultOfFile& result_of);

}  // namespace pith::client
