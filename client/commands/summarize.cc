#include "client/budget_flags.h"
#include "client/commands/commands.h"
#include "client/commands/each.h"
#include "client/commands/texts.h"
#include "client/explain/explain.h"
#include "client/terminal/output.h"

namespace pith::client {
namespace {

using Stub = v1::SummaryService::Stub;

struct Options {
  Texts texts;
  BudgetFlags budget;
  std::string method;
  std::string model;
  std::string title;
  std::string query;
  std::optional<double> min_relevance;
  bool group_by_source = false;
  bool each = false;
  bool explain = false;
  bool html = false;
};

v1::SummarizeRequest RequestOf(const Options& options) {
  auto request = options.texts.NewRequest<v1::SummarizeRequest>();
  options.budget.Apply(request);
  request.set_method(options.method);
  request.set_model(options.model);
  request.set_title(options.title);
  request.set_query(options.query);
  request.set_min_relevance(options.min_relevance.value_or(0));
  request.set_group_by_source(options.group_by_source);
  request.set_explain(options.explain || options.html);
  return request;
}

void SummarizeEach(const Session& session, const Options& options) {
  const Texts& texts = options.texts;
  if (texts.files.empty() || !texts.jsonl.empty()) {
    throw WrongCall(
        "--each takes files and folders, as in: pith summarize --each mail/");
  }
  if (options.html || (options.explain && !session.json())) {
    throw WrongCall("--html and --explain show one summary; leave out --each");
  }
  const v1::SummarizeRequest flags = RequestOf(options);
  // A wrong flag gets one message, and not one for each file.
  CheckEncoding(texts.encoding);
  Texts::CheckFlags(session, &Stub::Summarize, flags);
  PrintForEachFile(session, texts.files, [&](const std::string& path) {
    v1::SummarizeRequest request = flags;
    request.set_id(Printable(path));
    const v1::SummarizeResponse response =
        texts.CallOn({path}, session, &Stub::Summarize, request);
    if (!session.json()) {
      return fmt::format("==> {} <==\n{}\n", request.id(), response.summary());
    }
    std::string line;
    AppendJson(response, line);
    return line + '\n';
  });
}

void Summarize(const Session& session, const Options& options) {
  if (options.each) return SummarizeEach(session, options);
  const Texts& texts = options.texts;
  if (options.html && (session.json() || !texts.jsonl.empty())) {
    throw WrongCall("--html writes one page; leave out --json and --jsonl");
  }
  v1::SummarizeRequest request = RequestOf(options);
  if (!texts.jsonl.empty()) {
    return texts.CallOnLines(session, &Stub::Summarize, &Stub::BatchSummarize,
                             request,
                             {{"title"},
                              {"query"},
                              {"budget"},
                              {"min_relevance"},
                              {"group_by_source"}});
  }
  const v1::SummarizeResponse response =
      texts.CallOnFiles(session, &Stub::Summarize, request);
  if (session.json()) {
    PrintJson(response);
  } else if (options.html) {
    Print(ExplanationPage(request, response));
  } else if (options.explain) {
    PrintExplanation(request, response);
  } else if (!response.summary().empty()) {
    PrintText(response.summary() + "\n");
  }
}

}  // namespace

Command SummarizeCommand() {
  const auto options = std::make_shared<Options>();
  std::vector<Flag> flags;
  options->budget.AddTo(flags);
  flags.insert(
      flags.end(),
      {{"--method SPEC", "Such as lead, textrank or nmf:rank=5; by default hmm",
        &options->method},
       {"--model NAME", "A trained model, such as legal or legal@prod",
        &options->model},
       {"--title T", "The text's title; by default a leading heading",
        &options->title},
       {"--query Q", "A question, keywords or a topic: keep what answers it",
        &options->query},
       {"--min-relevance P",
        "Print nothing unless a sentence is this likely to answer",
        &options->min_relevance},
       {"--group-by-source", "Put each document's sentences under its title",
        &options->group_by_source},
       {"--each", "One summary for each file, in folders too", &options->each},
       {"--explain", "Show every sentence's score, and the reasons",
        &options->explain},
       {"--html", "Write a page with the chosen sentences highlighted",
        &options->html}});
  options->texts.AddTo(flags);
  return {.name = "summarize",
          .help = "Pick the sentences that matter, by default three",
          .examples = {"pith summarize article.txt",
                       "pith summarize --words 100 monday.html tuesday.html",
                       "pith summarize --query 'the budget' minutes.docx",
                       "pith summarize --each reports/",
                       "pith summarize --html report.pdf > why.html",
                       "pith summarize --jsonl cases.jsonl > summaries.jsonl"},
          .flags = flags,
          .run = With(options, Summarize)};
}

}  // namespace pith::client
