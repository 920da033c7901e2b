#include "server/services/training/report.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/methods/table.h"
#include "engine/rouge/answers.h"
#include "engine/rouge/scorer.h"
#include "engine/rouge/statistics.h"
#include "engine/status.h"
#include "engine/summarize.h"
#include "server/services/corpora/cases.h"
#include "server/services/requests.h"

namespace pith {
namespace {

struct Points {
  double score;
  double rouge_1 = 0;
  double rouge_2 = 0;
};

rouge::Options Protocol(rouge::Mode mode) {
  return {.mode = mode,
          .metrics = {{rouge::Metric::kNgrams, 1}, {rouge::Metric::kNgrams, 2}},
          .stem = true,
          .combine = rouge::Combine::kMean};
}

// A question is scored by the answers kept in a tenth of its text.
absl::StatusOr<Points> Score(const Method& method,
                             const LabelledCase& labelled) {
  // The published scorer sees only ASCII, and stems only English.
  thread_local rouge::Scorer english(Protocol(rouge::Mode::kRougeScore));
  thread_local rouge::Scorer other(Protocol(rouge::Mode::kUnicode));
  const auto& [item, fingerprint, example] = labelled;
  const Document document = Reanalyze(example.input);
  const double words =
      example.is_question() ? WordsAtCut(item, 10) : example.words;
  PITH_ASSIGN_OR_RETURN(const Selection summary,
                        Summarize(document, method, {{Budget::kWords, words}}));
  if (example.is_question()) {
    using Views = std::vector<std::string_view>;
    return Points{100 *
                  rouge::AnswersKept(
                      summary.text,
                      Views(item.answers().begin(), item.answers().end()),
                      Views(item.evidence().begin(), item.evidence().end()))};
  }
  PITH_ASSIGN_OR_RETURN(
      const auto scores,
      (document.language == "en" ? english : other)
          .Compare(summary.text, example.input.references, document.language));
  return Points{50 * (scores[0].f + scores[1].f), 100 * scores[0].f,
                100 * scores[1].f};
}

absl::StatusOr<std::vector<Points>> ScoreAll(
    Job& job, const Method& method,
    std::span<const LabelledCase* const> cases) {
  std::vector<Points> points(cases.size());
  PITH_RETURN_IF_ERROR(job.ForEach(cases.size(), [&](size_t i) {
    PITH_ASSIGN_OR_RETURN(points[i], Score(method, *cases[i]));
    return absl::OkStatus();
  }));
  return points;
}

v1::HeldBackScore Compare(const std::string& system,
                          const std::vector<Points>& theirs,
                          const std::vector<Points>& ours) {
  Points mean{};
  rouge::PairedTest test;
  for (size_t i = 0; i < theirs.size(); ++i) {
    mean.score += theirs[i].score / theirs.size();
    mean.rouge_1 += theirs[i].rouge_1 / theirs.size();
    mean.rouge_2 += theirs[i].rouge_2 / theirs.size();
    test.Add(theirs[i].score, ours[i].score);
  }
  // A file's bytes should not hang on the last bit of a library's quantile.
  const auto rounded = [](double x) { return std::round(x * 1000) / 1000; };
  const rouge::Estimate gain = test.Result().gain;
  v1::HeldBackScore score;
  score.set_system(system);
  score.set_score(rounded(mean.score));
  score.set_rouge_1(rounded(mean.rouge_1));
  score.set_rouge_2(rounded(mean.rouge_2));
  score.set_gain(rounded(gain.mean));
  score.set_gain_low(rounded(gain.low));
  score.set_gain_high(rounded(gain.high));
  return score;
}

void Judge(const v1::HeldBackScore& rival, v1::TrainingReport& report) {
  const std::string gain =
      fmt::format("{:+.1f} points, 95% interval {:+.1f} to {:+.1f}",
                  rival.gain(), rival.gain_low(), rival.gain_high());
  std::string advice;
  if (rival.gain_low() > 0) {
    report.set_verdict(v1::VERDICT_BETTER);
    advice = fmt::format("The model is better than the default ({}).", gain);
  } else if (rival.gain_high() < 0) {
    report.set_verdict(v1::VERDICT_WORSE);
    advice = fmt::format("The model is worse than the default ({}).", gain);
  } else {
    report.set_verdict(v1::VERDICT_NO_BETTER);
    advice = fmt::format(
        "The model is no better than the default, {} ({}).",
        rival.gain() < 0 ? "and may be worse" : "as far as these cases show",
        gain);
  }
  if (report.verdict() != v1::VERDICT_BETTER) {
    advice += " Keep the default, or train on more cases.";
  }
  if (rival.trained_on() > 0) {
    advice += fmt::format(
        " The default was trained on {} of these {} cases, which favours it.",
        rival.trained_on(), report.held_back_cases());
  }
  report.set_advice(advice);
}

}  // namespace

absl::StatusOr<v1::TrainingReport> ReportOn(
    Host& host, Job& job, const Parameters& model,
    std::span<const LabelledCase* const> held_back) {
  const bool questions = held_back.front()->example.is_question();
  const auto find_model = [&](std::string_view) {
    return Model{.loaded = std::make_shared<LoadedModel>(
                     LoadedModel{.parameters = model})};
  };
  PITH_ASSIGN_OR_RETURN(const Method method,
                        MakeMethod("hmm", {.find_model = find_model}));
  PITH_ASSIGN_OR_RETURN(const auto ours, ScoreAll(job, method, held_back));
  v1::TrainingReport report;
  report.set_metric(questions ? "answers-kept" : "rouge");
  report.set_held_back_cases(static_cast<int>(held_back.size()));
  *report.add_scores() = Compare("new", ours, ours);

  const std::string name = questions ? "bm25" : "lead";
  PITH_ASSIGN_OR_RETURN(const Method baseline, FindMethod(host, name));
  PITH_ASSIGN_OR_RETURN(auto theirs, ScoreAll(job, baseline, held_back));
  *report.add_scores() = Compare(name, theirs, ours);

  PITH_ASSIGN_OR_RETURN(const Method built_in,
                        FindMethod(host, "hmm:model=default"));
  PITH_ASSIGN_OR_RETURN(theirs, ScoreAll(job, built_in, held_back));
  v1::HeldBackScore& rival = *report.add_scores();
  rival = Compare("default", theirs, ours);
  rival.set_trained_on(
      std::ranges::count_if(held_back, [&](const LabelledCase* l) {
        return built_in.model.loaded->WasTrainedOn(l->fingerprint);
      }));
  Judge(rival, report);
  return report;
}

}  // namespace pith
