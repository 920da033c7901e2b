#include "server/services/training/labelling.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>

#include <absl/strings/str_join.h>

#include "engine/status.h"
#include "server/services/corpora/cases.h"
#include "server/services/corpora/shuffle.h"

namespace pith {
namespace {

// However short a case is, keeping it takes about as much as this much text.
constexpr size_t kCaseOverhead = 512;

struct Sampled {
  int64_t position;
  uint64_t fingerprint;
  v1::Case item;
};

// Equal shares of `total`, with what a small corpus leaves going to the rest.
std::vector<size_t> Quotas(const std::vector<storage::Corpus>& corpora,
                           size_t total) {
  const auto need = [&](size_t i) { return SampleBytes(corpora[i]); };
  std::vector<size_t> order(corpora.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, need);
  std::vector<size_t> quotas(corpora.size());
  for (size_t left = order.size(); const size_t i : order) {
    quotas[i] = std::min(need(i), total / left--);
    total -= quotas[i];
  }
  return quotas;
}

absl::Status CheckLabelled(const v1::Case& item, v1::Labels labels) {
  const bool extract = !item.extract().empty();
  const bool references = !item.references().empty();
  if (!item.answers().empty() || !item.evidence().empty())
    return absl::OkStatus();
  if (!extract && !references) {
    return absl::InvalidArgumentError(
        "it has no references and no extract; every case needs a summary or an "
        "answer to learn from");
  }
  if (labels == v1::LABELS_EXTRACT && !extract) {
    return absl::InvalidArgumentError(
        "it has no extract; leave --labels out to use its references");
  }
  if (labels == v1::LABELS_ORACLE && !references) {
    return absl::InvalidArgumentError(
        "it has no references; leave --labels out to use its extract");
  }
  return absl::OkStatus();
}

// The cases with the lowest keys that fit the quota, and at least one.
absl::StatusOr<std::vector<Sampled>> Sample(const TrainingPlan& plan,
                                            const storage::Corpus& corpus,
                                            size_t quota, Job& job) {
  std::multimap<uint64_t, Sampled> kept;
  // Without it, short cases would take the place of long ones that were
  // dropped.
  uint64_t highest_key = UINT64_MAX;
  size_t bytes = 0;
  int64_t position = 0;
  const auto offer = [&](std::vector<v1::Case>& cases) {
    if (job.stopped()) return absl::CancelledError("the job was stopped");
    for (v1::Case& item : cases) {
      PITH_RETURN_IF_ERROR(
          AboutCase(corpus.name, item, CheckLabelled(item, plan.labels)));
      const uint64_t fingerprint = Fingerprint(item);
      const uint64_t key = ShuffleKey(fingerprint, ~uint64_t{plan.seed});
      if (key > highest_key) continue;
      bytes += item.ByteSizeLong() + kCaseOverhead;
      kept.emplace(key, Sampled{position++, fingerprint, std::move(item)});
      while (bytes > quota && kept.size() > 1) {
        const auto last = kept.extract(std::prev(kept.end()));
        bytes -= last.mapped().item.ByteSizeLong() + kCaseOverhead;
        highest_key = last.key();
      }
    }
    return absl::OkStatus();
  };
  PITH_RETURN_IF_ERROR(ForEachBatch(job.store(), corpus, offer));
  std::vector<Sampled> sample;
  sample.reserve(kept.size());
  for (auto& [key, sampled] : kept) sample.push_back(std::move(sampled));
  std::ranges::sort(sample, {}, &Sampled::position);
  return sample;
}

absl::Status LabelCase(LabelledCase& labelled, v1::Labels labels,
                       const TextLimits& limits) {
  v1::Case& item = labelled.item;
  if (item.references().empty() && !item.extract().empty()) {
    item.add_references(absl::StrJoin(item.extract(), "\n"));
  }
  PITH_ASSIGN_OR_RETURN(labelled.example.input, InputOf(item));
  Marks marks{.answers = {item.answers().begin(), item.answers().end()},
              .evidence = {item.evidence().begin(), item.evidence().end()}};
  if (labels != v1::LABELS_ORACLE) {
    marks.extract.assign(item.extract().begin(), item.extract().end());
  }
  return Label(std::move(marks), limits, labelled.example);
}

}  // namespace

size_t SampleBytes(const storage::Corpus& corpus) {
  return corpus.bytes + corpus.cases * kCaseOverhead;
}

absl::StatusOr<std::vector<LabelledCase>> LabelCases(const TrainingPlan& plan,
                                                     const Limits& limits,
                                                     Job& job, double share) {
  const std::vector quotas = Quotas(plan.corpora, limits.training_bytes);
  std::vector<LabelledCase> cases;
  for (int i = 0; i < std::ssize(plan.corpora); ++i) {
    const storage::Corpus& corpus = plan.corpora[i];
    PITH_ASSIGN_OR_RETURN(auto sample, Sample(plan, corpus, quotas[i], job));
    for (Sampled& sampled : sample) {
      cases.push_back({.item = std::move(sampled.item),
                       .fingerprint = sampled.fingerprint,
                       .example = {.words = corpus.words, .corpus = i}});
    }
  }
  std::atomic<size_t> done = 0;
  PITH_RETURN_IF_ERROR(job.ForEach(cases.size(), [&](size_t i) {
    LabelledCase& labelled = cases[i];
    job.set_progress(share * ++done / cases.size());
    return AboutCase(plan.corpora[labelled.example.corpus].name, labelled.item,
                     LabelCase(labelled, plan.labels, limits.text));
  }));
  return cases;
}

}  // namespace pith
