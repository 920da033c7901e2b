#include "storage/schema.h"

#include <array>

#include <fmt/format.h>

#include "storage/faults.h"
#include "storage/store.h"

namespace pith::storage {
namespace {

constexpr int kApplicationId = 0x50697468;  // "Pith"

// Migration i takes a store from format i to i + 1. One that has been released
// never changes: add another. Times are milliseconds since 1970, and each blob
// but a model's file is a message of proto/.
constexpr std::array<const char*, kFormatVersion> kMigrations = {R"sql(
CREATE TABLE corpora (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE,  -- NULL while it is written or deleted, which hides it.
  cases INTEGER NOT NULL DEFAULT 0,
  bytes INTEGER NOT NULL DEFAULT 0,
  words INTEGER NOT NULL DEFAULT 0,
  cases_with_references INTEGER NOT NULL DEFAULT 0,
  cases_with_extract INTEGER NOT NULL DEFAULT 0,
  checksum TEXT NOT NULL DEFAULT '',
  create_time INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE cases (
  corpus INTEGER NOT NULL REFERENCES corpora,
  position INTEGER NOT NULL,
  id TEXT NOT NULL,
  body BLOB NOT NULL,
  PRIMARY KEY (corpus, position),
  UNIQUE (corpus, id)
) STRICT;

-- Outlives the versions, so that no number is used twice.
CREATE TABLE model_names (
  name TEXT PRIMARY KEY,
  last_version INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE models (
  name TEXT NOT NULL REFERENCES model_names,
  version INTEGER NOT NULL,
  checksum TEXT NOT NULL,
  create_time INTEGER NOT NULL,
  facts BLOB NOT NULL,
  file BLOB NOT NULL,  -- Last, so that reading the rest never touches it.
  PRIMARY KEY (name, version)
) STRICT;

CREATE TABLE aliases (
  name TEXT NOT NULL,
  alias TEXT NOT NULL,
  version INTEGER NOT NULL,
  PRIMARY KEY (name, alias),
  FOREIGN KEY (name, version) REFERENCES models
) STRICT, WITHOUT ROWID;

-- No key leads from a job to a corpus or a model, so a run outlives both.
CREATE TABLE jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind INTEGER NOT NULL,
  subject TEXT NOT NULL,
  state INTEGER NOT NULL,  -- JobState, or 0 while it is deleted.
  progress REAL NOT NULL DEFAULT 0,
  attempts INTEGER NOT NULL DEFAULT 0,
  error_code INTEGER NOT NULL DEFAULT 0,
  error TEXT NOT NULL DEFAULT '',
  create_time INTEGER NOT NULL,
  end_time INTEGER,
  outcome BLOB NOT NULL
) STRICT;
CREATE INDEX jobs_by_state ON jobs (state);

-- Of jobs that have not ended. Apart, since a request may be large and its
-- job's row is rewritten with each step of progress.
CREATE TABLE requests (
  job INTEGER PRIMARY KEY REFERENCES jobs,
  body BLOB NOT NULL
) STRICT;

CREATE TABLE results (
  job INTEGER NOT NULL REFERENCES jobs,
  position INTEGER NOT NULL,
  body BLOB NOT NULL,
  PRIMARY KEY (job, position)
) STRICT;
)sql",
                                                                 R"sql(
ALTER TABLE corpora ADD COLUMN cases_with_answers INTEGER NOT NULL DEFAULT 0;

-- Whether a daemon runs it again once its owner is gone.
ALTER TABLE jobs ADD COLUMN resumable INTEGER NOT NULL DEFAULT 1;

-- Format 1's trainings know their corpora by name alone. Drop those that would
-- train on a later namesake, or overtake a later version.
UPDATE jobs SET resumable = 0 WHERE kind = 1 AND state IN (1, 2) AND (
  EXISTS (SELECT * FROM models
          WHERE name = subject AND models.create_time > jobs.create_time) OR
  EXISTS (SELECT * FROM corpora, requests
          WHERE job = jobs.id AND instr(body, CAST(name AS BLOB))
          AND corpora.create_time > jobs.create_time));

-- Outlives the aliases and the versions. Version 0 means that there is no alias.
CREATE TABLE alias_moves (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  alias TEXT NOT NULL,
  previous_version INTEGER NOT NULL,
  version INTEGER NOT NULL,
  is_rollback INTEGER NOT NULL,
  time INTEGER NOT NULL
) STRICT;
CREATE INDEX alias_moves_by_name ON alias_moves (name, id);
)sql"};

// Temporary views come before the tables of their name.
constexpr const char* kFormat1AsCurrent = R"sql(
PRAGMA temp_store = MEMORY;
CREATE TEMP VIEW corpora AS SELECT *, 0 AS cases_with_answers FROM main.corpora;
CREATE TEMP VIEW jobs AS SELECT *, 1 AS resumable FROM main.jobs;
CREATE TEMP TABLE alias_moves
  (id, name, alias, previous_version, version, is_rollback, time);
)sql";

}  // namespace

absl::StatusOr<int> ReadFormat(Connection& connection,
                               const std::filesystem::path& path) {
  Rows header = connection.Query(
      "SELECT application_id, user_version, EXISTS (SELECT * FROM "
      "sqlite_schema)"
      " FROM pragma_application_id, pragma_user_version");
  header.Next();
  const int application = header[0];
  const int version = header[1];
  const bool empty = application == 0 && version == 0 && !header[2].getInt();
  if (empty) return 0;
  if (application != kApplicationId || version < 1) return NotAStore(path);
  if (version > kFormatVersion) return NewerStore(path, version);
  return version;
}

void Migrate(Connection& connection, int version) {
  SQLite::Database& database = connection.database();
  for (; version < kFormatVersion; ++version) {
    database.exec(kMigrations.at(version));
  }
  database.exec(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                  kApplicationId, kFormatVersion));
}

bool HasAllTables(Connection& connection) {
  SQLite::Database model(":memory:", SQLite::OPEN_READWRITE);
  for (const char* migration : kMigrations) model.exec(migration);
  SQLite::Statement columns(model,
                            "SELECT t.name, c.name FROM sqlite_schema t, "
                            "pragma_table_info(t.name) c");
  while (columns.executeStep()) {
    if (!connection.Number("SELECT 1 FROM pragma_table_info(?) WHERE name = ?",
                           columns.getColumn(0).getString(),
                           columns.getColumn(1).getString())) {
      return false;
    }
  }
  return true;
}

void ViewAsCurrent(Connection& connection) {
  static_assert(kFormatVersion == 2, "each earlier format needs its views");
  connection.database().exec(kFormat1AsCurrent);
}

}  // namespace pith::storage
