// Early returns for absl::Status and absl::StatusOr.
#pragma once

#include <utility>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#define PITH_RETURN_IF_ERROR(expression)                                    \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

// PITH_ASSIGN_OR_RETURN(const Document document, Analyze(input));
#define PITH_ASSIGN_OR_RETURN(target, expression) \
  PITH_ASSIGN_VIA(PITH_JOIN(result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define PITH_ASSIGN_VIA(result, target, expression) \
  auto result = (expression);                       \
  if (!result.ok()) return result.status();         \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define PITH_JOIN(a, b) PITH_JOIN_EXPANDED(a, b)
#define PITH_JOIN_EXPANDED(a, b) a##b
