#include "storage/reclaim.h"

#include <chrono>

#include <absl/time/clock.h>
#include <fmt/format.h>

#include "storage/jobs.h"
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

// `condition` takes `id`.
absl::Status DeleteRows(Store& store, std::string_view table,
                        std::string_view condition, int64_t id) {
  const std::string sql = fmt::format(
      "DELETE FROM {0} WHERE rowid IN"
      " (SELECT rowid FROM {0} WHERE {1} ORDER BY position DESC LIMIT 16)",
      table, condition);
  while (true) {
    const auto more = Write<bool>(store, [&](Connection& connection) {
      return DeleteSome(connection, sql, id);
    });
    if (!more.ok() || !*more) return more.status();
    absl::SleepFor(absl::Milliseconds(2));  // A waiting writer looks every 1.
  }
}

}  // namespace

absl::Status DeleteHiddenCases(Store& store, int64_t corpus) {
  return DeleteRows(
      store, "cases",
      "corpus = (SELECT id FROM corpora WHERE id = ? AND name IS NULL)",
      corpus);
}

absl::Status DeleteUnusedResults(Store& store, int64_t job) {
  return DeleteRows(
      store, "results",
      fmt::format("job = (SELECT id FROM jobs WHERE id = ? AND state != {})",
                  static_cast<int>(JobState::kSucceeded)),
      job);
}

absl::Status Shrink(Store& store) {
  return store.InWriteTurn([](Connection& connection) {
    connection.Execute("PRAGMA incremental_vacuum");
    connection.EmptyLog();
    return absl::OkStatus();
  });
}

absl::Status ShrinkIfIdle(Store& store) {
  std::error_code absent;
  const auto written =
      std::filesystem::last_write_time(LogOf(store.path()), absent);
  const bool idle =
      !absent && std::chrono::abs(std::chrono::file_clock::now() - written) >
                     std::chrono::seconds(1);
  return idle && HasLog(store.path()) ? Shrink(store) : absl::OkStatus();
}

}  // namespace pith::storage
