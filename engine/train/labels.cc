#include "engine/train/labels.h"

#include <algorithm>

#include "engine/select/overlap.h"
#include "engine/train/extract.h"

namespace pith {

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
