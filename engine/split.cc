#include "engine/locator.h"
#include "engine/status.h"
#include "engine/text/analyze.h"
#include "pith/sentence.h"

namespace pith {

absl::StatusOr<std::string> Split(
    std::span<const Text> texts, const SplitOptions& options,
    const std::function<void(SourceSentence)>& take) {
  PITH_ASSIGN_OR_RETURN(const Document document,
                        Analyze({.texts = {texts.begin(), texts.end()},
                                 .language = options.language},
                                options.limits));
  Locator locator(document, options.offset_unit);
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    take(locator.Locate(i, PassageOf(document, i, Dateline::kKeep)));
  }
  return document.language;
}

}  // namespace pith
