// bench_sentences CORPORA test|train [--errors]
//
// How well sentence ends, names and numbers are found, against two treebanks.

#include <simdjson.h>

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "bench/frame/cases.h"
#include "engine/text/analyze.h"
#include "engine/text/characters.h"
#include "engine/text/passage.h"
#include "engine/text/words/content.h"

namespace pith::bench {
namespace {

struct Agreement {
  void Add(size_t found_here, size_t gold_here, size_t both_here) {
    found += found_here;
    gold += gold_here;
    both += both_here;
  }

  std::string Cells() const {
    return fmt::format("{:.3f} | {:.3f} | {:.3f}", both / found, both / gold,
                       2 * both / (found + gold));
  }

  double found = 0;
  double gold = 0;
  double both = 0;
};

bool EndsParagraph(std::string_view text, size_t end) {
  const size_t next = SkipWhile(text, end, IsSpace);
  return next == text.size() ||
         std::ranges::count(text.substr(end, next - end), '\n') >= 2;
}

void CompareEnds(const Case& gold_case, bool errors, Agreement& agreement) {
  const std::string_view text = gold_case.sources[0].text;
  std::set<size_t> gold;
  size_t at = 0;
  for (const std::string& sentence : gold_case.sentences) {
    at = text.find(sentence, at) + sentence.size();
    if (!EndsParagraph(text, at)) gold.insert(at);
  }
  const auto show = [&](std::string_view fault, size_t end) {
    const size_t before = std::min<size_t>(end, 40);
    if (!errors) return;
    fmt::print("{} {} ¦{}\n", fault,
               FoldSpaces(text.substr(end - before, before)),
               FoldSpaces(text.substr(end, 30)));
  };
  const Document document = OrExit(Analyze(gold_case.AsInput()));
  agreement.Add(0, gold.size(), 0);
  for (uint32_t i = 0; i < document.sentences.size(); ++i) {
    const size_t end = PassageOf(document, i, Dateline::kKeep).end;
    if (EndsParagraph(text, end)) continue;
    const size_t right = gold.erase(end);
    agreement.Add(1, 0, right);
    if (right == 0) show("extra ", end);
  }
  for (const size_t end : gold) show("missed", end);
}

// The treebanks give counts and not places, so a sentence's matches are the
// smaller of the two counts.
void CompareCounts(const std::string& path, Agreement& names,
                   Agreement& numbers) {
  simdjson::dom::parser parser;
  simdjson::dom::document_stream cases = parser.load_many(path);
  for (simdjson::dom::element gold : cases) {
    size_t index = 0;
    for (const std::string_view sentence : gold["sentences"]) {
      const Document document =
          OrExit(Analyze({.texts = {{sentence}}, .language = "en"}));
      size_t name_count = 0;
      size_t number_count = 0;
      for (const Token& token : document.tokens) {
        name_count += &token != document.tokens.data() && IsName(token);
        number_count += (token.flags & kNumber) != 0;
      }
      const size_t propn = gold["propn"].at(index);
      const size_t num = gold["num"].at(index++);
      names.Add(name_count, propn, std::min(name_count, propn));
      numbers.Add(number_count, num, std::min(number_count, num));
    }
  }
}

void PrintAccuracy(const std::string& folder, std::string_view part,
                   bool errors) {
  std::string table =
      "| Treebank | What | Precision | Recall | F1 |\n|---|---|--:|--:|--:|\n";
  for (const std::string_view name : {"sentences-gum", "sentences-ewt"}) {
    const std::string path = fmt::format("{}/{}.{}.jsonl", folder, name, part);
    Agreement ends;
    Agreement names;
    Agreement numbers;
    for (const Case& gold : OrExit(ReadCases(path))) {
      CompareEnds(gold, errors, ends);
    }
    CompareCounts(path, names, numbers);
    table += fmt::format(
        "| `{0}.{1}` | Sentence ends | {2} |\n| | Names | {3} |\n"
        "| | Numbers | {4} |\n",
        name, part, ends.Cells(), names.Cells(), numbers.Cells());
  }
  fmt::print("{}", table);
}

}  // namespace
}  // namespace pith::bench

int main(int argc, char** argv) try {
  if (argc < 3) {
    pith::bench::Exit("Usage: bench_sentences CORPORA test|train [--errors]");
  }
  pith::bench::PrintAccuracy(argv[1], argv[2], argc > 3);
} catch (const std::exception& failure) {
  pith::bench::Exit(failure.what());
}
