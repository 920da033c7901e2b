// Keeps what reads badly out of a summary, however well it scores.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/select/ranking.h"
#include "engine/select/remaining_budget.h"
#include "engine/text/document.h"

namespace pith {

// The one of a text's first sentences that says what its subject is, if any.
std::optional<uint32_t> OpeningDefinition(const Document& document);

// The best sentences that may fit, by falling score: enough of them to fill the
// budget several times. Fragments, labels, formulas, boilerplate and asides are
// left out unless the summary cannot do without them.
std::vector<uint32_t> Shortlist(const Document& document,
                                const Ranking& ranking,
                                const RemainingBudget& remaining,
                                const Constants& constants);

// A factor on the sentence's worth: below 1 for an open quotation, a question
// or halting speech, and above 1 for the sentence that opens a text, says
// what its subject is, or is marked as its summary.
float Readability(const Document& document, uint32_t sentence,
                  bool by_sentences, const Constants& constants);

// A further factor for the sentence without the one before it: below 1 if it
// opens with a word that points back.
float Dangling(const Document& document, uint32_t sentence,
               const Constants& constants);

}  // namespace pith
