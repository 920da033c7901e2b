// What a reader knows of each sentence on the way through a text.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/methods/neural/profile.h"

namespace pith {

// Where a sentence stands among the paragraphs and sections.
struct Standing {
  uint32_t paragraph = 0;  // Those ahead of it in its own source.
  uint32_t paragraph_size = 0;
  uint32_t section = 0;  // Those with sentences ahead of it, in all sources.
  uint32_t section_size = 0;
  // Sentences; the source's start counts as a heading.
  uint32_t since_heading = 0;
  uint32_t title_size = 0;  // The distinct content terms of its source's title.
};

// How a sentence's distinct content terms flow through the text.
struct Flow {
  uint32_t title_terms = 0;   // Those that its source's title has.
  uint32_t query_terms = 0;   // Those that the query has.
  uint32_t new_terms = 0;     // Those that it is first to use.
  uint32_t lone_terms = 0;    // Those that no other sentence uses.
  float spread = 0;           // The sum of log(sentences) over them.
  float new_spread = 0;       // The same, over its new terms.
  float new_name_spread = 0;  // The same, over those of them that are names.
  float reach = 0;            // The sum of the sentences until their last use.
  float lateness = 0;  // The share of their other uses that are behind it.
  float echo = 0;  // The share of the recurring ones that a source opens with.
  // Cosines with its neighbours in its own source.
  float likeness_to_previous = 0;
  float likeness_to_next = 0;
};

struct Step {
  uint32_t sentence = 0;
  Standing standing;
  Flow flow;
};

// Steps are made as they are asked for: stored, they would be a third of the
// memory that a text of short sentences takes.
class Walk {
 public:
  explicit Walk(const Profile& profile);

  // Call it once for each of the document's sentences.
  Step Next();

 private:
  // What is remembered of a term.
  struct Trail {
    uint32_t uses = 0;
    uint32_t next_sentence = 0;  // The one after its last use.
    uint32_t titled = ~0u;       // The latest source whose title has it.
  };

  void StepTo(uint32_t sentence);
  void MoveTo(uint32_t sentence, Standing& standing);
  Flow FlowAt(uint32_t sentence);

  const Profile& profile_;
  const Document& document_;
  std::vector<Trail> trails_;
  Step ahead_;
};

}  // namespace pith
