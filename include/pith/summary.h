// What a Summarizer returns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pith/sentence.h"

namespace pith {

struct SummarySentence : SourceSentence {
  float score = 0;  // Higher is better. The scale is the method's own.
  // The order in which it was taken, from 1; or 0 if it was not.
  uint32_t rank = 0;
  bool truncated = false;  // Whether it was cut to fit the budget.
  // Under a query, the chance that it holds an answer.
  std::optional<float> relevance;
};

// A named quantity with one value for each sentence.
struct Reason {
  std::string name;
  std::vector<float> values;
};

struct Explanation {
  struct Topic {
    float weight;                    // How much of the text it accounts for.
    std::vector<std::string> terms;  // The heaviest first.
  };

  std::vector<SummarySentence> sentences;  // All, whole and in source order.
  std::vector<Reason> reasons;             // What the method weighed.
  std::vector<Topic> topics;               // For a method that finds topics.
};

struct Summary {
  // The sentences, one a line, each after "Speaker: " if it has a speaker.
  std::string text;
  std::vector<SummarySentence> sentences;  // In source order, without repeats.
  std::string language;                    // ISO 639-1.
  std::optional<Explanation> explanation;  // Only where it was asked for.
};

}  // namespace pith
