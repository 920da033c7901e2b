#include "storage/reclaim.h"

#include <absl/time/clock.h>
#include <fmt/format.h>

#include "storage/transaction.h"

namespace pith::storage {
namespace {

// What one transaction frees, about 8 MB. Vacuuming searches the list of free
// pages for each of them, so letting it grow would take quadratic time.
constexpr int kStepPages = 2048;

// Returns whether rows may be left.
bool DeleteSome(Connection& connection, const std::string& sql, int64_t id) {
  const auto free_pages = [&] {
    return connection.Number("PRAGMA freelist_count").value_or(0);
  };
  const int64_t enough = free_pages() + kStepPages;
  bool more = true;
  while (more && free_pages() < enough) {
    more = connection.Execute(sql, id) > 0;
  }
  connection.Execute("PRAGMA incremental_vacuum");
  return more;
}

}  // namespace

absl::Status DeleteRows(Store& store, std::string_view table,
                        std::string_view column, int64_t id) {
  const std::string sql = fmt::format(
      "DELETE FROM {0} WHERE rowid IN"
      " (SELECT rowid FROM {0} WHERE {1} = ? ORDER BY position DESC LIMIT 16)",
      table, column);
  while (true) {
    const auto more = Write<bool>(store, [&](Connection& connection) {
      return DeleteSome(connection, sql, id);
    });
    if (!more.ok() || !*more) return more.status();
    absl::SleepFor(absl::Milliseconds(2));  // A waiting writer looks every 1.
  }
}

absl::Status Shrink(Store& store) {
  return store.OutsideTransaction([](Connection& connection) {
    connection.Execute("PRAGMA incremental_vacuum");
    // Writers wait while this waits for a long reader, such as a backup. Then
    // it gives up, and a later checkpoint shrinks the file.
    connection.set_patience_ms(200);
    connection.Execute("PRAGMA wal_checkpoint(TRUNCATE)");
    return absl::OkStatus();
  });
}

}  // namespace pith::storage
