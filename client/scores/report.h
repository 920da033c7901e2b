// A run as one page of HTML, which loads nothing and runs no script.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "pith/v1/evaluation.pb.h"

namespace pith::client {

// Two systems of a run, side by side.
struct Contrast {
  // Keeps the `most` cases that differ most in F, by the run's first metric.
  void Consider(const v1::CaseResult& result, size_t most);

  int baseline;  // Places among the run's systems.
  int challenger;
  std::optional<v1::CompareSystemsResponse> test;
  std::vector<v1::CaseResult> cases;  // The greatest difference first.
};

// The run must have succeeded.
std::string ReportPage(const v1::Run& run,
                       const std::optional<Contrast>& contrast);

}  // namespace pith::client
