// Corpus files, for the benchmarks that call the engine directly.
#pragma once

#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include <absl/status/statusor.h>

#include "engine/text/analyze.h"

namespace pith::bench {

// One line of a corpus.
struct Case {
  struct Source {
    std::string text;
    std::string title;
  };

  // Views the case, which must stay in place for as long as the input or its
  // Document is in use.
  Input AsInput() const;

  std::string id;
  std::vector<Source> sources;  // Its `text`, or else its `documents`.
  Format format = Format::kText;
  std::string language;
  std::string query;
  std::vector<std::string> references;
  std::vector<std::string> extract;
  std::vector<std::string> answers;
  std::vector<std::string> evidence;
  std::vector<std::string> sentences;  // Of a treebank: the gold ones.
};

// Reads JSON Lines. Fails if the file is unreadable, or a line is no case.
absl::StatusOr<std::vector<Case>> ReadCases(const std::string& path);

// A benchmark has no use for a failure but to print it and stop.
[[noreturn]] void Exit(const std::string& message);

template <typename T>
T OrExit(absl::StatusOr<T> result) {
  if (!result.ok()) Exit(result.status().ToString());
  return *std::move(result);
}

}  // namespace pith::bench
