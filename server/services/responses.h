// The library's results, as the API's messages.
#pragma once

#include <string>

#include <absl/status/status.h>

#include "pith/summary.h"
#include "pith/v1/summaries.pb.h"

namespace pith {

void Write(SourceSentence sentence, v1::Sentence& message);

// Fills `summary`, `sentences`, `language` and `explanation`.
void Write(Summary summary, v1::SummarizeResponse& response);

inline constexpr size_t kMostDocumentIdBytes = 256 << 20;

// Gives each sentence the id of its document among the request's. Fails where
// long ids would multiply the response's size.
absl::Status AddDocumentIds(const auto& request, auto& sentences) {
  if (request.documents().empty()) return absl::OkStatus();
  size_t bytes = 0;
  for (auto& sentence : sentences) {
    const std::string& id = request.documents(sentence.document()).id();
    bytes += id.size();
    if (bytes > kMostDocumentIdBytes) {
      return absl::InvalidArgumentError(
          "the documents' ids, once for each sentence, pass the limit of 256 "
          "MiB; use shorter ids");
    }
    if (!id.empty()) sentence.set_document_id(id);
  }
  return absl::OkStatus();
}

}  // namespace pith
