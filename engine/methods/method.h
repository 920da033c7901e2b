// What every summarization method takes and gives.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/select/budget.h"
#include "engine/text/document.h"
#include "engine/text/passage.h"

namespace pith {

struct Task {
  Budget budget;
  bool explain = false;
  // Polled between steps of long work. Once true, it must stay true: the method
  // returns early, and its result is thrown away.
  std::function<bool()> stopped = [] { return false; };
};

// A named quantity with one value for each sentence.
struct Reason {
  std::string name;
  std::vector<float> values;
};

struct Topic {
  float weight;
  std::vector<TermId> top_terms;  // The heaviest first.
};

struct Ranking {
  // One for each sentence: finite, and higher is better. The budget is filled
  // in this order, ties going to the earlier sentence.
  std::vector<float> scores;
  // Set by a method that fills the budget itself: its sentences, as it took
  // them.
  std::vector<uint32_t> chosen;
  // Only where the task asks to explain.
  std::vector<Reason> reasons;
  std::vector<Topic> topics;
};

// Called with at least one sentence, and from many threads at once.
using Ranker = std::function<Ranking(const Document&, const Task&)>;

struct Method {
  std::string name;
  Ranker rank;
  // Whether `rank` heeds the query. If not, Summarize steers its scores.
  bool heeds_query = false;
  Dateline dateline = Dateline::kTrim;
};

}  // namespace pith
