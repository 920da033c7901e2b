#include "storage/reclaim.h"

#include <absl/time/clock.h>
#include <fmt/format.h>

#include "storage/connection.h"

namespace pith::storage {
namespace {

// Repeats `step`, a transaction each time, while it returns true.
absl::Status InSteps(Store& store, absl::FunctionRef<bool(Connection&)> step) {
  while (true) {
    bool more = false;
    absl::Status status = store.Write([&](Connection& connection) {
      more = step(connection);
      return absl::OkStatus();
    });
    if (!status.ok() || !more) return status;
    absl::SleepFor(absl::Milliseconds(2));  // A waiting writer looks every 1.
  }
}

}  // namespace

absl::Status DeleteRows(Store& store, std::string_view table,
                        std::string_view column, int64_t id) {
  constexpr int kRows = 2000;
  const std::string sql = fmt::format(
      "DELETE FROM {0} WHERE rowid IN"
      " (SELECT rowid FROM {0} WHERE {1} = ? ORDER BY position DESC LIMIT {2})",
      table, column, kRows);
  return InSteps(store, [&](Connection& connection) {
    return connection.Execute(sql, id) == kRows;
  });
}

absl::Status Shrink(Store& store) {
  absl::Status status = InSteps(store, [](Connection& connection) {
    const auto before = connection.Number("PRAGMA freelist_count");
    connection.Execute("PRAGMA incremental_vacuum(2048)");
    const auto after = connection.Number("PRAGMA freelist_count");
    return after > 0 && after < before;
  });
  if (!status.ok()) return status;
  return store.OutsideTransaction([](Connection& connection) {
    // Writers wait while this waits for a long reader, such as a backup. Then
    // it gives up, and a later checkpoint shrinks the file.
    connection.set_patience_ms(200);
    connection.Execute("PRAGMA wal_checkpoint(TRUNCATE)");
    return absl::OkStatus();
  });
}

}  // namespace pith::storage
