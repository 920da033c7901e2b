// Stored cases, for those who train and evaluate on them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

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

// Hands over all of a corpus's cases in order, about 2 MB at a time, and stops
// at the first failure.
absl::Status ForEachBatch(
    storage::Store& store, const storage::Corpus& corpus,
    absl::FunctionRef<absl::Status(std::vector<v1::Case>&)> visit);

// Views the case, with its query and references.
absl::StatusOr<Input> InputOf(const v1::Case& item);

// Tells a case by its text alone, whatever its corpus, id or white space. Model
// files hold these, so it must never change.
uint64_t Fingerprint(const v1::Case& item);

// `failure`, with the case and its corpus named in front.
absl::Status AboutCase(const std::string& corpus, const v1::Case& item,
                       const absl::Status& failure);

}  // namespace pith
