#include "engine/rouge/scorer.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/engine/text/reading.h"

namespace pith::rouge {
namespace {

using testing::HasSubstr;
using Texts = std::vector<std::string_view>;

absl::StatusOr<Score> TryScore(std::string_view metric,
                               std::string_view candidate,
                               const Texts& references, Options options = {},
                               std::string_view language = "en") {
  options.metrics = {ParseMetric(metric, options.mode).value()};
  Scorer scorer(options);
  const auto scores = scorer.Compare(candidate, references, language);
  if (!scores.ok()) return scores.status();
  return scores->front();
}

std::string Refusal(const absl::StatusOr<Score>& score) {
  return std::string(score.status().message());
}

TEST(Rouge, OtherScriptsDoNotScoreZero) {
  const std::pair<std::string_view, std::string_view> unrelated[] = {
      {"市议会周二批准了新的预算方案。", "科学家在深海发现一种会发光的鱼。"},
      {"وافق المجلس على الميزانية الجديدة",
       "اكتشف العلماء سمكة مضيئة في البحر"},
      {"Совет утвердил новый бюджет.", "Учёные нашли светящуюся рыбу."},
      {"สภาอนุมัติงบประมาณใหม่", "นักวิทยาศาสตร์พบปลาเรืองแสง"}};
  for (const auto& [text, other] : unrelated) {
    for (const char* metric : {"rouge-1", "rouge-2", "rouge-l"}) {
      EXPECT_EQ(TryScore(metric, text, {text})->f, 1) << text;
      EXPECT_LT(TryScore(metric, text, {other})->f, 0.15) << text;
    }
  }
}

TEST(Rouge, CaseAndEndingsDoNotHideARussianMatch) {
  EXPECT_EQ(TryScore("rouge-1", "БЮДЖЕТ", {"бюджет"})->f, 1);
  EXPECT_EQ(TryScore("rouge-1", "бюджета", {"бюджет"}, {.stem = true}, "ru")->f,
            1);
}

TEST(Rouge, DecomposedAccentsMatchComposedOnes) {
  EXPECT_EQ(TryScore("rouge-1", "Cafe\u0301", {"caf\u00E9"})->f, 1);
}

TEST(Rouge, AWordLimitCutsTextWithoutSpaces) {
  EXPECT_EQ(
      TryScore("rouge-1", "今天天气很好", {"今天下雨"}, {.limit_words = 1})->f,
      1);
}

TEST(Rouge, TheEnglishStopListIsNotAppliedToOtherLanguages) {
  const Options options{.stop_words = true};
  EXPECT_EQ(TryScore("rouge-1", "der Brief", {"ein Brief"}, options, "de")->f,
            1);
  EXPECT_THAT(Refusal(TryScore("rouge-1", "a", {"a"}, options, "zu")),
              HasSubstr("no stop list"));
}

TEST(Rouge, MeanAveragesScoresWherePooledAddsCounts) {
  const Texts references = {"a", "x y z"};
  EXPECT_EQ(TryScore("rouge-1", "a", references)->recall, 0.25);
  EXPECT_EQ(
      TryScore("rouge-1", "a", references, {.combine = Combine::kMean})->recall,
      0.5);
}

TEST(Rouge, LongTextsAreRefusedOnlyByTheQuadraticMetrics) {
  const std::string text = Repeat("a b ", 13'000);
  for (const char* metric : {"rouge-l", "rouge-w", "rouge-s", "rouge-su"}) {
    EXPECT_THAT(Refusal(TryScore(metric, text, {text})),
                HasSubstr("25000 words"));
    EXPECT_TRUE(TryScore(metric, text, {text}, {.limit_words = 100}).ok());
  }
  for (const char* metric : {"rouge-1", "rouge-9", "rouge-su4"}) {
    EXPECT_EQ(TryScore(metric, text, {text})->f, 1);
  }
  EXPECT_EQ(TryScore("rouge-l", "a b", {text})->precision, 1);
}

TEST(Rouge, InputPastALimitIsNamed) {
  const std::string huge((1 << 20) + 1, 'a');
  EXPECT_THAT(Refusal(TryScore("rouge-1", huge, {"a"})),
              HasSubstr("candidate"));
  EXPECT_THAT(Refusal(TryScore("rouge-1", "a", {huge})),
              HasSubstr("references have"));
  EXPECT_THAT(Refusal(TryScore("rouge-1", "a", Texts(257))), HasSubstr("257"));
  EXPECT_THAT(Refusal(TryScore("rouge-1", "a", {})),
              HasSubstr("no references"));
}

TEST(Rouge, ForgettingTheVocabularyChangesNoScore) {
  Scorer scorer(
      {.metrics = {{Metric::kNgrams, 2}, {Metric::kSummaryLcs}}, .stem = true});
  for (int pair = 0; pair < 100; ++pair) {
    std::string text;
    for (int word = 0; word < 1000; ++word)
      text += fmt::format("{}x{} ", pair, word);
    const auto scores = scorer.Compare(text + text, Texts{text}).value();
    ASSERT_EQ(scores[0].recall, 1);
    ASSERT_EQ(scores[1].precision, 0.5);
  }
}

// The definitions, written plainly, over words of one letter.
namespace plain {

using Lines = std::vector<std::string>;

std::string Flat(const Lines& lines) {
  std::string flat;
  for (const std::string& line : lines) flat += line;
  return flat;
}

size_t Shared(const Lines& a, const Lines& b) {
  std::map<std::string, int> counts;
  for (const std::string& unit : a) ++counts[unit];
  return std::ranges::count_if(b,
                               [&](auto& unit) { return counts[unit]-- > 0; });
}

Lines Ngrams(const std::string& text, size_t n) {
  Lines units;
  for (size_t i = 0; i + n <= text.size(); ++i)
    units.push_back(text.substr(i, n));
  return units;
}

Lines SkipBigrams(const std::string& text, size_t gap) {
  Lines units;
  for (size_t i = 0; i < text.size(); ++i) {
    for (size_t j = i + 1; j < text.size() && j - i <= gap + 1; ++j) {
      units.push_back({text[i], text[j]});
    }
  }
  return units;
}

std::set<size_t> Marks(const std::string& r, const std::string& c) {
  std::vector table(r.size() + 1, std::vector<int>(c.size() + 1));
  for (size_t i = 1; i <= r.size(); ++i) {
    for (size_t j = 1; j <= c.size(); ++j) {
      table[i][j] = r[i - 1] == c[j - 1]
                        ? table[i - 1][j - 1] + 1
                        : std::max(table[i - 1][j], table[i][j - 1]);
    }
  }
  std::set<size_t> marks;
  for (size_t i = r.size(), j = c.size(); i > 0 && j > 0;) {
    if (r[i - 1] == c[j - 1]) {
      marks.insert(--i);
      --j;
    } else {
      --(table[i - 1][j] >= table[i][j - 1] ? i : j);
    }
  }
  return marks;
}

size_t SummaryLcs(const Lines& candidate, const Lines& reference) {
  Lines marked;
  for (const std::string& r : reference) {
    std::set<size_t> marks;
    for (const std::string& c : candidate) marks.merge(Marks(r, c));
    for (const size_t i : marks) marked.push_back({r[i]});
  }
  return Shared(Ngrams(Flat(candidate), 1), marked);
}

}  // namespace plain

// Lines long enough to span several machine words.
plain::Lines RandomLines() {
  const auto letter =
      rc::gen::inRange<char>('a', *rc::gen::element('c', 'f', 'z'));
  plain::Lines lines(*rc::gen::element(1, 2, 3));
  for (std::string& line : lines) {
    line = *rc::gen::container<std::string>(
        *rc::gen::element(0, 1, 2, 7, 20, 63, 64, 65, 128, 140),
        rc::gen::resize(100, letter));
  }
  return lines;
}

std::string Spaced(const plain::Lines& lines) {
  std::string text;
  for (const std::string& line : lines) {
    for (const char letter : line) text += {letter, ' '};
    text += '\n';
  }
  return text;
}

RC_GTEST_PROP(Rouge, FastMetricsEqualTheirDefinitions, ()) {
  const plain::Lines candidate = RandomLines();
  const plain::Lines reference = RandomLines();
  const std::string c = plain::Flat(candidate);
  const std::string r = plain::Flat(reference);
  const auto check = [&](const std::string& metric, double hits, size_t total) {
    RC_LOG() << metric << '\n';
    const auto score = TryScore(metric, Spaced(candidate), {Spaced(reference)},
                                {.mode = Mode::kRougeScore});
    RC_ASSERT(score->recall == (total == 0 ? 0 : hits / total));
  };
  const auto check_units = [&](const std::string& metric, auto units,
                               size_t n) {
    const plain::Lines wanted = units(r, n);
    check(metric, plain::Shared(units(c, n), wanted), wanted.size());
  };
  for (const int n : {1, 2, 3, 9}) {
    check_units(fmt::format("rouge-{}", n), plain::Ngrams, n);
  }
  check_units("rouge-s4", plain::SkipBigrams, 4);
  if (c.size() + r.size() < 150)
    check_units("rouge-s", plain::SkipBigrams, 150);
  check("rouge-l", plain::Marks(r, c).size(), r.size());
  check("rouge-lsum", plain::SummaryLcs(candidate, reference), r.size());
}

RC_GTEST_PROP(Rouge, AnyBytesScoreFromZeroToOne,
              (const std::string& candidate, const std::string& reference)) {
  const Options options{
      .mode = *rc::gen::element(Mode::kUnicode, Mode::kPerl, Mode::kRougeScore),
      .stem = true,
      .limit_words = *rc::gen::inRange<size_t>(0, 9)};
  for (const char* metric : {"rouge-2", "rouge-l", "rouge-w", "rouge-su"}) {
    const double f = TryScore(metric, candidate, {reference}, options)->f;
    RC_ASSERT(0 <= f && f <= 1);
  }
}

}  // namespace
}  // namespace pith::rouge
