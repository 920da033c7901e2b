// Stored cases, for those who train and evaluate on them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include "engine/sha256.h"
#include "engine/text/analyze.h"
#include "pith/v1/corpora.pb.h"
#include "server/services/lazy_store.h"
#include "storage/corpora.h"

namespace pith {

absl::StatusOr<storage::Corpus> FindCorpus(LazyStore& store,
                                           std::string_view name);

// Fails with DataLoss if the store's copy has been damaged.
absl::Status ParseCase(const storage::Corpus& corpus, const std::string& body,
                       v1::Case& item);

// The checksum of a corpus, from the bodies of its cases in order. Stores and
// model files hold these, so it must never change.
class CorpusChecksum {
 public:
  void Add(std::string_view body);
  std::string Finish();  // In hexadecimal. Call it once.

 private:
  Sha256 sha256_;
};

// Fails with DataLoss unless the stored cases have the corpus's checksum, and
// with Cancelled once `stopped` is true.
absl::Status VerifyCorpus(storage::Store& store, const storage::Corpus& corpus,
                          absl::FunctionRef<bool()> stopped);

// Hands over all of a corpus's cases in order, about 2 MB at a time, and stops
// at the first failure. Fails with DataLoss, at the latest in place of the last
// batch, if they do not have the corpus's checksum.
absl::Status ForEachBatch(
    storage::Store& store, const storage::Corpus& corpus,
    absl::FunctionRef<absl::Status(std::vector<v1::Case>&)> visit);

// Views the case, with its query and references.
absl::StatusOr<Input> InputOf(const v1::Case& item);

// The word budget that cuts the case's text `cut` times.
int WordsAtCut(const v1::Case& item, double cut);

// Tells a case by its text alone, whatever its corpus, id or white space. Model
// files hold these, so it must never change.
uint64_t Fingerprint(const v1::Case& item);

// `failure`, with the case and its corpus named in front.
absl::Status AboutCase(const std::string& corpus, const v1::Case& item,
                       const absl::Status& failure);

}  // namespace pith
