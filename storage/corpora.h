// Corpora: named lists of cases that never change. A case is opaque here.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include "storage/lease.h"
#include "storage/store.h"

namespace pith::storage {

struct Corpus {
  int64_t id = 0;  // Unlike the name, never used twice.
  std::string name;
  int64_t cases = 0;
  int64_t bytes = 0;  // Of the cases' bodies.
  int words = 0;
  int64_t cases_with_references = 0;
  int64_t cases_with_extract = 0;
  int64_t cases_with_answers = 0;
  std::string checksum;
  absl::Time create_time;
};

struct CaseRow {
  std::string id;
  std::string body;
  std::string origin;  // What an error calls it. Not stored.
};

// A corpus being written, in many short transactions so that other writers get
// their turn. Nobody sees it before Publish. If it never gets there it is
// removed: by the destructor or, after a crash, by a later writer.
class CorpusDraft {
 public:
  // Fails with AlreadyExists, as Publish may too.
  static absl::StatusOr<std::unique_ptr<CorpusDraft>> Begin(
      Store& store, std::string_view name);
  ~CorpusDraft();

  // Fails with InvalidArgument for a repeated id.
  absl::Status Append(std::span<const CaseRow> rows);

  // Of `facts`, reads those that cannot be told from opaque cases.
  absl::StatusOr<Corpus> Publish(const Corpus& facts);

 private:
  CorpusDraft(Store& store, std::string_view name)
      : store_(store), name_(name) {}

  Store& store_;
  const std::string name_;
  Lease lease_;
  int64_t id_ = 0;
  int64_t cases_ = 0;
  int64_t bytes_ = 0;
};

absl::Status NoSuchCorpus(std::string_view name);

absl::StatusOr<Corpus> GetCorpus(Store& store, std::string_view name);

// In order of name, from the first after `after`.
absl::StatusOr<std::vector<Corpus>> ListCorpora(Store& store,
                                                std::string_view after,
                                                int limit);

// The bodies from position `first` (from 0): at most `limit`, fewer where they
// pass about 2 MB, and none only past the end. Fails with Aborted once the
// corpus has been deleted.
absl::StatusOr<std::vector<std::string>> ReadCases(Store& store,
                                                   const Corpus& corpus,
                                                   int64_t first, int limit);

absl::Status DeleteCorpus(Store& store, std::string_view name);

// Removes what crashed imports and deletions left behind.
absl::Status SweepCorpora(Store& store);

}  // namespace pith::storage
