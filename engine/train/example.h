// One case to learn from.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/analyze.h"

namespace pith {

// It views its text, and is analysed again each time that it is drawn. So a
// training takes little more memory than its texts.
struct Example {
  // Where the labels come from.
  enum Kind {
    kOracle,    // The sentences that best match the references.
    kExtract,   // Those that people chose, which outweigh the references.
    kAnswers,   // Those that hold an answer, of which any one will do.
    kEvidence,  // Those that an answer needs, all of them.
  };

  bool is_question() const { return kind >= kAnswers; }

  Input input;
  Kind kind = kOracle;
  uint32_t sentences = 0;
  std::vector<uint32_t> labels;  // In source order.
  int words = 0;                 // The budget of its corpus.
  int corpus = 0;                // From 0.
};

// What people marked in a case, beside its references.
struct Marks {
  std::vector<std::string> extract;
  std::vector<std::string_view> answers;
  std::vector<std::string_view> evidence;
};

// Sets the example's kind, sentences and labels, and cuts a text of over 1 MiB
// or 10,000 sentences. It learns from the first that
// there is of evidence, answers, an extract and references. Fails as Analyze
// and LabelSentences do, and for answers without a query.
absl::Status Label(Marks marks, const TextLimits& limits, Example& example);

// The text of an example that has been labelled.
Document Reanalyze(const Input& input);

}  // namespace pith
