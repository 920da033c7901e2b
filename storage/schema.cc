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
)sql"};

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
  if (version > kFormatVersion) {
    return StoreFault(absl::StatusCode::kFailedPrecondition, path,
                      fmt::format("has format {}, newer than this release's "
                                  "{}; it was left as it is: upgrade Pith",
                                  version, kFormatVersion));
  }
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

}  // namespace pith::storage
