#include "server/services/training/plan.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/quote.h"
#include "engine/status.h"
#include "server/services/corpora/cases.h"
#include "server/services/names.h"

namespace pith {
namespace {

constexpr int kMostCorpora = 500;

absl::Status CheckFields(const v1::TrainHMMRequest& request) {
  PITH_RETURN_IF_ERROR(CheckOwnModelName(request.name()));
  if (request.corpora().empty() || request.corpora_size() > kMostCorpora) {
    return absl::InvalidArgumentError(fmt::format(
        "corpora must name from 1 to {} stored corpora", kMostCorpora));
  }
  if (!request.corpus_checksums().empty() &&
      request.corpus_checksums_size() != request.corpora_size()) {
    return absl::InvalidArgumentError(
        "corpus_checksums is not as long as corpora; give one each, or none");
  }
  if (!v1::ModelKind_IsValid(request.kind())) {
    return absl::InvalidArgumentError("kind is unknown; use neural or classic");
  }
  if (!v1::Labels_IsValid(request.labels())) {
    return absl::InvalidArgumentError(
        "labels is unknown; use extract or oracle");
  }
  if (request.has_words() && request.words() <= 0) {
    return absl::InvalidArgumentError(
        "words must be at least 1; leave it out for each corpus's own budget");
  }
  if (!(request.hold_back() >= 0 && request.hold_back() <= 0.5)) {
    return absl::InvalidArgumentError(fmt::format(
        "hold_back is {}; give a share from 0 to 0.5", request.hold_back()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<TrainingPlan> PlanTraining(LazyStore& store,
                                          const v1::TrainHMMRequest& request) {
  PITH_RETURN_IF_ERROR(CheckFields(request));
  TrainingPlan plan{
      .name = request.name(),
      .kind = request.kind() == v1::MODEL_KIND_UNSPECIFIED
                  ? v1::MODEL_KIND_NEURAL
                  : request.kind(),
      .labels = request.labels(),
      .hold_back = request.has_hold_back() ? request.hold_back() : 0.2,
      .seed = request.has_seed() ? request.seed() : 1,
      .start_from =
          request.start_from().empty() ? "default" : request.start_from()};
  for (const std::string& name : request.corpora()) {
    if (std::ranges::count(request.corpora(), name) > 1) {
      return absl::InvalidArgumentError(
          fmt::format("corpora has {} twice; name it once", Quote(name)));
    }
    PITH_ASSIGN_OR_RETURN(storage::Corpus corpus, FindCorpus(store, name));
    if (!request.corpus_checksums().empty() &&
        request.corpus_checksums(std::ssize(plan.corpora)) != corpus.checksum) {
      return absl::FailedPreconditionError(
          fmt::format("the corpus {} was replaced after the training was asked "
                      "for; start a new one",
                      Quote(name)));
    }
    if (request.has_words()) corpus.words = request.words();
    plan.corpora.push_back(std::move(corpus));
  }
  return plan;
}

}  // namespace pith
