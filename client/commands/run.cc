#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/commands/commands.h"
#include "client/follow_job.h"
#include "client/json/printer.h"
#include "client/rpc.h"
#include "client/scores/csv.h"
#include "client/scores/report.h"
#include "client/scores/tables.h"
#include "pith/v1/evaluation.grpc.pb.h"
#include "pith/v1/jobs.grpc.pb.h"

namespace pith::client {
namespace {

using Stub = v1::EvaluationService::Stub;

struct Options {
  std::string id;
  std::string other_id;
  std::vector<std::string> systems;
  std::optional<int> cases;
  bool bom = false;
};

v1::Run GetRun(const Session& session, const std::string& id) {
  v1::GetRunRequest request;
  request.set_id(id);
  return Call(session, &Stub::GetRun, request).run();
}

v1::Run SucceededRun(const Session& session, const std::string& id) {
  v1::Run run = GetRun(session, id);
  if (run.state() == v1::JOB_STATE_SUCCEEDED) return run;
  throw Failure("run {} has no results; its state is {}", id,
                StateOf(run.state(), run.progress(), run.error()));
}

template <class Take>
void ForEachResult(const Session& session, const v1::Run& run, Take take) {
  v1::ListCaseResultsRequest request;
  request.set_run(run.id());
  request.set_page_size(1000);
  ForEachPage(session, &Stub::ListCaseResults, request,
              [&](const v1::ListCaseResultsResponse& page) {
                for (const v1::CaseResult& result : page.results())
                  take(result);
              });
}

// A system of a run.
struct Side {
  v1::RunSystem Name() const {
    v1::RunSystem name;
    name.set_run(run.id());
    name.set_system(run.systems(system).system());
    return name;
  }

  const v1::Run& run;
  int system;
};

Side Named(const v1::Run& run, const std::string& name) {
  std::vector<std::string> names;
  for (int i = 0; i < run.systems_size(); ++i) {
    if (run.systems(i).system() == name) return {run, i};
    names.push_back(run.systems(i).system());
  }
  throw Failure("run {} has no system {:?}; it has {}", run.id(), name,
                fmt::join(names, " "));
}

// One name stands for the same system in both runs.
std::pair<Side, Side> NamedSides(const v1::Run& first, const v1::Run& second,
                                 const std::vector<std::string>& names) {
  if (names.size() > 2 || (names.size() == 1 && first.id() == second.id())) {
    throw WrongCall("give two systems: --system BASELINE CHALLENGER");
  }
  return {Named(first, names.front()), Named(second, names.back())};
}

v1::CompareSystemsResponse Test(const Session& session, const Side& baseline,
                                const Side& challenger) {
  v1::CompareSystemsRequest request;
  *request.mutable_baseline() = baseline.Name();
  *request.mutable_challenger() = challenger.Name();
  return Call(session, &Stub::CompareSystems, request);
}

// Where no system is named: in one run, each against the first; in two, each
// against its namesake, or the only one against the only one.
std::vector<std::pair<Side, Side>> UsualSides(const v1::Run& first,
                                              const v1::Run& second) {
  std::vector<std::pair<Side, Side>> sides;
  const bool lone = first.systems_size() == 1 && second.systems_size() == 1;
  for (int b = 0; b < first.systems_size(); ++b) {
    for (int c = 0; c < second.systems_size(); ++c) {
      if (first.id() == second.id() ? b == 0 && c > 0
                                    : lone || first.systems(b).system() ==
                                                  second.systems(c).system()) {
        sides.push_back({{first, b}, {second, c}});
      }
    }
  }
  if (!sides.empty()) return sides;
  throw WrongCall(
      "{}", first.id() == second.id()
                ? "the run has one system; give a second run to compare it with"
                : "the runs have no system in common; give --system BASELINE "
                  "CHALLENGER");
}

// The first system, and the best of the others by the first metric.
std::pair<Side, Side> LeadingSides(const v1::Run& run) {
  const auto best = std::ranges::max_element(
      run.systems().begin() + 1, run.systems().end(), {},
      [&](const v1::SystemScores& system) {
        if (system.system() == "oracle") return -1.0;  // A bound, not a rival.
        const std::string& metric = run.options().metrics(0);
        return HeadlineOf(metric, system.metrics().at(metric));
      });
  return {{run, 0}, {run, static_cast<int>(best - run.systems().begin())}};
}

void List(const Session& session, const Options& /*options*/) {
  const auto list = AllPages(session, &Stub::ListRuns, v1::ListRunsRequest());
  session.json() ? PrintJson(list) : PrintTable(RunsTable(list));
}

void Show(const Session& session, const Options& options) {
  PrintRun(GetRun(session, options.id), session.json());
}

void Watch(const Session& session, const Options& options) {
  const v1::Job job = WatchJob(session, options.id);
  if (job.kind() == v1::JOB_KIND_EVALUATE) {
    Show(session, options);
  } else if (session.json()) {
    PrintJson(job);
  } else if (!job.model().empty()) {
    PrintText(job.model() + "\n");
  }
  if (job.state() == v1::JOB_STATE_SUCCEEDED) return;
  throw Failure("job {} did not succeed; its state is {}", job.id(),
                StateOf(job.state(), job.progress(), job.error()));
}

void Cancel(const Session& session, const Options& options) {
  v1::CancelJobRequest request;
  request.set_id(options.id);
  const auto response =
      Call(session, &v1::JobService::Stub::CancelJob, request);
  session.json() ? PrintJson(response.job())
                 : Note("cancelled " + response.job().id());
}

void Compare(const Session& session, const Options& options) {
  const v1::Run first = SucceededRun(session, options.id);
  const v1::Run second = options.other_id.empty()
                             ? first
                             : SucceededRun(session, options.other_id);
  const auto sides =
      options.systems.empty()
          ? UsualSides(first, second)
          : std::vector{NamedSides(first, second, options.systems)};
  for (const auto& pair : sides) {
    if (&pair != &sides.front() && !session.json()) Print("\n");
    PrintComparison(Test(session, pair.first, pair.second), session.json());
  }
}

void Report(const Session& session, const Options& options) {
  const int most = options.cases.value_or(10);
  if (most < 1) throw WrongCall("--cases is {}; give 1 or more", most);
  const v1::Run run = SucceededRun(session, options.id);
  std::optional<Contrast> contrast;
  if (run.systems_size() > 1 || !options.systems.empty()) {
    const auto [baseline, challenger] =
        options.systems.empty() ? LeadingSides(run)
                                : NamedSides(run, run, options.systems);
    contrast = {.baseline = baseline.system, .challenger = challenger.system};
    if (run.cases() > 1) contrast->test = Test(session, baseline, challenger);
    ForEachResult(session, run, [&](const v1::CaseResult& result) {
      contrast->Consider(result, most);
    });
  }
  PrintText(ReportPage(run, contrast));
}

void Export(const Session& session, const Options& options) {
  const v1::Run run = SucceededRun(session, options.id);
  if (session.json()) return ForEachResult(session, run, PrintJson);
  if (options.bom) Print("\uFEFF");
  Print(CsvHeader(run));
  ForEachResult(session, run, [&](const v1::CaseResult& result) {
    PrintText(CsvRows(run, result));
  });
}

void Delete(const Session& session, const Options& options) {
  v1::DeleteRunRequest request;
  request.set_id(options.id);
  const auto response = Call(session, &Stub::DeleteRun, request);
  session.json() ? PrintJson(response) : Note("deleted run " + options.id);
}

}  // namespace

Command RunCommand() {
  const auto options = std::make_shared<Options>();
  const Flag id{
      .usage = "ID", .help = "The run", .into = &options->id, .required = true};
  const Flag systems{"--system SPEC", "The baseline, and then the challenger",
                     &options->systems};
  return {
      .name = "run",
      .help = "Read, compare and manage the runs that evaluate keeps",
      .examples = {"pith run list", "pith run compare 7",
                   "pith run report 7 > report.html"},
      .verbs = {
          {.name = "list",
           .help = "List the runs, the newest first",
           .examples = {"pith run list"},
           .run = With(options, List)},
          {.name = "show",
           .help = "Print what evaluate printed",
           .examples = {"pith run show 7 --json"},
           .flags = {id},
           .run = With(options, Show)},
          {.name = "watch",
           .help = "Follow a run or a training to its end",
           .examples = {"pith run watch 7"},
           .flags = {id},
           .run = With(options, Watch)},
          {.name = "cancel",
           .help = "Stop a run or a training",
           .examples = {"pith run cancel 7"},
           .flags = {id},
           .run = With(options, Cancel)},
          {.name = "compare",
           .help =
               "Test the paired difference between systems, of one run or two",
           .examples = {"pith run compare 7",
                        "pith run compare 7 --system nmf hmm",
                        "pith run compare 7 9 --system hmm"},
           .flags = {id,
                     {"OTHER", "The challenger's run, if it is another",
                      &options->other_id},
                     systems},
           .run = With(options, Compare)},
          {.name = "report",
           .help = "Print one HTML page: intervals, and where two systems "
                   "differ most",
           .examples =
               {"pith run report 7 > report.html",
                "pith run report 7 --system lead hmm --cases 50 > report.html"},
           .flags = {id,
                     systems,
                     {"--cases N", "How many to show; by default 10",
                      &options->cases}},
           .run = With(options, Report)},
          {.name = "export",
           .help = "Print every summary and score as CSV",
           .examples = {"pith run export 7 > run.csv",
                        "pith run export 7 --json > run.jsonl"},
           .flags = {id,
                     {"--bom", "Start with the mark by which Excel knows UTF-8",
                      &options->bom}},
           .run = With(options, Export)},
          {.name = "delete",
           .help = "Delete a run, with its summaries and scores",
           .examples = {"pith run delete 7"},
           .flags = {id},
           .run = With(options, Delete),
           .destructive = true}}};
}

}  // namespace pith::client
