#include "client/commands/commands.h"
#include "client/follow_job.h"
#include "client/json/printer.h"
#include "client/model/view.h"
#include "client/rpc.h"
#include "client/terminal/output.h"
#include "pith/v1/models.grpc.pb.h"

namespace pith::client {
namespace {

struct Options {
  std::string name;
  std::vector<std::string> corpora;
  std::string kind;
  std::string labels;
  std::string from;
  std::optional<int> words;
  std::optional<double> hold_back;
  std::optional<int> seed;
  bool detach = false;
};

v1::TrainHMMRequest RequestOf(const Options& options) {
  v1::TrainHMMRequest request;
  request.set_name(options.name);
  request.mutable_corpora()->Assign(options.corpora.begin(),
                                    options.corpora.end());
  if (options.kind == "classic") request.set_kind(v1::MODEL_KIND_CLASSIC);
  if (options.labels == "extract") request.set_labels(v1::LABELS_EXTRACT);
  if (options.labels == "oracle") request.set_labels(v1::LABELS_ORACLE);
  request.set_start_from(options.from);
  if (options.words) request.set_words(*options.words);
  if (options.hold_back) request.set_hold_back(*options.hold_back);
  if (options.seed) request.set_seed(*options.seed);
  request.mutable_job()->set_detach(options.detach);
  return request;
}

v1::TrainHMMResponse Follow(const Session& session,
                            v1::TrainHMMRequest request) {
  const JobFollower follower(session, *request.mutable_job());
  return Call(session, &v1::ModelService::Stub::TrainHMM, request);
}

void Train(const Session& session, const Options& options) {
  const v1::TrainHMMResponse response = Follow(session, RequestOf(options));
  if (options.detach) {
    if (session.json()) return PrintJson(response.job());
    Print(response.job().id() + "\n");
    return Note(
        fmt::format("follow it with `pith run watch {}`", response.job().id()));
  }
  if (!session.json()) return PrintModel(response.model());
  PrintJson(response.model());
  // A script may well ignore the report, and its user must not miss this.
  const v1::TrainingReport& report = response.model().report();
  if (!report.advice().empty() && report.verdict() != v1::VERDICT_BETTER) {
    Note(report.advice());
  }
}

}  // namespace

Command TrainCommand() {
  const auto options = std::make_shared<Options>();
  return {
      .name = "train",
      .help = "Train the next version of a model, and say whether it is better",
      .examples = {"pith train legal --corpus rulings",
                   "pith train legal --corpus rulings appeals --words 250",
                   "pith train paper --corpus news --kind classic"},
      .flags = {{.usage = "NAME",
                 .help = "The model",
                 .into = &options->name,
                 .required = true},
                {.usage = "--corpus C",
                 .help = "The stored corpora to learn from",
                 .into = &options->corpora,
                 .required = true},
                {.usage = "--kind KIND",
                 .help = "By default neural",
                 .into = &options->kind,
                 .choices = {"neural", "classic"}},
                {.usage = "--labels FROM",
                 .help = "By default a case's extract, or else the oracle",
                 .into = &options->labels,
                 .choices = {"extract", "oracle"}},
                {"--from MODEL",
                 "The neural model whose weights to start from, or none; by "
                 "default the built-in default",
                 &options->from},
                {"--words N", "The word budget; by default each corpus's own",
                 &options->words},
                {"--hold-back SHARE",
                 "Of the cases, for the report; by default 0.2; 0 for none",
                 &options->hold_back},
                {"--seed N", "By default 1", &options->seed},
                {"--detach", "Print the job's id, and leave it to the daemon",
                 &options->detach}},
      .run = With(options, Train)};
}

}  // namespace pith::client
