// How well each sentence answers the document's query, by the learned ranker.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/parameters.h"
#include "engine/net/forward.h"
#include "engine/query/features.h"
#include "engine/query/rivals.h"
#include "engine/text/document.h"

namespace pith {

struct Evidence {
  // By sentence: the log-odds that it holds an answer.
  std::vector<float> logits;
  // Whether the query asks for a summary of its topic, and not for a fact.
  bool asks_for_summary = false;
  // Whether the text has any of the query's words, or words like them.
  bool related = false;
};

// The document has a query and a sentence.
Evidence WeighQuery(const QuestionModel& model, const Document& document);

// Its steps, which training takes too.
NetLayout RequestLayout();
float RequestLogit(const Scorer& request, const Wording& wording);
Activations ScoreAnswers(const Scorer& answer, const AnswerFeatures& features,
                         bool asks_for_summary, bool for_training = false);
// Its logits include the first ones.
Activations ReviewAnswers(const Scorer& review, const AnswerFeatures& features,
                          const Activations& answers,
                          bool for_training = false);

}  // namespace pith
