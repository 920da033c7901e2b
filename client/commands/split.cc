#include "client/commands/commands.h"
#include "client/commands/texts.h"
#include "client/terminal/output.h"

namespace pith::client {
namespace {

using Stub = v1::SummaryService::Stub;

void Split(const Session& session, const Texts& texts) {
  auto request = texts.NewRequest<v1::SplitRequest>();
  if (!texts.jsonl.empty()) {
    return texts.CallOnLines(session, &Stub::Split, &Stub::BatchSplit, request);
  }
  if (texts.files.size() > 1) {
    throw WrongCall("split takes one file; for many, use --jsonl");
  }
  const v1::SplitResponse response =
      texts.CallOnFiles(session, &Stub::Split, request);
  if (session.json()) return PrintJson(response);
  for (const v1::Sentence& sentence : response.sentences()) {
    PrintText(fmt::format("{}\t{}\t{}\n", sentence.begin(), sentence.end(),
                          sentence.text()));
  }
}

}  // namespace

Command SplitCommand() {
  const auto texts = std::make_shared<Texts>();
  std::vector<Flag> flags;
  texts->AddTo(flags);
  return {
      .name = "split",
      .help =
          "List every sentence of one text, after the bytes where it begins "
          "and ends",
      .examples = {"pith split article.txt", "pith split page.html | cut -f3",
                   "pith split --jsonl cases.jsonl"},
      .flags = flags,
      .run = With(texts, Split)};
}

}  // namespace pith::client
