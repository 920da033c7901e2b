#include "storage/aliases.h"

#include <absl/time/clock.h>
#include <fmt/format.h>

#include "storage/models.h"
#include "storage/transaction.h"

namespace pith::storage {
namespace {

// 0 if there is no such alias.
int VersionOf(Connection& connection, std::string_view name,
              std::string_view alias) {
  return connection
      .Number("SELECT version FROM aliases WHERE name = ? AND alias = ?", name,
              alias)
      .value_or(0);
}

bool Exists(Connection& connection, std::string_view name, int version) {
  return connection
      .Number("SELECT 1 FROM models WHERE name = ? AND version = ?", name,
              version)
      .has_value();
}

AliasMove Move(Connection& connection, std::string_view name,
               std::string_view alias, int version, bool rollback = false) {
  AliasMove move{.alias = std::string(alias),
                 .previous_version = VersionOf(connection, name, alias),
                 .version = version,
                 .rollback = rollback,
                 .time = absl::Now()};
  if (move.previous_version == version) return move;
  connection.Execute("DELETE FROM aliases WHERE name = ? AND alias = ?", name,
                     alias);
  if (version != 0) {
    connection.Execute("INSERT INTO aliases VALUES (?, ?, ?)", name, alias,
                       version);
  }
  connection.Execute(
      "INSERT INTO alias_moves"
      " (name, alias, previous_version, version, is_rollback, time)"
      " VALUES (?, ?, ?, ?, ?, ?)",
      name, alias, move.previous_version, version, rollback, move.time);
  move.id = connection.database().getLastInsertRowid();
  return move;
}

std::vector<AliasMove> MovesOf(Connection& connection, std::string_view name,
                               std::string_view alias, int64_t after,
                               int limit) {
  std::vector<AliasMove> moves;
  Rows rows = connection.Query(
      "SELECT id, alias, previous_version, version, is_rollback, time"
      " FROM alias_moves WHERE name = ? AND ? IN ('', alias) AND id > ?"
      " ORDER BY id LIMIT ?",
      name, alias, after, limit);
  while (rows.Next()) {
    moves.push_back({.id = rows[0],
                     .alias = rows[1].getString(),
                     .previous_version = rows[2],
                     .version = rows[3],
                     .rollback = rows[4].getInt() != 0,
                     .time = rows.Time(5)});
  }
  return moves;
}

// The version that a rollback goes to, or 0. The moves make a stack, as for an
// editor's undo, so a second rollback never returns to what the first one left.
int EarlierVersion(const std::vector<AliasMove>& moves) {
  std::vector<int> earlier;
  for (const AliasMove& move : moves) {
    const bool returns = move.rollback || move.previous_version == 0;
    if (!returns) {
      earlier.push_back(move.previous_version);
    } else if (!earlier.empty() && earlier.back() == move.version) {
      earlier.pop_back();
    }
  }
  return earlier.empty() ? 0 : earlier.back();
}

absl::Status NoSuchAlias(std::string_view name, std::string_view alias) {
  return absl::NotFoundError(fmt::format(
      "there is no alias {}@{}; `pith model list` shows those that there are",
      name, alias));
}

}  // namespace

absl::StatusOr<AliasMove> SetAlias(Store& store, std::string_view name,
                                   std::string_view alias, int version) {
  return Write<AliasMove>(
      store, [&](Connection& connection) -> absl::StatusOr<AliasMove> {
        if (!Exists(connection, name, version)) {
          return NoSuchVersion(name, version);
        }
        return Move(connection, name, alias, version);
      });
}

absl::StatusOr<AliasMove> DeleteAlias(Store& store, std::string_view name,
                                      std::string_view alias) {
  return Write<AliasMove>(
      store, [&](Connection& connection) -> absl::StatusOr<AliasMove> {
        AliasMove move = Move(connection, name, alias, 0);
        if (move.previous_version == 0) return NoSuchAlias(name, alias);
        return move;
      });
}

absl::StatusOr<AliasMove> RollBackAlias(Store& store, std::string_view name,
                                        std::string_view alias) {
  return Write<AliasMove>(
      store, [&](Connection& connection) -> absl::StatusOr<AliasMove> {
        constexpr int kNoLimit = -1;
        const int current = VersionOf(connection, name, alias);
        const int earlier =
            EarlierVersion(MovesOf(connection, name, alias, 0, kNoLimit));
        if (earlier == 0 && current == 0) return NoSuchAlias(name, alias);
        if (earlier == 0) {
          return absl::FailedPreconditionError(fmt::format(
              "{0}@{1} has no earlier version to go back to, and still points "
              "at {0}@{2}; see `pith model history {0}`",
              name, alias, current));
        }
        if (!Exists(connection, name, earlier)) {
          return absl::FailedPreconditionError(fmt::format(
              "{0}@{1} would go back to {0}@{2}, which has been deleted; "
              "choose a version with `pith model alias {0}@{1} VERSION`",
              name, alias, earlier));
        }
        return Move(connection, name, alias, earlier, /*rollback=*/true);
      });
}

absl::StatusOr<std::vector<AliasMove>> ListAliasMoves(Store& store,
                                                      std::string_view name,
                                                      std::string_view alias,
                                                      int64_t after,
                                                      int limit) {
  return Read<std::vector<AliasMove>>(store, [&](Connection& connection) {
    return MovesOf(connection, name, alias, after, limit);
  });
}

}  // namespace pith::storage
