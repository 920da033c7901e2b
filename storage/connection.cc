#include "storage/connection.h"

#include <SQLiteCpp/Backup.h>
#include <absl/strings/str_replace.h>
#include <absl/time/clock.h>
#include <sqlite3.h>

#include "os/files.h"

namespace pith::storage {
namespace {

SQLite::Database OpenDatabase(const std::filesystem::path& path,
                              bool read_only) {
  std::string uri = "file://" + absl::StrReplaceAll(
                                    path.string(),
                                    {{"%", "%25"}, {"?", "%3f"}, {"#", "%23"}});
  // Otherwise even a reader needs a log: it would fail where none can be made,
  // or leave a read-only one that outlasts the cause.
  if (std::error_code unknown;
      read_only && !std::filesystem::exists(LogOf(path), unknown)) {
    uri += "?immutable=1";
  }
  return {uri, SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                   (read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE)};
}

}  // namespace

bool HasLog(const std::filesystem::path& store) {
  std::error_code absent;
  return std::filesystem::file_size(LogOf(store), absent) > 0 && !absent;
}

bool IsWritable(const std::filesystem::path& store) {
  return os::MayWrite(store) && os::MayWrite(store.parent_path());
}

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

Connection::Connection(const std::filesystem::path& path, int lock_timeout_ms)
    : read_only_(!IsWritable(path)),
      lock_timeout_ms_(lock_timeout_ms),
      database_(OpenDatabase(path, read_only_)) {
  sqlite3_busy_handler(database_.getHandle(), WaitForLock, this);
}

void Connection::CopyTo(Connection& other) {
  const int result = SQLite::Backup(other.database_, database_).executeStep();
  if (result != SQLITE_DONE) throw SQLite::Exception("locked", result);
}

void Connection::EmptyLog() {
  set_lock_timeout_ms(200);
  // A failure loses nothing, and a later checkpoint does the work.
  database_.tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
}

// SQLite's own handler backs off to 100 ms, and so would keep missing the short
// gaps between the transactions of an import.
int Connection::WaitForLock(void* connection, int attempts) {
  Connection& self = *static_cast<Connection*>(connection);
  if (attempts == 0) self.waiting_since_ = absl::Now();
  absl::SleepFor(absl::Milliseconds(1));
  return absl::Now() - self.waiting_since_ <
         absl::Milliseconds(self.lock_timeout_ms_);
}

SQLite::Statement& Connection::Prepare(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) {
    return found->second;
  }
  const std::string text(sql);
  return statements_.try_emplace(text, database_, text).first->second;
}

}  // namespace pith::storage
