#include "storage/jobs.h"

#include <absl/time/clock.h>
#include <fmt/format.h>

#include "storage/reclaim.h"
#include "storage/transaction.h"

namespace pith::storage {
namespace {

std::optional<JobState> StateOf(Connection& connection, int64_t id) {
  const auto state =
      connection.Number("SELECT state FROM jobs WHERE id = ? AND state", id);
  if (!state) return std::nullopt;
  return static_cast<JobState>(*state);
}

// Writes for a job's owner, unless the job has been cancelled meanwhile.
absl::Status WriteIfActive(Store& store, int64_t id,
                           absl::FunctionRef<void(Connection&)> write) {
  return store.Write([&](Connection& connection) {
    if (!IsActive(StateOf(connection, id).value_or(JobState::kCancelled))) {
      return absl::CancelledError(fmt::format("job {} was cancelled", id));
    }
    write(connection);
    return absl::OkStatus();
  });
}

void End(Connection& connection, int64_t id, JobState state) {
  connection.Execute("UPDATE jobs SET state = ?, end_time = ? WHERE id = ?",
                     state, absl::Now(), id);
  connection.Execute("DELETE FROM requests WHERE job = ?", id);
}

// The newest first, as stored: none is kInterrupted.
absl::StatusOr<std::vector<JobRecord>> ReadJobs(Store& store,
                                                std::optional<JobKind> kind,
                                                int64_t least, int64_t most,
                                                int limit) {
  return Read<std::vector<JobRecord>>(store, [&](Connection& connection) {
    std::vector<JobRecord> jobs;
    Rows rows = connection.Query(
        "SELECT id, kind, subject, state, progress, error_code, error, outcome,"
        " create_time, end_time, resumable FROM jobs"
        " WHERE state AND ? IN (0, kind)"
        " AND id BETWEEN ? AND ? ORDER BY id DESC LIMIT ?",
        kind.value_or(JobKind{}), least, most, limit);
    while (rows.Next()) {
      jobs.push_back({.id = rows[0],
                      .kind = static_cast<JobKind>(rows[1].getInt()),
                      .subject = rows[2].getString(),
                      .state = static_cast<JobState>(rows[3].getInt()),
                      .progress = rows[4],
                      .error = {static_cast<absl::StatusCode>(rows[5].getInt()),
                                rows[6].getString()},
                      .outcome = rows[7].getString(),
                      .create_time = rows.Time(8),
                      .resumable = rows[10].getInt() != 0});
      if (!rows[9].isNull()) jobs.back().end_time = rows.Time(9);
    }
    return jobs;
  });
}

// As stored, and so never kInterrupted.
absl::StatusOr<JobRecord> ReadJob(Store& store, int64_t id,
                                  std::optional<JobKind> kind) {
  auto jobs = ReadJobs(store, kind, id, id, 1);
  if (!jobs.ok()) return jobs.status();
  if (jobs->empty()) return NoSuchJob(std::to_string(id));
  return std::move(jobs->front());
}

}  // namespace

absl::Status NoSuchJob(std::string_view id) {
  return absl::NotFoundError(fmt::format(
      "there is no run or job {}; `pith run list` shows the runs", id));
}

absl::Status NoResults(int64_t id) {
  return absl::FailedPreconditionError(
      fmt::format("run {0} has not succeeded, so it has no results; see `pith "
                  "run show {0}`",
                  id));
}

absl::StatusOr<OwnedJob> CreateJob(Store& store, const NewJob& job) {
  OwnedJob owned{.kind = job.kind};
  absl::Status status = store.Write([&](Connection& connection) {
    connection.Execute(
        "INSERT INTO jobs (kind, subject, state, create_time, outcome, "
        "resumable) VALUES (?, ?, ?, ?, ?, ?)",
        job.kind, job.subject, JobState::kQueued, absl::Now(),
        Blob{job.outcome}, job.resumable);
    owned.id = connection.database().getLastInsertRowid();
    connection.Execute("INSERT INTO requests VALUES (?, ?)", owned.id,
                       Blob{job.request});
    auto lease = Lease::TakeNew(store.path(), Lease::kJob, owned.id);
    if (!lease.ok()) return lease.status();
    owned.lease = *std::move(lease);
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return owned;
}

absl::StatusOr<std::vector<OwnedJob>> ClaimInterruptedJobs(Store& store) {
  const auto active = [](Connection& connection) {
    return connection.Query(
        "SELECT id, kind, attempts, resumable FROM jobs"
        " WHERE state IN (?, ?) ORDER BY id",
        JobState::kQueued, JobState::kRunning);
  };
  std::vector<OwnedJob> claimed;
  // With nothing to claim, a locked or read-only store is no obstacle.
  const auto any = Read<bool>(
      store, [&](Connection& connection) { return active(connection).Next(); });
  if (any.ok() && !*any) return claimed;
  // Nobody can end a job while this holds the write lock.
  absl::Status status = store.Write([&](Connection& connection) {
    std::vector<int64_t> abandoned;
    for (Rows rows = active(connection); rows.Next();) {
      auto taken = Lease::Take(store.path(), Lease::kJob, rows[0]);
      if (!taken.ok()) return taken.status();
      std::optional<Lease>& lease = *taken;
      if (!lease) continue;
      if (rows[3].getInt() == 0) {
        abandoned.push_back(rows[0]);
        continue;
      }
      claimed.push_back({.id = rows[0],
                         .kind = static_cast<JobKind>(rows[1].getInt()),
                         .attempts = rows[2],
                         .lease = *std::move(lease)});
    }
    for (const int64_t id : abandoned)
      End(connection, id, JobState::kCancelled);
    for (const OwnedJob& job : claimed) {
      connection.Execute("UPDATE jobs SET state = ?, progress = 0 WHERE id = ?",
                         JobState::kQueued, job.id);
    }
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return claimed;
}

absl::Status FailOvertakenTrainings(Store& store, std::string_view model) {
  return store.Write([&](Connection& connection) {
    absl::Status status;
    for (const int64_t id : connection.Numbers(
             "SELECT id FROM jobs WHERE state IN (?, ?) AND kind = ?"
             " AND subject = ? AND resumable",
             JobState::kQueued, JobState::kRunning, JobKind::kTrain, model)) {
      if (Lease::IsHeld(store.path(), Lease::kJob, id)) continue;
      status.Update(FailJob(
          store, id,
          absl::AbortedError("it was interrupted, and a later version of its "
                             "model has been stored since")));
    }
    return status;
  });
}

absl::StatusOr<std::string> StartJob(Store& store, int64_t id) {
  std::string request;
  absl::Status status = WriteIfActive(store, id, [&](Connection& connection) {
    connection.Execute(
        "UPDATE jobs SET state = ?, attempts = attempts + 1 WHERE id = ?",
        JobState::kRunning, id);
    Rows rows = connection.Query("SELECT body FROM requests WHERE job = ?", id);
    rows.Next();
    request = rows[0].getString();
  });
  if (status.ok()) status = DeleteUnusedResults(store, id);
  if (!status.ok()) return status;
  return request;
}

absl::Status RecordProgress(Store& store, int64_t id, double progress) {
  // A queued job has nothing to write, and so should not keep writers waiting.
  const absl::StatusOr<JobRecord> job = ReadJob(store, id, std::nullopt);
  if (job.ok() && IsActive(job->state) && job->progress == progress) {
    return absl::OkStatus();
  }
  return WriteIfActive(store, id, [&](Connection& connection) {
    connection.Execute("UPDATE jobs SET progress = ? WHERE id = ?", progress,
                       id);
  });
}

absl::Status AppendResults(Store& store, int64_t id,
                           std::span<const std::string> rows) {
  return WriteIfActive(store, id, [&](Connection& connection) {
    const auto last = connection.Number(
        "SELECT position FROM results WHERE job = ? ORDER BY 1 DESC LIMIT 1",
        id);
    for (int64_t position = last.value_or(-1); const std::string& row : rows) {
      connection.Execute("INSERT INTO results VALUES (?, ?, ?)", id, ++position,
                         Blob{row});
    }
  });
}

absl::Status FinishJob(Store& store, int64_t id, std::string_view outcome) {
  return WriteIfActive(store, id, [&](Connection& connection) {
    connection.Execute("UPDATE jobs SET progress = 1, outcome = ? WHERE id = ?",
                       Blob{outcome}, id);
    End(connection, id, JobState::kSucceeded);
  });
}

absl::Status FailJob(Store& store, int64_t id, const absl::Status& error) {
  return WriteIfActive(store, id, [&](Connection& connection) {
    connection.Execute("UPDATE jobs SET error_code = ?, error = ? WHERE id = ?",
                       error.code(), error.message(), id);
    End(connection, id, JobState::kFailed);
  });
}

absl::StatusOr<JobRecord> GetJob(Store& store, int64_t id,
                                 std::optional<JobKind> kind) {
  absl::StatusOr<JobRecord> job = ReadJob(store, id, kind);
  if (!job.ok() || !IsActive(job->state) ||
      Lease::IsHeld(store.path(), Lease::kJob, id)) {
    return job;
  }
  job = ReadJob(store, id, kind);  // Its owner may have ended it, and let go.
  if (job.ok() && IsActive(job->state)) {
    job->state = job->resumable ? JobState::kInterrupted : JobState::kCancelled;
  }
  return job;
}

absl::StatusOr<std::vector<JobRecord>> ListJobs(Store& store,
                                                std::optional<JobKind> kind,
                                                int64_t before, int limit) {
  auto jobs =
      ReadJobs(store, kind, 0, before > 0 ? before - 1 : INT64_MAX, limit);
  if (!jobs.ok()) return jobs;
  for (JobRecord& job : *jobs) {
    if (!IsActive(job.state)) continue;
    if (auto now = GetJob(store, job.id); now.ok()) job = *std::move(now);
  }
  return jobs;
}

absl::StatusOr<std::vector<std::string>> ReadResults(Store& store, int64_t id,
                                                     int64_t first, int limit) {
  return Read<Page>(store, [&](Connection& connection) -> absl::StatusOr<Page> {
    const std::optional<JobState> state = StateOf(connection, id);
    if (!state) return NoSuchJob(std::to_string(id));
    if (state != JobState::kSucceeded && state != JobState::kRunning) {
      return NoResults(id);
    }
    return PageOf(connection.Query(
        "SELECT body FROM results WHERE job = ? AND position >= ?"
        " ORDER BY position LIMIT ?",
        id, first, limit));
  });
}

absl::Status CancelJob(Store& store, int64_t id) {
  return store.Write([&](Connection& connection) {
    const std::optional<JobState> state = StateOf(connection, id);
    if (!state) return NoSuchJob(std::to_string(id));
    if (IsActive(*state)) {
      End(connection, id, JobState::kCancelled);
    } else if (state != JobState::kCancelled) {
      return absl::FailedPreconditionError(fmt::format(
          "job {} has already ended, so there is nothing to cancel", id));
    }
    return absl::OkStatus();
  });
}

absl::Status DeleteJob(Store& store, int64_t id) {
  absl::Status status = store.Write([&](Connection& connection) {
    const std::optional<JobState> state = StateOf(connection, id);
    if (!state) return NoSuchJob(std::to_string(id));
    if (IsActive(*state) && Lease::IsHeld(store.path(), Lease::kJob, id)) {
      return absl::FailedPreconditionError(fmt::format(
          "job {0} has not ended; `pith run cancel {0}` stops it", id));
    }
    End(connection, id, JobState{});
    return absl::OkStatus();
  });
  // The job is gone either way, and a later sweep ends what this one cannot.
  if (status.ok()) SweepJobs(store).IgnoreError();
  return status;
}

absl::Status SweepJobs(Store& store) {
  std::vector<int64_t> ids;
  absl::Status status = store.Read([&](Connection& connection) {
    ids = connection.Numbers(
        "SELECT id FROM jobs WHERE state = 0 OR (state IN (?, ?)"
        " AND EXISTS (SELECT * FROM results WHERE job = id))",
        JobState::kFailed, JobState::kCancelled);
    return absl::OkStatus();
  });
  for (const int64_t id : ids) {
    status = DeleteUnusedResults(store, id);
    if (!status.ok()) return status;
    status = store.Write([&](Connection& connection) {
      connection.Execute("DELETE FROM jobs WHERE id = ? AND state = 0", id);
      return absl::OkStatus();
    });
    if (!status.ok()) return status;
  }
  return ids.empty() ? status : Shrink(store);
}

}  // namespace pith::storage
