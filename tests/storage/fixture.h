// A real store in a scratch folder.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <SQLiteCpp/SQLiteCpp.h>
#include <absl/strings/match.h>
#include <gmock/gmock.h>

#include "storage/corpora.h"
#include "tests/end_to_end/harness/harness.h"

namespace pith::storage {

template <class T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

MATCHER_P2(Fails, code, words, "") {
  return arg.code() == code && absl::StrContains(arg.message(), words);
}

inline std::vector<CaseRow> Cases(int count, size_t bytes = 10, int first = 0) {
  std::vector<CaseRow> rows;
  for (int i = first; i < first + count; ++i) {
    std::string id = std::to_string(i);
    rows.push_back(
        {id, id + std::string(bytes - id.size(), '.'), "line " + id});
  }
  return rows;
}

class StoreTest : public ::testing::Test {
 protected:
  // Stands for another process: it shares nothing with `store_` but the file.
  std::unique_ptr<Store> Open() const {
    return Must(Store::Open(path_, {.lock_timeout_ms = 30'000}));
  }

  Corpus Import(const std::string& name, const std::vector<CaseRow>& rows) {
    const auto draft = Must(CorpusDraft::Begin(*store_, name));
    Must(draft->Append(rows));
    return Must(draft->Publish({}));
  }

  std::string Ask(const std::string& sql) const {
    return SQLite::Database(path_, SQLite::OPEN_READWRITE)
        .execAndGet(sql)
        .getString();
  }

  testing::Workspace work_;
  const std::string path_ = work_.Path("data/pith.db");
  std::unique_ptr<Store> store_ = Open();
};

}  // namespace pith::storage
