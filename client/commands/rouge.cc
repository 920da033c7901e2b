#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "client/commands/commands.h"
#include "client/json/answer_lines.h"
#include "client/scores/files.h"
#include "client/scores/rouge_flags.h"
#include "client/scores/scoring.h"
#include "client/scores/tables.h"

namespace pith::client {
namespace {

constexpr Key kKeys[] = {{"id"},
                         {"candidate"},
                         {"references"},
                         {"reference", "references"},
                         {"language"}};

struct RougeCall {
  std::string candidate;
  std::vector<std::string> references;
  std::string jsonl;
  bool lines = false;
  bool mean = false;
  std::string encoding;
  RougeFlags scoring;
};

// A bad line gets its error, and is left out of the mean.
void AverageJsonLines(const Session& session, const v1::RougeOptions& options,
                      LineReader& reader) {
  Mean mean(session, options);
  int64_t errors = 0;
  const auto refuse = [&](int64_t line, const std::string& id,
                          std::string_view why) {
    Answers answer;
    answer.AddError({.number = line}, id, why);
    Print(answer.json);
    ++errors;
  };
  Batcher batcher(
      session, options,
      [&](int64_t line, const std::string& id, const v1::PairResult& result) {
        result.has_error() ? refuse(line, id, result.error().message())
                           : mean.Add(result.response());
      });
  for (Line line; reader.Next(line);) {
    if (IsBlank(line.text)) continue;
    v1::Pair pair;
    try {
      ParseJson(line.text, kKeys, pair);
    } catch (const Failure& failure) {
      batcher.Flush();
      refuse(line.number, pair.id(), failure.what());
      continue;
    }
    batcher.Add(line.number, std::move(pair));
  }
  batcher.Flush();
  mean.Print();
  if (errors > 0) {
    throw Failure(
        "the mean leaves out the lines that failed ({}); the \"error\" of each "
        "says why",
        errors);
  }
}

void ScoreJsonLines(const Session& session, const v1::RougeOptions& options,
                    const RougeCall& call) {
  LineReader reader(call.jsonl, call.encoding);
  if (call.mean) return AverageJsonLines(session, options, reader);
  AnswerLinesInBatches<v1::Pair>(
      reader, session.batches(),
      [](std::string_view line, v1::Pair& pair) {
        ParseJson(line, kKeys, pair);
      },
      [&](Items<v1::Pair> pairs) {
        return Score(session, options, std::move(pairs));
      });
}

// A row for each pair, and in it the F of each metric.
void AddLine(const v1::PairScores& scores, Table& table) {
  const std::vector<std::string> metrics = MetricsOf(scores.metrics());
  if (table.empty()) {
    table.push_back({"line"});
    for (const std::string& metric : metrics) table[0].push_back(metric + " F");
  }
  table.push_back({scores.id()});
  for (const std::string& metric : metrics) {
    table.back().push_back(Decimal(scores.metrics().at(metric).f()));
  }
}

void ScoreFiles(const Session& session, const v1::RougeOptions& options,
                const RougeCall& call) {
  Mean mean(session, options);
  Table table;
  Batcher batcher(
      session, options,
      [&](int64_t line, const std::string&, const v1::PairResult& result) {
        if (result.has_error()) {
          throw Failure("{}{}: {}", FileName(call.candidate),
                        call.lines ? fmt::format(":{}", line) : "",
                        result.error().message());
        }
        if (call.mean) return mean.Add(result.response());
        if (session.json()) return PrintJson(result.response());
        if (call.lines) return AddLine(result.response(), table);
        table = PairTable(result.response());
      });
  if (call.lines) {
    ForEachAlignedPair(call.candidate, call.references, call.encoding,
                       std::bind_front(&Batcher::Add, &batcher));
  } else {
    batcher.Add(1, ReadPair(call.candidate, call.references, call.encoding));
  }
  batcher.Flush();
  call.mean ? mean.Print() : PrintTable(table);
}

void Rouge(const Session& session, const RougeCall& call) {
  const bool files =
      !call.candidate.empty() || !call.references.empty() || call.lines;
  if (files && !call.jsonl.empty()) {
    throw WrongCall(
        "--jsonl goes without --candidate, --reference and --lines");
  }
  if (call.jsonl.empty() &&
      (call.candidate.empty() || call.references.empty())) {
    throw WrongCall(
        "give --candidate FILE and --reference FILE, or --jsonl FILE");
  }
  const v1::RougeOptions options = call.scoring.Options();
  Score(session, options, {});  // A wrong flag gets one message, at once.
  files ? ScoreFiles(session, options, call)
        : ScoreJsonLines(session, options, call);
}

}  // namespace

Command RougeCommand() {
  const auto call = std::make_shared<RougeCall>();
  std::vector<Flag> flags = {
      {"--candidate FILE", "The summary to score, one sentence a line",
       &call->candidate},
      {"--reference FILE", "What to score it against", &call->references},
      {"--lines", "Each line of the files is a summary of its own",
       &call->lines},
      {"--jsonl FILE", "Many pairs, one a line: id, candidate and references",
       &call->jsonl},
      {"--mean", "Print the mean of the pairs, with its interval", &call->mean},
      EncodingFlag(call->encoding)};
  call->scoring.AddTo(flags);
  return {
      .name = "rouge",
      .help = "Score any summaries against references",
      .examples = {"pith rouge --candidate summary.txt --reference a.txt b.txt",
                   "pith rouge --candidate test.out --reference test.target "
                   "--lines --mean --mode perl --stem",
                   "pith rouge --jsonl pairs.jsonl --mode rouge-score --metric "
                   "rouge-lsum"},
      .flags = flags,
      .run = With(call, Rouge)};
}

}  // namespace pith::client
