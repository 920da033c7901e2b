// Why a summary has its sentences, for people. The request has `documents` and
// asks to explain.
#pragma once

#include <string>

#include "pith/v1/summaries.pb.h"

namespace pith::client {

// One self-contained HTML page, on which the source is only ever text.
std::string ExplanationPage(const v1::SummarizeRequest& request,
                            const v1::SummarizeResponse& response);

// The source in colour on a terminal, and otherwise a table of the sentences.
void PrintExplanation(const v1::SummarizeRequest& request,
                      const v1::SummarizeResponse& response);

}  // namespace pith::client
