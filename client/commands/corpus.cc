#include <algorithm>

#include <google/protobuf/util/time_util.h>

#include "client/commands/commands.h"
#include "client/corpus/cases.h"
#include "client/files/text.h"
#include "client/json/printer.h"
#include "client/rpc.h"
#include "client/terminal/output.h"
#include "client/terminal/progress.h"
#include "pith/v1/corpora.grpc.pb.h"

namespace pith::client {
namespace {

using Stub = v1::CorpusService::Stub;

struct Options {
  std::string name;
  std::vector<std::string> files;
  std::optional<int> words;
  CaseOptions cases;
  std::optional<double> test;
  std::optional<int> seed;
};

// Prints `response` as JSON, or else its `corpora` as a table.
void Report(const Session& session, const google::protobuf::Message& response,
            const std::vector<v1::Corpus>& corpora) {
  if (session.json()) return PrintJson(response);
  constexpr int kAnswersColumn = 4;
  Table rows = {{"corpus", "cases", "with summaries", "with extracts",
                 "with answers", "words"}};
  for (const v1::Corpus& corpus : corpora) {
    rows.push_back({corpus.name(), fmt::to_string(corpus.cases()),
                    fmt::to_string(corpus.cases_with_references()),
                    fmt::to_string(corpus.cases_with_extract()),
                    fmt::to_string(corpus.cases_with_answers()),
                    fmt::to_string(corpus.words())});
  }
  if (std::ranges::none_of(corpora, &v1::Corpus::cases_with_answers)) {
    for (auto& row : rows) row.erase(row.begin() + kAnswersColumn);
  }
  PrintTable(rows);
}

// The stream of one import. Unless it is committed, nothing is stored.
class Upload {
 public:
  Upload(const Session& session, const Options& options)
      : stream_(session, &Stub::ImportCorpus) {
    request_.mutable_header()->set_name(options.name);
    if (options.words) request_.mutable_header()->set_words(*options.words);
    Send();
  }

  void Add(v1::Case item, std::string_view origin) {
    constexpr size_t kBatchBytes = 1 << 20;
    constexpr int kBatchCases = 1000;
    v1::ImportCorpusRequest::Batch& batch = *request_.mutable_batch();
    bytes_ += item.ByteSizeLong();
    *batch.add_cases() = std::move(item);
    batch.add_origins(Printable(origin));
    progress_.Update("cases", ++cases_, 0);
    if (bytes_ >= kBatchBytes || batch.cases_size() == kBatchCases) Send();
  }

  v1::Corpus Commit() {
    if (request_.has_batch()) Send();
    request_.mutable_commit()->set_cases(cases_);
    Send();
    return WithErrorPrefix(kOutcome, [&] { return stream_.Finish(); }).corpus();
  }

 private:
  static constexpr char kOutcome[] = "nothing was imported";

  void Send() {
    WithErrorPrefix(kOutcome, [&] { stream_.Write(request_); });
    request_.Clear();
    bytes_ = 0;
  }

  ClientStream<v1::ImportCorpusRequest, v1::ImportCorpusResponse> stream_;
  v1::ImportCorpusRequest request_;
  size_t bytes_ = 0;
  int cases_ = 0;
  ProgressBar progress_;
};

struct Imported {
  v1::Corpus corpus;
  bool has_queries = false;
};

Imported UploadFiles(const Session& session, const Options& options) {
  Upload upload(session, options);
  bool has_queries = false;
  for (const std::string& file : options.files) {
    ReadCases(file, options.cases,
              [&](v1::Case item, const std::string& origin) {
                has_queries |= !item.query().empty();
                upload.Add(std::move(item), origin);
              });
  }
  return {upload.Commit(), has_queries};
}

void Import(const Session& session, const Options& options) {
  if (options.words.value_or(1) < 1) {
    throw WrongCall("--words must be at least 1");
  }
  const auto [corpus, has_queries] = UploadFiles(session, options);
  Report(session, corpus, {corpus});
  if (corpus.cases_with_references() + corpus.cases_with_extract() > 0) return;
  if (corpus.cases_with_answers() == 0) {
    Note(
        "no case has a summary or an answer; if the file has them, delete the "
        "corpus and name their column with --summary-column or "
        "--answer-column");
  } else if (!has_queries) {
    Note(
        "the cases have answers but no queries; if the file has them, delete "
        "the corpus and name their column with --query-column");
  }
}

void Split(const Session& session, const Options& options) {
  v1::SplitCorpusRequest request;
  request.set_name(options.name);
  if (options.test) request.set_test_share(*options.test);
  request.set_seed(options.seed.value_or(0));
  const auto parts = Call(session, &Stub::SplitCorpus, request);
  Report(session, parts, {parts.train(), parts.test()});
}

void List(const Session& session, const Options& /*options*/) {
  const auto list =
      AllPages(session, &Stub::ListCorpora, v1::ListCorporaRequest());
  Report(session, list, {list.corpora().begin(), list.corpora().end()});
}

void Show(const Session& session, const Options& options) {
  v1::GetCorpusRequest request;
  request.set_name(options.name);
  const v1::Corpus corpus = Call(session, &Stub::GetCorpus, request).corpus();
  Report(session, corpus, {corpus});
  if (session.json()) return;
  Print("\n");
  PrintTable({{"created", google::protobuf::util::TimeUtil::ToString(
                              corpus.create_time())},
              {"checksum", corpus.checksum()}});
}

void Export(const Session& session, const Options& options) {
  v1::ListCasesRequest request;
  request.set_corpus(options.name);
  request.set_page_size(1000);
  ForEachPage(session, &Stub::ListCases, request,
              [](const v1::ListCasesResponse& page) {
                for (const v1::Case& item : page.cases()) {
                  std::string line;
                  AppendJson(item, line, JsonForm::kTerse);
                  // An import needs the key, even of an empty text.
                  if (item.text().empty() && item.documents().empty()) {
                    line.insert(line.size() - 1, R"(,"text":"")");
                  }
                  Print(line += '\n');
                }
              });
}

void Delete(const Session& session, const Options& options) {
  v1::DeleteCorpusRequest request;
  request.set_name(options.name);
  const auto response = Call(session, &Stub::DeleteCorpus, request);
  if (session.json()) PrintJson(response);
}

}  // namespace

Command CorpusCommand() {
  const auto options = std::make_shared<Options>();
  const Flag name = {.usage = "NAME",
                     .help = "The corpus",
                     .into = &options->name,
                     .required = true};
  CaseOptions& cases = options->cases;
  return {
      .name = "corpus",
      .help = "Keep texts with summaries or answers, to train and evaluate on",
      .verbs = {
          {.name = "import",
           .help = "Store a corpus, all or nothing",
           .examples =
               {"pith corpus import news monday.jsonl.gz tuesday.jsonl.gz",
                "pith corpus import tickets export.csv --summary-column "
                "Resolution",
                "pith corpus import rulings rulings/ --words 250"},
           .flags = {name,
                     {.usage = "FILE",
                      .help =
                          "JSON Lines, CSV or TSV, also gzipped; or a folder",
                      .into = &options->files,
                      .required = true},
                     {"--words N",
                      "The word budget; by default the summaries' median",
                      &options->words},
                     {"--text-column C", "The column or key of the texts",
                      &cases.text_column},
                     {"--summary-column C", "That of their summaries",
                      &cases.summary_column},
                     {"--title-column C", "That of their titles",
                      &cases.title_column},
                     {"--id-column C", "That of their ids", &cases.id_column},
                     {"--query-column C", "That of their queries or questions",
                      &cases.query_column},
                     {"--answer-column C", "That of the answers",
                      &cases.answer_column},
                     {"--evidence-column C",
                      "That of the sentences that hold the answers",
                      &cases.evidence_column},
                     {"--no-quotes", "Take a table's quotation marks as text",
                      &cases.no_quotes},
                     EncodingFlag(cases.encoding)},
           .run = With(options, Import)},
          {.name = "split",
           .help = "Deal a corpus into NAME.train and NAME.test",
           .examples = {"pith corpus split news --test 0.2"},
           .flags = {name,
                     {"--test SHARE", "Of the cases; by default 0.2",
                      &options->test},
                     {"--seed N", "Another seed gives another split",
                      &options->seed}},
           .run = With(options, Split)},
          {.name = "list",
           .help = "List the corpora",
           .run = With(options, List)},
          {.name = "show",
           .help = "Describe a corpus",
           .flags = {name},
           .run = With(options, Show)},
          {.name = "export",
           .help = "Write a corpus as JSON Lines",
           .examples = {"pith corpus export news > news.jsonl"},
           .flags = {name},
           .run = With(options, Export)},
          {.name = "delete",
           .help = "Delete a corpus; its models and runs stay",
           .flags = {name},
           .run = With(options, Delete),
           .destructive = true}}};
}

}  // namespace pith::client
