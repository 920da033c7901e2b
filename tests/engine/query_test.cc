// Questions, through the library's public face and the built-in model.

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "engine/text/characters.h"
#include "engine/text/words/words.h"
#include "pith/summarizer.h"

namespace pith {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kFerry =
    "The harbour board bought a new ferry on Monday. The new ferry carries "
    "cars across the harbour. A return ticket costs 12 crowns. Crews will "
    "train on the ferry in January. Dogs may now ride in the forward lounge. "
    "The old ferry stays in the harbour as a reserve.";

constexpr std::string_view kGuide = R"(# Tidal

Tidal prints tide tables for any port.

| Port | Range in metres |
|---|---|
| Skarn | 2.1 |
| Velmar | 4.6 |

Tables are cached for a week. Remove the cache with this command:

```sh
if [ -d ~/.tidal ]; then
    rm -r ~/.tidal
fi
```

Support is by mail.
)";

absl::StatusOr<Summary> Ask(const std::vector<Text>& texts,
                            const SummaryOptions& options,
                            std::string_view method = "") {
  return Summarizer::Create({.method = method})->Summarize(texts, options);
}

std::string Best(const std::vector<Text>& texts, std::string_view query) {
  return Ask(texts, {.budget = {Budget::kSentences, 1}, .query = query})->text;
}

TEST(Question, IsMatchedByMeaning) {
  EXPECT_THAT(Best({{kFerry}}, "Are pets allowed?"), HasSubstr("Dogs"));
  EXPECT_THAT(Best({{kFerry}}, "What is the price of a trip?"),
              HasSubstr("12 crowns"));
}

TEST(Request, ForASummaryKeepsToItsTopic) {
  for (const char* query :
       {"Describe the rules for dogs", "Summarize what was said about dogs"}) {
    EXPECT_THAT(Best({{kFerry}}, query), HasSubstr("Dogs"));
  }
}

TEST(Question, InAnotherLanguageIsMatchedByItsWords) {
  EXPECT_THAT(
      Best(
          {{"Die Stadt hat am Montag eine neue Fähre gekauft. Die Fähre fährt "
            "ab dem "
            "Frühjahr über den Hafen. Hunde dürfen jetzt im Salon mitfahren."}},
          "Dürfen Hunde mit?"),
      HasSubstr("Hunde"));
}

TEST(Question, HeedsTitlesAndHeadings) {
  const std::vector<Text> firms = {
      {"The company was founded in 1952 in Ohio.", "Acme"},
      {"The company was founded in 1989 in Oregon.", "Globex"}};
  EXPECT_THAT(Best(firms, "when was Globex founded"), HasSubstr("1989"));
  EXPECT_THAT(Best(firms, "when was Acme founded"), HasSubstr("1952"));
  EXPECT_THAT(Best({{.text = "# Fees\n\n## Adults\n\nEntry costs 9 "
                             "crowns.\n\n## Students\n\n"
                             "Entry costs 4 crowns.",
                     .format = Format::kMarkdown}},
                   "what does entry cost for students"),
              HasSubstr("4 crowns"));
}

TEST(Question, TakesATablesRowWithItsHeader) {
  const Summary summary = *Ask(
      {{.text = kGuide, .format = Format::kMarkdown}},
      {.budget = {Budget::kWords, 9}, .query = "What is the range at Velmar?"});
  EXPECT_EQ(summary.text, "Port | Range in metres\nVelmar | 4.6");
}

TEST(Question, TakesCodeVerbatimAndCountsSentencesAsSplitDoes) {
  const Summary summary = *Ask({{.text = kGuide, .format = Format::kMarkdown}},
                               {.budget = {Budget::kSentences, 2},
                                .query = "How do I remove the cache?"});
  EXPECT_EQ(summary.text,
            "Remove the cache with this command:\n"
            "if [ -d ~/.tidal ]; then\n    rm -r ~/.tidal\nfi");
  EXPECT_EQ(summary.sentences[0].index, 2);
}

TEST(Question, LeavesTheBaselineAsItIs) {
  const std::vector<Text> guide = {
      {.text = kGuide, .format = Format::kMarkdown}};
  EXPECT_EQ(Ask(guide, {.query = "range at Velmar"}, "lead")->text,
            Ask(guide, {}, "lead")->text);
}

TEST(Question, WithNothingToDoWithTheTextLeavesAGeneralSummary) {
  const Summary summary = *Ask({{kFerry}}, {.query = "xqzzy", .explain = true});
  EXPECT_EQ(summary.sentences.size(), 3);
  EXPECT_EQ(summary.explanation.value().reasons.back().name, "posterior");
}

TEST(MinRelevance, GivesNothingWhereNothingAnswers) {
  const auto ask = [](std::string_view query) {
    return Ask({{kFerry}}, {.query = query, .min_relevance = 0.15f})->text;
  };
  EXPECT_EQ(ask("Who painted the ceiling of the Sistine Chapel?"), "");
  EXPECT_THAT(ask("When will crews train on the ferry?"), HasSubstr("January"));
}

TEST(MinRelevance, IsRefusedOutOfRangeOrWithoutAQuery) {
  EXPECT_THAT(Ask({{kFerry}}, {.query = "dogs", .min_relevance = NAN})
                  .status()
                  .ToString(),
              HasSubstr("from 0 to 1"));
  EXPECT_THAT(Ask({{kFerry}}, {.min_relevance = 0.5}).status().ToString(),
              HasSubstr("needs a query"));
}

TEST(Rerank, CanOverturnACloseOrderAndMustScoreEachSentence) {
  const auto ask = [](const Reranker& rerank) {
    return Ask({{kFerry}}, {.budget = {Budget::kSentences, 1},
                            .query = "ferry",
                            .rerank = rerank});
  };
  for (const char* word : {"reserve", "Crews"}) {
    EXPECT_THAT(ask([&](auto, std::span<const std::string> sentences) {
                  std::vector<float> scores;
                  for (const std::string& each : sentences) {
                    scores.push_back(each.contains(word) ? 0.001 : 0);
                  }
                  return scores;
                })->text,
                HasSubstr(word));
  }
  EXPECT_THAT(
      ask([](auto, auto) { return std::vector<float>(1); }).status().ToString(),
      HasSubstr("each of the 6 sentences"));
}

TEST(Rerank, SeesWhichOfSeveralTextsASentenceIsFrom) {
  std::vector<std::string> seen;
  const auto rerank = [&](auto, std::span<const std::string> sentences) {
    seen.assign(sentences.begin(), sentences.end());
    return std::vector<float>(sentences.size());
  };
  ASSERT_TRUE(Ask({{"It opened in 1989.", "Globex"}, {"It opened in 1952."}},
                  {.query = "When did Globex open?", .rerank = rerank})
                  .ok());
  EXPECT_THAT(seen, ::testing::UnorderedElementsAre(
                        "Globex: It opened in 1989.", "It opened in 1952."));
}

TEST(GroupBySource, PutsSentencesUnderTheirTitles) {
  EXPECT_EQ(
      Ask({{"It rained. It snowed.", "Monday"},
           {"It blew."},
           {"It froze.", "Friday\n13"}},
          {.budget = {Budget::kSentences, 9}, .group_by_source = true})
          ->text,
      "Monday\nIt rained.\nIt snowed.\n\nIt blew.\n\nFriday 13\nIt froze.");
}

// Counts a line break and the letter after it as three, so that lines together
// have more tokens than apart.
class CrookedCounter : public TokenCounter {
 public:
  size_t Count(std::string_view text) const override {
    return CountWords(text) +
           3 * std::ranges::count(text.substr(0, text.size() - 1), '\n');
  }
};

TEST(Budget, HoldsWithTitlesTablesAndCodeInEveryUnit) {
  EXPECT_TRUE(rc::check([] {
    const auto unit =
        *rc::gen::element(Budget::kWords, Budget::kCharacters, Budget::kTokens);
    const auto counter = std::make_shared<CrookedCounter>();
    const size_t amount =
        *rc::gen::inRange(1, unit == Budget::kCharacters ? 600 : 100);
    const Summary summary = *Ask(
        {{kFerry, "The new ferry"},
         {.text = kGuide, .format = Format::kMarkdown},
         {"It blew."}},
        {.budget = {unit, 1.0 * amount,
                    unit == Budget::kTokens ? counter : nullptr},
         .query = *rc::gen::element("", "range at Velmar", "remove the cache",
                                    "Summarize the ferry"),
         .group_by_source = *rc::gen::arbitrary<bool>()},
        *rc::gen::element("hmm", "lead", "lexrank"));
    RC_ASSERT(!summary.sentences.empty());
    RC_ASSERT(amount >= (unit == Budget::kWords ? CountWords(summary.text)
                         : unit == Budget::kTokens
                             ? counter->Count(summary.text)
                             : CountCharacters(summary.text)));
  }));
}

}  // namespace
}  // namespace pith
