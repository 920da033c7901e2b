#include "engine/summarize.h"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/methods/table.h"
#include "engine/model/model_file.h"
#include "engine/select/asides.h"
#include "engine/select/boilerplate.h"
#include "engine/select/cover.h"
#include "engine/select/guards.h"
#include "engine/text/characters.h"
#include "engine/text/words/words.h"
#include "tests/engine/text/promises.h"
#include "tests/engine/text/reading.h"

namespace pith {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// The neural model scores all things alike, so what holds with it is the
// selection's doing.
Model ToyModel(std::string_view name) {
  if (name == "classic") return Model::BuiltIn(name).value();
  Parameters model{NeuralModel{}};
  return {.loaded = std::make_shared<LoadedModel>(
              LoadedModel{.parameters = std::move(model)})};
}

Method MethodOf(std::string_view spec) {
  return MakeMethod(spec, {.find_model = ToyModel}).value();
}

std::string SummaryOf(const Input& input, std::string_view spec,
                      const Budget& budget) {
  return Summarize(Analyze(input).value(), MethodOf(spec), {budget})
      .value()
      .text;
}

std::string SummaryOf(std::string_view text, std::string_view spec,
                      const Budget& budget) {
  return SummaryOf({.texts = {{.text = text}}}, spec, budget);
}

class EveryMethod : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Summarize, EveryMethod,
                         ::testing::Values("hmm", "hmm:model=classic", "nmf",
                                           "lsa", "rm", "mrp", "lgp", "lexrank",
                                           "textrank", "feature:name=length",
                                           "feature-sum", "lead"));

rc::Gen<std::string> ArbitraryText() {
  const auto piece = rc::gen::element<std::string>(
      "The ferry left the pier at nine. ", "It was late again, the crew said. ",
      "Fares rose by $2. ", "ferry ", "the ", "Harbour ", "42 ", ". ", "? ",
      "\n", "\n\n", "\"", "(", "Ann: ", "OSLO (AP) -- ", "港口今天开放。",
      "Паром ушёл. ", "🚢", "e\u0301", "\u00a0", "\u200b", "\t", "- ");
  return rc::gen::map(rc::gen::container<std::vector<std::string>>(piece),
                      [](const auto& pieces) {
                        std::string text;
                        for (const std::string& each : pieces) text += each;
                        return text;
                      });
}

Budget ArbitraryBudget() {
  const auto unit = *rc::gen::element(Budget::kSentences, Budget::kWords,
                                      Budget::kCharacters, Budget::kRatio);
  const double amount =
      *rc::gen::inRange(1, unit == Budget::kSentences ? 9 : 101);
  return {unit, unit == Budget::kRatio ? amount / 100 : amount};
}

void CheckBudgetIsKept(const Document& document, const Selection& summary,
                       const Budget& budget) {
  if (budget.unit == Budget::kWords) {
    RC_ASSERT(CountWords(summary.text) <= budget.amount);
  } else if (budget.unit == Budget::kCharacters) {
    RC_ASSERT(CountCharacters(summary.text) <= budget.amount);
  } else {
    const double share =
        std::round(budget.amount * document.sentences.size() + 1e-9);
    const double distinct =
        std::ranges::count(document.sentences, 0,
                           [](const Sentence& s) { return s.flags & kRepeat; });
    const double asked =
        budget.unit == Budget::kRatio ? std::max(1.0, share) : budget.amount;
    RC_ASSERT(summary.picks.size() == std::min(asked, distinct));
  }
}

TEST_P(EveryMethod, KeepsThePromisesOnArbitraryTexts) {
  const Method method = MakeMethod(GetParam(), {}).value();
  EXPECT_TRUE(rc::check([&] {
    const auto texts = *rc::gen::container<std::vector<std::string>>(
        *rc::gen::inRange(1, 4), ArbitraryText());
    Input input{.query = *rc::gen::element<std::string_view>("", "ferry", "the",
                                                             "zebra")};
    for (const std::string& text : texts) input.texts.push_back({.text = text});
    const Document document = Analyze(input).value();
    const Budget budget = ArbitraryBudget();
    const Selection summary = Summarize(document, method, {budget}).value();

    CheckBudgetIsKept(document, summary, budget);
    RC_ASSERT(summary.picks.empty() == document.sentences.empty());
    RC_ASSERT(std::ranges::is_sorted(summary.picks, {}, &Pick::sentence));
    RC_ASSERT(std::ranges::all_of(summary.ranking.scores,
                                  [](float x) { return std::isfinite(x); }));
    std::set<std::string> seen;
    for (const Pick& pick : summary.picks) {
      const std::string& source =
          texts[document.sentences[pick.sentence].source];
      RC_ASSERT(
          std::string(BrokenPromiseOf(pick.passage, source, true)).empty());
      RC_ASSERT(seen.insert(LineOf(pick.passage)).second);
    }
    RC_ASSERT(Summarize(document, method, {.budget = budget, .explain = true})
                  ->text == summary.text);
  }));
}

TEST_P(EveryMethod, ReturnsAShortTextWholeLessItsRepeats) {
  EXPECT_EQ(SummaryOf("Oh. The gate is shut. Click here. The gate is shut.",
                      GetParam(), {Budget::kWords, 7}),
            "Oh.\nThe gate is shut.\nClick here.");
}

constexpr std::string_view kFerry =
    "The harbour board bought a new ferry on Monday. The new ferry carries "
    "cars across the harbour. "
    "The board says that the ferry will cut costs. Crews will train on the "
    "ferry in the harbour. "
    "Dogs may now ride in the forward lounge. The old ferry stays in the "
    "harbour as a reserve.";

TEST_P(EveryMethod, FollowsTheQueryUnlessItIsTheBaseline) {
  const Input input{.texts = {{.text = kFerry}},
                    .query = "Describe the rules for dogs"};
  EXPECT_EQ(SummaryOf(input, GetParam(), {Budget::kSentences, 1}),
            GetParam() == std::string("lead")
                ? "The harbour board bought a new ferry on Monday."
                : "Dogs may now ride in the forward lounge.");
}

TEST(Selection, SkipsASentenceThatDoesNotFitAndTakesALaterOne) {
  EXPECT_EQ(SummaryOf("One two three. Four five six seven eight. Nine ten.",
                      "lead", {Budget::kWords, 5}),
            "One two three.\nNine ten.");
}

TEST(Selection, TrimsADatelineExceptForTheBaseline) {
  constexpr std::string_view kText = "OSLO (AP) -- The ferry sank.";
  EXPECT_EQ(SummaryOf(kText, "nmf", {}), "The ferry sank.");
  EXPECT_EQ(SummaryOf(kText, "lead", {}), kText);
}

TEST(Selection, GuardsKeepOutWhatIsNoProseWhileThereIsEnoughOfIt) {
  const std::string text =
      "Click here to read about the ferry. Ferry news. x = (a + b) / [c * d] - "
      "{e}. "
      "Jo Ferry contributed to this report. "
      "Ann Lund, Bo Berg, Cy Holm, Di Dahl, Ed Moe and Fay Vik. " +
      std::string(kFerry);
  EXPECT_EQ(SummaryOf(text, "hmm", {Budget::kSentences, 6}),
            SummaryOf(kFerry, "lead", {Budget::kSentences, 6}));
}

TEST(Selection, LeavesOutANearRepeatFromAnotherText) {
  const Input input{
      .texts = {{.text = "A storm closed the northern harbour on Monday. "
                         "Bakers sold out of bread by noon."},
                {.text = "On Monday a storm closed the northern harbour."}}};
  EXPECT_THAT(SummaryOf(input, "hmm", {Budget::kSentences, 2}),
              HasSubstr("Bakers"));
}

TEST(Selection, SeveralArticlesGiveWhatMostOfThemReport) {
  const Input input{
      .texts = {{.text = "Gulls nested on the old crane this year. Lifeboats "
                         "rescued nine sailors near Skerry at dawn. "
                         "Paint peels from the customs house. Tourists queue "
                         "for boiled crab."},
                {.text = "Choirs rehearse in the chapel every week. Potatoes "
                         "fetched record prices inland. "
                         "At dawn lifeboats rescued nine sailors, the "
                         "coastguard said. Buses now skip the quarry."},
                {.text = "Teachers welcomed the longer summer holiday. Fog "
                         "delayed the morning mail. "
                         "Apples ripened early in the valley. Officials "
                         "thanked the lifeboats that rescued nine sailors."}}};
  EXPECT_THAT(SummaryOf(input, "hmm", {Budget::kSentences, 1}),
              HasSubstr("rescued nine sailors"));
}

TEST(Selection, KeepsTheDefinitionThatOpensALongPage) {
  std::string page =
      "# Skarn\n\nSkarn (Norse: Skarnøy) is an island in the north.";
  for (int year = 1900; year < 2000; ++year) {
    page += fmt::format(
        "\n\nIn {0} the Skarn harbour board built pier {0} for the ferry fleet "
        "of the Skarn Shipping Company.",
        year);
  }
  const Document document = DocumentOf(page, Format::kMarkdown);
  EXPECT_THAT(Summarize(document, MakeMethod("", {}).value(), {}).value().text,
              HasSubstr("is an island"));
}

TEST(Selection, ATextThatNamesItselfPointsBackAtNothing) {
  const auto dangles = [](std::string_view text) {
    return (DocumentOf(text).sentences[0].flags & kPronounOpener) != 0;
  };
  EXPECT_FALSE(dangles("This Skarn Harbour publication lists the tides."));
  EXPECT_TRUE(dangles("This Skarn ferry carries forty cars."));
  EXPECT_FALSE(dangles("It is now clear that the ferry is late."));
  EXPECT_TRUE(dangles("It was built in Oslo by a small yard."));
  EXPECT_TRUE(dangles("By doing this, the crew saves an hour."));
}

TEST(Selection, FindsALaterDefinitionOnlyOfWhatTheTitleNames) {
  const auto definition = [](const std::string& title) {
    const std::string page =
        "# " + title +
        "\n\nBoats wait for hours. Crews lose pay. Cargo spoils. Nobody is "
        "glad. The tide gate is a steel door across the channel. The gate "
        "opens twice a day.";
    return OpeningDefinition(DocumentOf(page, Format::kMarkdown));
  };
  EXPECT_EQ(definition("Notes on the tide gate"), 4);
  EXPECT_EQ(definition("Notes on delays"), std::nullopt);
}

TEST(Selection, TheAuthorsOwnSummaryIsWorthMore) {
  const Document document = DocumentOf(
      "Boats wait. In short, the lock leaks. In May, the lock leaks.");
  const Constants constants{.definition_by_sentences = 2};
  EXPECT_EQ(Readability(document, 1, /*by_sentences=*/true, constants), 2);
  EXPECT_EQ(Readability(document, 2, /*by_sentences=*/true, constants), 1);
}

TEST(Selection, AShortSentenceThatSaysNothingIsNoBargain) {
  const Document document = DocumentOf("Ann sails. Bo rows. Cy swims.");
  // Each has one gram of its own.
  const auto candidate = [](uint32_t n, float words) {
    return Candidate{.sentence = n,
                     .words = words,
                     .weight = 1,
                     .dangling = 1,
                     .begin = n,
                     .terms_end = n,
                     .end = n + 1};
  };
  // The first is worth far more than its price, and the others less.
  const Coverage coverage{
      .candidates = {candidate(0, 20), candidate(1, 15), candidate(2, 40)},
      .grams = {0, 1, 2},
      .values = {20, 0.1f, 4},
      .kept = {0, 0, 0},
      .summary_words = 30,
      .priced = true,
      .constants = {.loss_power = 1}};
  EXPECT_THAT(Cover(coverage, {document, {Budget::kSentences, 2}}),
              ::testing::ElementsAre(0, 2));
}

TEST(Boilerplate, IsNotFoundInProseThatSharesItsWords) {
  const auto is_boilerplate = [](std::string_view text) {
    return IsBoilerplate(DocumentOf(text).sentences[0]);
  };
  for (const char* text :
       {"Rain contributed to this decline.",
        "The server speaks HTTP on port 80.", "Il a dit « nous partons » hier.",
        "Readers of www.example.org liked the new harbour map.",
        "Copyright law changed last year.", "Seeds were sown in May.",
        "Read more slowly if the text is hard."}) {
    EXPECT_FALSE(is_boilerplate(text)) << text;
  }
  for (const char* text :
       {"Ann Lee contributed to this report.", "Watch the launch »",
        "See https://example.org/a/b.", "(Photo: Harbour board)",
        "© 2031 Ferry Times.", "Read more about the ferry.",
        "Check the harbour's page for the times: https://example.org/.",
        "See the timetable for the winter.", "Ann Lee (left) greets the crew.",
        "For the fares, see the timetable.", "Source: the harbour board.",
        "Permission is granted to copy this manual."}) {
    EXPECT_TRUE(is_boilerplate(text)) << text;
  }
}

TEST(Asides, AreToldFromContentThatLooksLikeThem) {
  const auto is_aside = [](std::string_view text) {
    const Document document =
        Analyze({.texts = {{text, "T", Format::kMarkdown}}}).value();
    return IsAside(document, 0) || IsBoilerplate(document.sentences[0]);
  };
  for (const char* text : {"Thanks to the rain, the race was put off.",
                           "Thanks for the order of 40 crates.",
                           "The delay means that the ferry sails in May.",
                           "His work won a licence fee.",
                           "## Indexing\n\nRows are sorted by key."}) {
    EXPECT_FALSE(is_aside(text)) << text;
  }
  for (const char* text :
       {"“Vessel” shall mean the boat named in the order.",
        "I hope you are all doing well.",
        "This manual may not be reproduced without consent.",
        "## 7. Acknowledgements\n\nThe crew lent us the boat for a week.",
        "## Licence\n\n### Fonts\n\nThe fonts are under their own terms."}) {
    EXPECT_TRUE(is_aside(text)) << text;
  }
}

TEST(Asides, ABooksFrameIsNoPartOfIt) {
  EXPECT_EQ(SummaryOf("Volunteers typed it in.\n\n*** START OF THE BOOK "
                      "***\n\nOrrin lit the lamps."
                      "\n\n*** END OF THE BOOK ***\n\nGifts are welcome.",
                      "lead", {}),
            "Orrin lit the lamps.");
}

TEST(Explain, NamesEveryReason) {
  const Selection summary =
      Summarize(DocumentOf(kFerry), MethodOf("hmm"), {.explain = true}).value();
  std::set<std::string> names;
  for (const Reason& reason : summary.ranking.reasons) {
    EXPECT_THAT(reason.name, Not(""));
    EXPECT_TRUE(names.insert(reason.name).second) << reason.name;
    EXPECT_EQ(reason.values.size(), 6);
  }
  EXPECT_TRUE(names.contains("posterior"));
}

TEST(Explain, IsRefusedForMoreSentencesThanItCouldHold) {
  const std::string text = Repeat("We go. ", 500'001);
  EXPECT_THAT(Summarize(DocumentOf(text), MethodOf("lead"), {.explain = true})
                  .status()
                  .ToString(),
              HasSubstr("explain is limited"));
}

TEST(Summarize, IsCancelledOnceTheTaskStops) {
  const Task task{.stopped = [] { return true; }};
  EXPECT_TRUE(absl::IsCancelled(
      Summarize(DocumentOf(kFerry), MethodOf("hmm"), task).status()));
}

}  // namespace
}  // namespace pith
