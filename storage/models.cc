#include "storage/models.h"

#include <absl/time/clock.h>
#include <fmt/format.h>

#include "storage/jobs.h"
#include "storage/reclaim.h"
#include "storage/transaction.h"

namespace pith::storage {
namespace {

std::optional<ModelIdentity> Resolve(Connection& connection,
                                     const ModelReference& reference) {
  Rows rows = connection.Query(
      "SELECT version, checksum FROM models WHERE name = ?1 AND version = CASE"
      " WHEN ?2 > 0 THEN ?2"
      " WHEN ?3 = '' THEN (SELECT max(version) FROM models WHERE name = ?1)"
      " ELSE (SELECT version FROM aliases WHERE name = ?1 AND alias = ?3) END",
      reference.name, reference.version, reference.alias);
  if (!rows.Next()) return std::nullopt;
  return ModelIdentity{.version = rows[0], .checksum = rows[1].getString()};
}

std::vector<std::string> AliasesOf(Connection& connection,
                                   std::string_view name, int version) {
  std::vector<std::string> aliases;
  Rows rows = connection.Query(
      "SELECT alias FROM aliases WHERE name = ? AND version = ? ORDER BY alias",
      name, version);
  while (rows.Next()) aliases.push_back(rows[0].getString());
  return aliases;
}

std::vector<ModelRecord> RecordsAfter(Connection& connection,
                                      std::string_view name, int version,
                                      int limit) {
  std::vector<ModelRecord> records;
  Rows rows = connection.Query(
      "SELECT name, version, checksum, facts, create_time FROM models"
      " WHERE (name, version) > (?, ?) ORDER BY name, version LIMIT ?",
      name, version, limit);
  while (rows.Next()) {
    records.push_back(
        {.name = rows[0].getString(),
         .version = rows[1],
         .checksum = rows[2].getString(),
         .facts = rows[3].getString(),
         .create_time = rows.Time(4),
         .aliases = AliasesOf(connection, rows[0].getText(), rows[1])});
  }
  return records;
}

// The version must exist.
ModelRecord RecordOf(Connection& connection, std::string_view name,
                     int version) {
  return RecordsAfter(connection, name, version - 1, 1).at(0);
}

}  // namespace

absl::Status NoSuchVersion(std::string_view name, int version) {
  return absl::NotFoundError(
      fmt::format("there is no model {}@{}; `pith model list` shows those that "
                  "there are",
                  name, version));
}

absl::StatusOr<ModelRecord> AddModel(Store& store, std::string_view name,
                                     std::string_view checksum,
                                     std::string_view facts,
                                     std::string_view file) {
  return Write<ModelRecord>(
      store, [&](Connection& connection) -> absl::StatusOr<ModelRecord> {
        absl::Status status = FailOvertakenTrainings(store, name);
        if (!status.ok()) return status;
        const std::optional<int64_t> number = connection.Number(
            "INSERT INTO model_names VALUES (?, 1) ON CONFLICT DO UPDATE"
            " SET last_version = last_version + 1 RETURNING last_version",
            name);
        const int version = static_cast<int>(number.value_or(0));
        connection.Execute(
            "INSERT INTO models (name, version, checksum, create_time, facts, "
            "file) VALUES (?, ?, ?, ?, ?, ?)",
            name, version, checksum, absl::Now(), Blob{facts}, Blob{file});
        return RecordOf(connection, name, version);
      });
}

absl::StatusOr<std::optional<ModelIdentity>> ResolveModel(
    Store& store, const ModelReference& reference) {
  // One statement is a transaction by itself.
  return ValueOf<std::optional<ModelIdentity>>(
      &Store::OutsideTransaction, store,
      [&](Connection& connection) { return Resolve(connection, reference); });
}

absl::StatusOr<std::optional<ModelRecord>> GetModel(
    Store& store, const ModelReference& reference, std::string* file) {
  using Found = std::optional<ModelRecord>;
  return Read<Found>(store, [&](Connection& connection) -> Found {
    const auto identity = Resolve(connection, reference);
    if (!identity) return std::nullopt;
    if (file != nullptr) {
      Rows rows = connection.Query(
          "SELECT file FROM models WHERE name = ? AND version = ?",
          reference.name, identity->version);
      rows.Next();
      *file = rows[0].getString();
    }
    return RecordOf(connection, reference.name, identity->version);
  });
}

absl::StatusOr<std::vector<ModelRecord>> ListModels(Store& store,
                                                    const ModelReference& after,
                                                    int limit) {
  return Read<std::vector<ModelRecord>>(store, [&](Connection& connection) {
    return RecordsAfter(connection, after.name, after.version, limit);
  });
}

absl::Status DeleteModels(Store& store, std::string_view name,
                          const std::vector<int>& versions) {
  absl::Status status = store.Write([&](Connection& connection) {
    for (const int version : versions) {
      const std::vector aliases = AliasesOf(connection, name, version);
      if (!aliases.empty()) {
        return absl::FailedPreconditionError(fmt::format(
            "the alias {0}@{1} points at {0}@{2}; move it first, or remove it "
            "with `pith model alias --delete {0}@{1}`",
            name, aliases.front(), version));
      }
      if (connection.Execute(
              "DELETE FROM models WHERE name = ? AND version = ?", name,
              version) == 0) {
        return NoSuchVersion(name, version);
      }
    }
    return absl::OkStatus();
  });
  // They are gone either way, and the next deletion shrinks the file too.
  if (status.ok()) Shrink(store).IgnoreError();
  return status;
}

}  // namespace pith::storage
