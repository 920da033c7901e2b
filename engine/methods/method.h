// What every summarization method takes and gives.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/select/ranking.h"
#include "engine/text/document.h"
#include "engine/text/passage.h"
#include "pith/budget.h"
#include "pith/model.h"
#include "pith/reranker.h"

namespace pith {

// The first fields are as in SummaryOptions.
struct Task {
  Budget budget;
  bool explain = false;
  // Once it is true, the method returns early, and its result is thrown away.
  std::function<bool()> stopped = [] { return false; };
  bool grouped = false;
  float min_relevance = 0;
  Reranker rerank;
  std::string_view query;  // For `rerank`.

  // Summarize sets these for the method. Each is empty, or has an entry for
  // each sentence: the log-odds that it answers the query, and whether it must
  // be left out.
  std::vector<float> evidence;
  std::vector<bool> barred;
};

// What a query does to a method.
enum class QueryUse {
  kNone,     // Nothing: the method is a baseline.
  kWords,    // The method matches the query's words itself.
  kSteers,   // Its evidence is added to the method's scores.
  kDecides,  // A question is answered by its evidence alone. For a summary of a
             // topic, the method reads Task::evidence.
};

struct Method {
  std::string name;
  // Called with at least one sentence, and from many threads at once.
  std::function<absl::StatusOr<Ranking>(const Document&, const Task&)> rank;
  QueryUse query_use = QueryUse::kSteers;
  Dateline dateline = Dateline::kTrim;
  Model model;  // Empty for a method without one.
};

}  // namespace pith
