// What the answer net sees of each sentence.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/net/net.h"
#include "engine/query/hops.h"
#include "engine/query/likeness.h"
#include "engine/query/matches.h"
#include "engine/query/wording.h"
#include "engine/text/words/hash.h"

namespace pith {

NetLayout AnswerLayout();

struct AnswerFeatures {
  // The best that any sentence or paragraph has.
  struct Best {
    float bm25 = 0, titled_bm25 = 0, paragraph_bm25 = 0;
    float cover = 0, rare_cover = 0, paragraph_cover = 0;
    float cosine = 0, paragraph_cosine = 0;
    float nearness = 0, paragraph_nearness = 0;
    float near = 0, far = 0;
  };

  // The document has a query and a sentence.
  explicit AnswerFeatures(const Document& document);

  // Writes a value for each feature.
  void Describe(uint32_t sentence, bool asks_for_summary, float* row) const;

  // Calls visit(hash, share) for each lexicon entry that adds to the logit:
  // each of the sentence's words together with the question word, as in "why"
  // and "because".
  void ForEachEntry(uint32_t sentence, auto visit) const {
    constexpr float kShare = 0.2f;
    if (wording.question == 0) return;
    const Document& document = matches.document;
    for (const Token& token : document.TokensOf(document.sentences[sentence])) {
      visit(PairHash(wording.question, document.terms[token.term].hash),
            kShare);
    }
  }

  const Matches matches;
  const Wording wording;
  const Likenesses likenesses;
  // The few that match best, the best first.
  const std::vector<uint32_t> best_sentences;
  const std::vector<uint32_t> best_paragraphs;
  const Hops hops;
  // By sentence: how well those around it match, over some 5 and some 50.
  const std::vector<float> near;
  const std::vector<float> far;
  // By TermId: the term after it in the query, and whether the query has it.
  std::vector<TermId> next_in_query;
  std::vector<uint8_t> in_query;
  TermMask names = 0;      // The query's terms that are names.
  TermMask best_mask = 0;  // Those of the best sentence and its titles.
  Best best;
};

}  // namespace pith
