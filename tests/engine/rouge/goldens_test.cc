// Pith against the output of the two published scorers.
#include <simdjson.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>

#include "engine/rouge/english.h"
#include "engine/rouge/scorer.h"
#include "engine/rouge/statistics.h"

namespace pith::rouge {
namespace {

using Json = simdjson::dom::element;
using Triple = std::vector<double>;

const std::string kFolder = "tests/engine/rouge/goldens/";

// Returns the number of lines.
template <typename Visit>
int ForEachLine(const std::string& name, Visit visit) {
  std::ifstream file(kFolder + name);
  simdjson::dom::parser parser;
  int count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    SCOPED_TRACE(line.substr(0, 70));
    visit(Json(parser.parse(line)));
  }
  return count;
}

std::string TextOf(Json json) { return std::string(std::string_view(json)); }

Triple TripleOf(Json json) { return {json.at(0), json.at(1), json.at(2)}; }

struct Pair {
  bool IsAscii() const {
    const auto ascii = [](const std::string& text) {
      return std::ranges::all_of(text, absl::ascii_isascii);
    };
    return ascii(candidate) && std::ranges::all_of(references, ascii);
  }

  std::string id;
  std::string candidate;
  std::vector<std::string> references;
};

class RougeGoldens : public testing::Test {
 protected:
  RougeGoldens() {
    ForEachLine("pairs.jsonl", [&](Json line) {
      Pair pair{TextOf(line["id"]), TextOf(line["candidate"])};
      for (const Json text : line["references"]) {
        pair.references.push_back(TextOf(text));
      }
      pairs_.push_back(pair);
    });
  }

  const Pair& PairOf(Json line) const {
    return *std::ranges::find(pairs_, TextOf(line["id"]), &Pair::id);
  }

  std::vector<Pair> pairs_;
};

// `key` is the scorer's own name for the metric.
Triple ScoreBy(Options options, std::string_view key, const Pair& pair) {
  const std::string name = absl::StrReplaceAll(
      absl::AsciiStrToLower(std::string(key)),
      {{"rouge-", "rouge-"}, {"rouge", "rouge-"}, {"-1.2", ""}, {"*", ""}});
  options.metrics = {ParseMetric(name, options.mode).value()};
  const std::vector<std::string_view> references(pair.references.begin(),
                                                 pair.references.end());
  Scorer scorer(options);
  const Score score = scorer.Compare(pair.candidate, references).value()[0];
  return {score.recall, score.precision, score.f};
}

Options PerlOptions(Json flags, Mode mode) {
  Options options{.mode = mode};
  std::istringstream words(TextOf(flags));
  for (std::string word; words >> word;) {
    options.stem |= word == "-m";
    options.stop_words |= word == "-s";
    if (word == "B") options.combine = Combine::kBest;
    if (word == "-l") words >> options.limit_words;
    if (word == "-b") words >> options.limit_bytes;
    if (word == "-p") words >> options.alpha;
  }
  return options;
}

void ExpectScores(Json line, const Options& options, const Pair& pair) {
  for (const auto [key, golden] : line["scores"].get_object()) {
    const Triple scores = ScoreBy(options, key, pair);
    if (!golden.is_null()) {
      EXPECT_EQ(scores, TripleOf(golden)) << key;
      continue;
    }
    for (const double score : scores) EXPECT_TRUE(0 <= score && score <= 1);
  }
}

TEST_F(RougeGoldens, PerlModeEqualsRouge155) {
  const int lines = ForEachLine("perl-1.5.5.jsonl", [&](Json line) {
    ExpectScores(line, PerlOptions(line["options"], Mode::kPerl), PairOf(line));
  });
  EXPECT_EQ(lines, 1181);
}

TEST_F(RougeGoldens, UnicodeModeEqualsRouge155OnAscii) {
  int checked = 0;
  ForEachLine("perl-1.5.5.jsonl", [&](Json line) {
    if (!PairOf(line).IsAscii()) return;
    ExpectScores(line, PerlOptions(line["options"], Mode::kUnicode),
                 PairOf(line));
    ++checked;
  });
  EXPECT_GT(checked, 900);
}

TEST_F(RougeGoldens, RougeScoreModeEqualsThePackageBitForBit) {
  const int lines = ForEachLine("rouge-score.jsonl", [&](Json line) {
    const Options options{.mode = Mode::kRougeScore,
                          .stem = line["stem"],
                          .combine = Combine::kBest};
    ExpectScores(line, options, PairOf(line));
  });
  EXPECT_EQ(lines, 612);
}

TEST_F(RougeGoldens, AveragesEqualThoseThatRouge155Prints) {
  const int lines = ForEachLine("perl-1.5.5-corpus.jsonl", [&](Json line) {
    const Options options = PerlOptions(line["options"], Mode::kPerl);
    for (const auto [key, golden] : line["scores"].get_object()) {
      std::vector<double> values;
      for (const Pair& pair :
           std::span(pairs_).first(uint64_t(line["first"]))) {
        const Triple scores = ScoreBy(options, key, pair);
        values.insert(values.end(), scores.begin(), scores.end());
      }
      std::map<std::string, Triple> printed;
      for (const Estimate& column :
           PerlAverages({values, 3}, [] { return false; })) {
        printed["mean"].push_back(column.mean);
        printed["low"].push_back(column.low);
        printed["high"].push_back(column.high);
      }
      for (const auto& [name, triple] : printed) {
        EXPECT_EQ(triple, TripleOf(golden[name])) << key << ' ' << name;
      }
    }
  });
  EXPECT_GT(lines, 2);
}

TEST_F(RougeGoldens, StemsEqualThoseOfBothScorers) {
  const auto stem = [](std::string word, Mode mode) {
    StemEnglish(word, mode);
    return word;
  };
  std::ifstream file(kFolder + "stems.tsv");
  std::string word, perl, nltk;
  file >> word >> perl >> nltk;
  int count = 0;
  for (; file >> word >> perl >> nltk; ++count) {
    EXPECT_EQ(stem(word, Mode::kPerl), perl) << word;
    EXPECT_EQ(stem(word, Mode::kRougeScore), nltk) << word;
  }
  EXPECT_EQ(count, 4414);
}

}  // namespace
}  // namespace pith::rouge
