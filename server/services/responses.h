// The engine's sentences and summaries, as the API gives them.
#pragma once

#include <absl/status/statusor.h>

#include "engine/summarize.h"
#include "engine/text/document.h"
#include "engine/text/offsets.h"
#include "pith/v1/summaries.pb.h"

namespace pith {

absl::StatusOr<OffsetUnit> OffsetUnitOf(v1::OffsetUnit unit);

void WriteSentences(const Document& document, OffsetUnit unit,
                    v1::SplitResponse& response);

void WriteExplanation(const Document& document, const Summary& summary,
                      Dateline dateline, OffsetUnit unit,
                      v1::Explanation& explanation);

// Fills `summary`, `sentences` and `language`.
void WriteSummary(const Document& document, Summary summary, OffsetUnit unit,
                  v1::SummarizeResponse& response);

}  // namespace pith
