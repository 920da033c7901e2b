// Whether a summary keeps the answer to a question.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace pith::rouge {

// From 0 to 1: the share of the `evidence` that stands in `summary` or, where
// there is none, 1 if one of the `answers` does. Texts are compared as whole
// words in lower case, whatever lies between the words. In a script without
// spaces, a match may start or end at any character.
double AnswersKept(std::string_view summary,
                   std::span<const std::string_view> answers,
                   std::span<const std::string_view> evidence);

// The word budget that cuts a text `cut` times: at least 30 words, and of a
// long text only 3,000 count, as only so many would go into a prompt.
int WordsAtCut(size_t text_words, double cut);

}  // namespace pith::rouge
