// Writes a corpus, in constant memory, and gathers its facts on the way.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/sha256.h"
#include "pith/v1/corpora.pb.h"
#include "server/services/corpora/cases.h"
#include "server/services/limits.h"
#include "storage/corpora.h"

namespace pith {

// Nothing is seen, or kept, before Publish.
class CorpusWriter {
 public:
  CorpusWriter(std::unique_ptr<storage::CorpusDraft> draft,
               const Limits& limits)
      : draft_(std::move(draft)), limits_(limits) {}

  int64_t cases() const { return facts_.cases; }

  // Drops the case's blank references, passages and answers, and gives it an id
  // if it has none. A failure names its `origin`, or else its place.
  absl::Status Add(v1::Case& item, std::string_view origin);

  // Without `words`, the budget is the median length of the references.
  absl::StatusOr<storage::Corpus> Publish(std::optional<int> words);

 private:
  absl::Status Check(const v1::Case& item) const;
  void Count(const v1::Case& item);
  absl::Status Flush();
  int MedianLength() const;

  const std::unique_ptr<storage::CorpusDraft> draft_;
  const Limits& limits_;
  std::vector<storage::CaseRow> pending_;
  size_t pending_bytes_ = 0;
  storage::Corpus facts_;
  bool has_text_ = false;
  CorpusChecksum checksum_;
  std::map<size_t, int64_t> lengths_;  // How many summaries have each.
};

}  // namespace pith
