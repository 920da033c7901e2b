// Any file is refused, or gives a model that scores every sentence finitely.

#include "engine/model/model_file.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "engine/methods/table.h"
#include "engine/model/describe.h"
#include "engine/summarize.h"
#include "engine/text/analyze.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace pith;  // NOLINT(google-build-using-namespace)
  static const Document kDocument = *Analyze(
      {.texts = {
           {"Storms closed the harbour on Monday. The council said that 12 "
            "boats sank in the harbour. Nobody was hurt, but the pier is "
            "gone. Repairs to the pier will take a year. Why?",
            "Storms close harbour"}}});

  const std::string_view file(reinterpret_cast<const char*>(data), size);
  LoadModelFile(file).IgnoreError();
  // Past the checksum, which no mutation would survive.
  const auto loaded = LoadTrustedModelFile(file);
  if (!loaded.ok()) return 0;

  Describe((*loaded)->parameters);
  const auto find_model = [&](auto) { return Model{.loaded = *loaded}; };
  const Method method = *MakeMethod("hmm", {.find_model = find_model});
  for (const Budget& budget : {Budget{}, Budget{Budget::kWords, 15}}) {
    const auto summary =
        Summarize(kDocument, method, {.budget = budget, .explain = true});
    if (!summary.ok() || summary->picks.empty()) std::abort();
    for (const float score : summary->ranking.scores) {
      if (!std::isfinite(score)) std::abort();
    }
  }
  return 0;
}
