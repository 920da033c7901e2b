#include "engine/train/train.h"

#include <optional>

#include "engine/methods/classic/features.h"
#include "engine/status.h"
#include "engine/train/classic.h"
#include "engine/train/neural.h"

namespace pith {
namespace {

absl::Status CheckClasses(std::span<const Example> examples) {
  size_t sentences = 0, labelled = 0;
  for (const Example& example : examples) {
    sentences += example.document->sentences.size();
    labelled += example.labels.size();
  }
  if (sentences == 0) {
    return absl::InvalidArgumentError(
        "there are no sentences to train on; import cases with text");
  }
  if (labelled == 0) {
    return absl::InvalidArgumentError(
        "labels are of one class: no sentence is in a summary; check that the "
        "references share words with the texts, and that sentences fit the "
        "word budget");
  }
  if (labelled == sentences) {
    return absl::InvalidArgumentError(
        "labels are of one class: every sentence is in a summary; train on "
        "texts that are longer than their summaries");
  }
  return absl::OkStatus();
}

std::optional<Parameters> TrainClassic(std::span<const Example> examples,
                                       const TrainOptions& options) {
  ClassicTrainer trainer;
  for (size_t n = 0; n < examples.size(); ++n) {
    if (!options.progress(1.0 * n / examples.size())) return std::nullopt;
    const Document& document = *examples[n].document;
    trainer.Add(document.sources, ClassicFeatures(document),
                examples[n].labels);
  }
  return Parameters{trainer.Fit()};
}

}  // namespace

absl::StatusOr<Parameters> Train(std::span<const Example> examples,
                                 const TrainOptions& options) {
  PITH_RETURN_IF_ERROR(CheckClasses(examples));
  std::optional<Parameters> model;
  if (options.kind == ModelKind::kClassic) {
    model = TrainClassic(examples, options);
  } else if (std::optional neural = TrainNeural(examples, options)) {
    model = Parameters{*std::move(neural)};
  }
  if (!model) return absl::CancelledError("the training was cancelled");
  return *std::move(model);
}

}  // namespace pith
