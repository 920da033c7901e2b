#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/command.h"
#include "client/session.h"

namespace pith::client {

// --server and --db, and their variables: which store a command works on.
class StoreFlags {
 public:
  void AddTo(std::vector<Flag>& flags);

  // A flag beats a variable. Between two flags or two variables the server
  // wins, unless the command is destructive: then this fails.
  void Apply(const Command& command, SessionOptions& options) const;

 private:
  std::optional<std::string> server_;
  std::optional<std::string> db_;
};

}  // namespace pith::client
