#include "storage/corpora.h"

#include <algorithm>

#include <absl/time/clock.h>
#include <fmt/format.h>

#include "storage/faults.h"
#include "storage/reclaim.h"
#include "storage/transaction.h"

namespace pith::storage {
namespace {

std::string SelectCorpora(std::string_view condition) {
  return fmt::format(
      "SELECT id, name, cases, bytes, words, cases_with_references,"
      " cases_with_extract, cases_with_answers, checksum, create_time"
      " FROM corpora WHERE {}",
      condition);
}

Corpus CorpusOf(const Rows& row) {
  return {.id = row[0],
          .name = row[1].getString(),
          .cases = row[2],
          .bytes = row[3],
          .words = row[4],
          .cases_with_references = row[5],
          .cases_with_extract = row[6],
          .cases_with_answers = row[7],
          .checksum = row[8].getString(),
          .create_time = row.Time(9)};
}

absl::Status CheckNameIsFree(Connection& connection, std::string_view name) {
  if (!connection.Number("SELECT id FROM corpora WHERE name = ?", name)) {
    return absl::OkStatus();
  }
  return absl::AlreadyExistsError(
      fmt::format("the corpus {:?} already exists, and a corpus never changes; "
                  "choose another name, or delete it first",
                  name));
}

bool IsHidden(Connection& connection, int64_t id) {
  return connection.Number("SELECT name IS NULL FROM corpora WHERE id = ?",
                           id) == 1;
}

// After a restore or, were the lock file deleted, a sweep.
absl::Status DraftLost() {
  return absl::AbortedError(
      "the store was restored or swept during this import; import again");
}

// Removes a hidden corpus, unless its owner lives.
absl::Status RemoveIfAbandoned(Store& store, int64_t id) {
  const auto lease = Lease::Take(store.path(), Lease::kCorpus, id);
  if (!lease.ok() || !lease->has_value()) return lease.status();
  // Its owner may have published it before letting go.
  bool hidden = false;
  absl::Status status = store.Read([&](Connection& connection) {
    hidden = IsHidden(connection, id);
    return absl::OkStatus();
  });
  if (!hidden) return status;
  status = DeleteHiddenCases(store, id);
  if (!status.ok()) return status;
  status = store.Write([&](Connection& connection) {
    connection.Execute("DELETE FROM corpora WHERE id = ? AND name IS NULL", id);
    return absl::OkStatus();
  });
  return status.ok() ? Shrink(store) : status;
}

}  // namespace

absl::Status NoSuchCorpus(std::string_view name) {
  return absl::NotFoundError(fmt::format(
      "there is no corpus {:?}; `pith corpus list` shows those that there are",
      name.substr(0, 100)));
}

absl::StatusOr<std::unique_ptr<CorpusDraft>> CorpusDraft::Begin(
    Store& store, std::string_view name) {
  SweepCorpora(store).IgnoreError();  // The write below would fail as it did.
  std::unique_ptr<CorpusDraft> draft(new CorpusDraft(store, name));
  absl::Status status = store.Write([&](Connection& connection) {
    absl::Status free = CheckNameIsFree(connection, name);
    if (!free.ok()) return free;
    connection.Execute("INSERT INTO corpora DEFAULT VALUES");
    draft->id_ = connection.database().getLastInsertRowid();
    auto lease = Lease::TakeNew(store.path(), Lease::kCorpus, draft->id_);
    if (!lease.ok()) return lease.status();
    draft->lease_ = *std::move(lease);
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return draft;
}

CorpusDraft::~CorpusDraft() {
  if (id_ == 0) return;
  lease_ = {};
  RemoveIfAbandoned(store_, id_).IgnoreError();  // Or else a later sweep will.
}

absl::Status CorpusDraft::Append(std::span<const CaseRow> rows) {
  int64_t bytes = 0;
  for (const CaseRow& row : rows) bytes += std::ssize(row.body);
  // Deleting goes through the log too, so an import that took the disk's last
  // byte could not be undone.
  constexpr int64_t kRoomToUndo = 32 << 20;
  absl::Status status = CheckRoom(
      store_.path(), 3 * bytes + std::min(3 * (bytes_ + bytes), kRoomToUndo));
  if (!status.ok()) return status;
  status = store_.Write([&](Connection& connection) {
    if (!IsHidden(connection, id_)) return DraftLost();
    for (int64_t position = cases_; const CaseRow& row : rows) {
      if (connection.Execute(
              "INSERT INTO cases (corpus, position, id, body)"
              " VALUES (?, ?, ?, ?) ON CONFLICT (corpus, id) DO NOTHING",
              id_, position++, row.id, Blob{row.body}) == 0) {
        return absl::InvalidArgumentError(
            fmt::format("{}: an earlier case has the id {:?}; give each its "
                        "own, or give none",
                        row.origin, row.id.substr(0, 100)));
      }
    }
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  cases_ += std::ssize(rows);
  bytes_ += bytes;
  return status;
}

absl::StatusOr<Corpus> CorpusDraft::Publish(const Corpus& facts) {
  return Write<
      Corpus>(store_, [&](Connection& connection) -> absl::StatusOr<Corpus> {
    if (!IsHidden(connection, id_) ||
        connection.Number("SELECT count(*) FROM cases WHERE corpus = ?", id_) !=
            cases_) {
      return DraftLost();
    }
    absl::Status free = CheckNameIsFree(connection, name_);
    if (!free.ok()) return free;
    connection.Execute(
        "UPDATE corpora SET name = ?, cases = ?, bytes = ?, words = ?,"
        " cases_with_references = ?, cases_with_extract = ?,"
        " cases_with_answers = ?, checksum = ?, create_time = ? WHERE id = ?",
        name_, cases_, bytes_, facts.words, facts.cases_with_references,
        facts.cases_with_extract, facts.cases_with_answers, facts.checksum,
        absl::Now(), id_);
    return GetCorpus(store_, name_);
  });
}

absl::StatusOr<Corpus> GetCorpus(Store& store, std::string_view name) {
  return Read<Corpus>(
      store, [&](Connection& connection) -> absl::StatusOr<Corpus> {
        Rows rows = connection.Query(SelectCorpora("name = ?"), name);
        if (!rows.Next()) return NoSuchCorpus(name);
        return CorpusOf(rows);
      });
}

absl::StatusOr<std::vector<Corpus>> ListCorpora(Store& store,
                                                std::string_view after,
                                                int limit) {
  return Read<std::vector<Corpus>>(store, [&](Connection& connection) {
    std::vector<Corpus> corpora;
    Rows rows = connection.Query(
        SelectCorpora("name > ? ORDER BY name LIMIT ?"), after, limit);
    while (rows.Next()) corpora.push_back(CorpusOf(rows));
    return corpora;
  });
}

absl::StatusOr<std::vector<std::string>> ReadCases(Store& store,
                                                   const Corpus& corpus,
                                                   int64_t first, int limit) {
  return Read<Page>(store, [&](Connection& connection) -> absl::StatusOr<Page> {
    if (!connection.Number("SELECT id FROM corpora WHERE id = ? AND name = ?"
                           " AND checksum = ?",
                           corpus.id, corpus.name, corpus.checksum)) {
      return absl::AbortedError(fmt::format(
          "the corpus {:?} was deleted while it was being read", corpus.name));
    }
    return PageOf(connection.Query(
        "SELECT body FROM cases WHERE corpus = ? AND position >= ?"
        " ORDER BY position LIMIT ?",
        corpus.id, first, limit));
  });
}

absl::Status DeleteCorpus(Store& store, std::string_view name) {
  absl::Status status = store.Write([&](Connection& connection) {
    const int hidden = connection.Execute(
        "UPDATE corpora SET name = NULL WHERE name = ?", name);
    return hidden > 0 ? absl::OkStatus() : NoSuchCorpus(name);
  });
  // The corpus is gone either way, and a later sweep ends what this one cannot.
  if (status.ok()) SweepCorpora(store).IgnoreError();
  return status;
}

absl::Status SweepCorpora(Store& store) {
  std::vector<int64_t> hidden;
  absl::Status status = store.Read([&](Connection& connection) {
    hidden = connection.Numbers("SELECT id FROM corpora WHERE name IS NULL");
    return absl::OkStatus();
  });
  for (const int64_t id : hidden) status.Update(RemoveIfAbandoned(store, id));
  return status;
}

}  // namespace pith::storage
