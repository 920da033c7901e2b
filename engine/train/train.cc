#include "engine/train/train.h"

#include <cmath>
#include <optional>

#include "engine/methods/classic/features.h"
#include "engine/model/built_in.h"
#include "engine/status.h"
#include "engine/text/characters.h"
#include "engine/train/classic.h"
#include "engine/train/neural.h"
#include "engine/train/ranker.h"

namespace pith {
namespace {

absl::Status CheckClasses(std::span<const Example> examples) {
  size_t sentences = 0, labelled = 0;
  for (const Example& example : examples) {
    sentences += example.sentences;
    labelled += example.labels.size();
  }
  if (sentences == 0) {
    return absl::InvalidArgumentError(
        "there are no sentences to train on; import cases with text");
  }
  if (labelled == 0) {
    return absl::InvalidArgumentError(
        "labels are of one class: no sentence is in a summary; check that the "
        "references or answers share words with the texts, and that sentences "
        "fit the "
        "word budget");
  }
  if (labelled == sentences) {
    return absl::InvalidArgumentError(
        "labels are of one class: every sentence is in a summary; train on "
        "texts that are longer than their summaries");
  }
  return absl::OkStatus();
}

absl::Status Cancelled() {
  return absl::CancelledError("the training was cancelled");
}

absl::StatusOr<Parameters> TrainClassic(std::span<const Example> examples,
                                        const Progress& progress) {
  ClassicTrainer trainer;
  for (size_t n = 0; n < examples.size(); ++n) {
    if (!progress(1.0 * n / examples.size())) return Cancelled();
    if (examples[n].is_question()) {
      return absl::InvalidArgumentError(
          "a classic model cannot learn from answers; train a neural one");
    }
    const Document document = Reanalyze(examples[n].input);
    trainer.Add(document.sources, ClassicFeatures(document),
                examples[n].labels);
  }
  return Parameters{trainer.Fit()};
}

// The ranker comes first, since the summarizer builds on its evidence.
absl::StatusOr<Parameters> TrainNets(std::span<const Example> examples,
                                     const TrainOptions& options) {
  const Urn queries(examples, [](const Example& example) {
    return !example.labels.empty() && HasWord(example.input.query);
  });
  const Urn summaries(examples, [](const Example& example) {
    return !example.labels.empty() && !example.is_question();
  });
  Parameters model =
      options.start != nullptr ? *options.start : Parameters{NeuralModel{}};
  const auto* start = std::get_if<NeuralModel>(&model.kind);
  if (start == nullptr) {
    return absl::InvalidArgumentError(
        "a neural model cannot start from a classic one; name another");
  }

  const double ranker_draws = RankerDraws(queries);
  const double split = ranker_draws / (ranker_draws + NeuralDraws(summaries));
  if (queries.size() > 0) {
    model.question = TrainRanker(
        queries, options.start != nullptr ? &RankerOf(options.start) : nullptr,
        options.seed,
        [&](double done) { return options.progress(split * done); });
    if (!model.question) return Cancelled();
  }
  if (summaries.size() > 0) {
    std::optional<NeuralModel> neural =
        TrainNeural(summaries, options.start != nullptr ? start : nullptr,
                    RankerOf(&model), options.seed, [&](double done) {
                      return options.progress(std::lerp(split, 1, done));
                    });
    if (!neural) return Cancelled();
    model.kind = *std::move(neural);
  } else if (options.start == nullptr) {
    model.kind = DefaultParameters().kind;
  }
  return model;
}

}  // namespace

absl::StatusOr<Parameters> Train(std::span<const Example> examples,
                                 const TrainOptions& options) {
  PITH_RETURN_IF_ERROR(CheckClasses(examples));
  return options.kind == ModelKind::kClassic
             ? TrainClassic(examples, options.progress)
             : TrainNets(examples, options);
}

}  // namespace pith
