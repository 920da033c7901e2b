#include "storage/connection.h"

#include <unistd.h>

#include <absl/strings/str_replace.h>
#include <absl/time/clock.h>
#include <sqlite3.h>

namespace pith::storage {
namespace {

bool IsWritable(const std::filesystem::path& path) {
  return access(path.c_str(), W_OK) == 0 &&
         access(path.parent_path().c_str(), W_OK) == 0;
}

SQLite::Database OpenDatabase(const std::filesystem::path& path,
                              bool read_only) {
  std::string uri = "file://" + absl::StrReplaceAll(
                                    path.string(),
                                    {{"%", "%25"}, {"?", "%3f"}, {"#", "%23"}});
  // Otherwise even a reader needs a log: it would fail where none can be made,
  // or leave a read-only one that outlasts the cause.
  if (read_only && access(LogOf(path).c_str(), F_OK) != 0) {
    uri += "?immutable=1";
  }
  return {uri, SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                   (read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE)};
}

}  // namespace

Page PageOf(Rows&& rows) {
  constexpr size_t kPageBytes = 2 << 20;
  Page page;
  for (size_t bytes = 0; rows.Next();) {
    const SQLite::Column body = rows[0];
    bytes += body.getBytes();
    if (bytes > kPageBytes && !page.empty()) break;
    page.push_back(body.getString());
  }
  return page;
}

Connection::Connection(const std::filesystem::path& path, int patience_ms)
    : read_only_(!IsWritable(path)),
      patience_ms_(patience_ms),
      database_(OpenDatabase(path, read_only_)) {
  sqlite3_busy_handler(database_.getHandle(), WaitForLock, this);
}

// SQLite's own handler backs off to 100 ms, and so would keep missing the short
// gaps between the transactions of an import.
int Connection::WaitForLock(void* connection, int attempts) {
  Connection& self = *static_cast<Connection*>(connection);
  if (attempts == 0) self.waiting_since_ = absl::Now();
  absl::SleepFor(absl::Milliseconds(1));
  return absl::Now() - self.waiting_since_ <
         absl::Milliseconds(self.patience_ms_);
}

SQLite::Statement& Connection::Prepare(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) {
    return found->second;
  }
  const std::string text(sql);
  return statements_.try_emplace(text, database_, text).first->second;
}

}  // namespace pith::storage
