#include <memory>
#include <string>
#include <vector>

#include "client/budget_flags.h"
#include "client/commands/commands.h"
#include "client/files/text.h"
#include "client/follow_job.h"
#include "client/rpc.h"
#include "client/scores/files.h"
#include "client/scores/rouge_flags.h"
#include "client/scores/tables.h"
#include "pith/v1/evaluation.grpc.pb.h"

namespace pith::client {
namespace {

struct Options {
  std::string corpus;
  std::vector<std::string> systems;
  BudgetFlags budget;
  std::optional<double> cut;
  RougeFlags scoring;
  std::string encoding;
  bool detach = false;
};

v1::EvaluateRequest RequestOf(const Options& options) {
  constexpr std::string_view kFile = "file:";
  v1::EvaluateRequest request;
  request.set_corpus(options.corpus);
  options.budget.Apply(request);
  if (options.cut) request.set_cut(*options.cut);
  *request.mutable_options() = options.scoring.Options();
  request.mutable_job()->set_detach(options.detach);
  for (const std::string& system : options.systems) {
    request.add_systems(system);
    if (!system.starts_with(kFile)) continue;
    (*request.mutable_predictions())[system] =
        ReadPredictions(system.substr(kFile.size()), options.encoding);
  }
  return request;
}

v1::Run Follow(const Session& session, v1::EvaluateRequest request) {
  const JobFollower follower(session, *request.mutable_job());
  return Call(session, &v1::EvaluationService::Stub::Evaluate, request).run();
}

void Evaluate(const Session& session, const Options& options) {
  const v1::Run run = Follow(session, RequestOf(options));
  if (!options.detach || session.json()) return PrintRun(run, session.json());
  Print(run.id() + "\n");
  Note(fmt::format("follow it with `pith run watch {}`", run.id()));
}

}  // namespace

Command EvaluateCommand() {
  const auto options = std::make_shared<Options>();
  std::vector<Flag> flags = {
      {.usage = "--corpus C",
       .help =
           "The stored corpus; its word budget holds unless you give another",
       .into = &options->corpus,
       .required = true},
      {.usage = "--system SPEC",
       .help =
           "A method, oracle, or file:PATH for JSON Lines of id and summary",
       .into = &options->systems,
       .required = true}};
  options->budget.AddTo(flags);
  flags.push_back({"--cut K",
                   "Make each case's budget its words divided by K: at least "
                   "30, and at most 3,000 divided by K. "
                   "By default 10 on a corpus without summaries",
                   &options->cut});
  options->scoring.AddTo(flags);
  flags.push_back(EncodingFlag(options->encoding));
  flags.push_back({"--detach", "Print the run's id, and leave it to the daemon",
                   &options->detach});
  return {.name = "evaluate",
          .help = "Score systems on a stored corpus, and keep the run",
          .examples =
              {"pith evaluate --corpus news --system lead hmm oracle --stem",
               "pith evaluate --corpus rulings --system hmm:model=legal@prod "
               "file:llm.jsonl --words 250",
               "pith evaluate --corpus papers --system lead nmf --ratio 0.1 "
               "--metric sentence-recall",
               "pith evaluate --corpus questions --system lead hmm --cut 5"},
          .flags = flags,
          .run = With(options, Evaluate)};
}

}  // namespace pith::client
