#include "client/store_flags.h"

#include <cstdlib>

namespace pith::client {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void StoreFlags::AddTo(std::vector<Flag>& flags) {
  flags.push_back({"--server ADDRESS",
                   "Call the daemon at HOST:PORT or unix:PATH [$PITH_SERVER]",
                   &server_});
  flags.push_back({"--db FILE",
                   "Work on this store, without a daemon; by default "
                   "$XDG_DATA_HOME/pith/pith.db [$PITH_DB]",
                   &db_});
}

void StoreFlags::Apply(const Command& command, SessionOptions& options) const {
  // As a script's unset variable gives it. The default store is not what it
  // meant.
  if (db_ == "") throw WrongCall("--db is empty; name a file, or leave it out");
  options.db = db_.value_or(Variable("PITH_DB"));
  options.server = server_.value_or(db_ ? "" : Variable("PITH_SERVER"));
  const bool tie = !options.server.empty() && !options.db.empty() &&
                   server_.has_value() == db_.has_value();
  if (!tie || !command.destructive) return;
  throw WrongCall(
      "{}, so it is unclear which store to change; give only --server or only "
      "--db",
      db_ ? "both --server and --db are given"
          : "both PITH_SERVER and PITH_DB are set");
}

}  // namespace pith::client
