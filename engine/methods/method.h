// What every summarization method takes and gives.
#pragma once

#include <functional>
#include <string>

#include <absl/status/statusor.h>

#include "engine/select/ranking.h"
#include "engine/text/document.h"
#include "engine/text/passage.h"
#include "pith/budget.h"
#include "pith/model.h"

namespace pith {

struct Task {
  Budget budget;
  bool explain = false;
  // Polled between steps of long work. Once true, it must stay true: the method
  // returns early, and its result is thrown away.
  std::function<bool()> stopped = [] { return false; };
};

struct Method {
  std::string name;
  // Called with at least one sentence, and from many threads at once.
  std::function<absl::StatusOr<Ranking>(const Document&, const Task&)> rank;
  // Whether `rank` heeds the query. If not, Summarize steers its scores.
  bool heeds_query = false;
  Dateline dateline = Dateline::kTrim;
  Model model;  // Empty for a method without one.
};

}  // namespace pith
