#include "engine/train/labels.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/select/overlap.h"
#include "engine/text/passage.h"

namespace pith {
namespace {

using Coverage = std::vector<std::vector<bool>>;  // By source, then byte.

// Marks the passage's first occurrence that is not marked yet, so that a
// passage given twice stands for two. False if it does not occur at all.
bool Cover(const Document& document, std::string_view passage,
           Coverage& covered) {
  bool occurs = false;
  for (size_t s = 0; s < covered.size(); ++s) {
    const std::string_view text = document.sources[s].text;
    for (size_t at = text.find(passage); at != text.npos;
         at = text.find(passage, at + passage.size())) {
      occurs = true;
      const auto begin = covered[s].begin() + at, end = begin + passage.size();
      if (std::find(begin, end, false) == end) continue;
      std::fill(begin, end, true);
      return true;
    }
  }
  return occurs;
}

absl::StatusOr<std::vector<uint32_t>> LabelByExtract(
    const Document& document, std::span<const std::string> extract) {
  Coverage covered;
  for (const Source& source : document.sources) {
    covered.emplace_back(source.text.size());
  }
  for (const std::string& passage : extract) {
    if (passage.empty() || Cover(document, passage, covered)) continue;
    return absl::InvalidArgumentError(
        fmt::format("extract {} is not in the text; copy passages exactly",
                    Quote(passage)));
  }
  std::vector<uint32_t> labels;
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const Passage passage = PassageOf(document, i, Dateline::kTrim);
    const auto bytes = covered[document.sentences[i].source].begin();
    if (2 * std::count(bytes + passage.begin, bytes + passage.end, true) >
        passage.end - passage.begin) {
      labels.push_back(i);
    }
  }
  return labels;
}

}  // namespace

absl::StatusOr<std::vector<uint32_t>> LabelSentences(
    const Document& document, std::span<const std::string> extract,
    const Budget& budget) {
  if (!extract.empty()) return LabelByExtract(document, extract);
  if (document.references.empty()) {
    return absl::InvalidArgumentError(
        "it has no references and no extract; add a summary to learn from");
  }
  std::vector<uint32_t> labels = Overlap(document).Oracle({document, budget});
  std::ranges::sort(labels);
  return labels;
}

}  // namespace pith
