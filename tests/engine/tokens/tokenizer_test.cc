// Tokenizers that the tests make. `bench/run tokens` compares real ones with
// the packages that they come from.

#include "pith/tokenizer.h"

#include <algorithm>
#include <utility>

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "pith/summarizer.h"

namespace pith {
namespace {

using ::testing::HasSubstr;
using Strings = std::vector<std::string>;
using Changes = std::vector<std::pair<std::string, std::string>>;

// "Ġ" is a space, and "Ã©" is "é".
std::string JsonWith(const Changes& changes = {}) {
  return absl::StrReplaceAll(R"({
    "added_tokens": [{"content": "<end>"}, {"content": "<end>s"}, {"content": "<m>", "lstrip": true}],
    "normalizer": null,
    "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false},
    "model": {"type": "BPE", "ignore_merges": false,
      "vocab": {"a": 0, "b": 1, "c": 2, "Ġ": 3, "1": 4, "Ã": 5, "©": 6, "ab": 7, "bc": 8,
                "abc": 9, "Ġa": 10, "11": 11, "Ã©": 12, "e": 13, "Ì": 14, "ģ": 15},
      "merges": ["b c", ["a", "b"], "ab c", "Ġ a", "1 1", "Ã ©"]}})",
                             changes);
}

size_t Count(std::string_view text, const Changes& changes = {}) {
  return LoadTokenizer(JsonWith(changes)).value()->Count(text);
}

std::string TiktokenWith(const Strings& merged) {
  std::string file;
  for (size_t rank = 0; rank < 256 + merged.size(); ++rank) {
    const std::string token = rank < 256
                                  ? std::string(1, static_cast<char>(rank))
                                  : merged[rank - 256];
    file += absl::Base64Escape(token) + " " + std::to_string(rank) + "\r\n";
  }
  return file;
}

std::string Refusal(std::string_view file) {
  const absl::Status status = LoadTokenizer(file).status();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
  return std::string(status.message());
}

TEST(Tokenizer, MergesInTheListsOrderEvenPastAToken) {
  EXPECT_EQ(Count(""), 0);
  EXPECT_EQ(Count("abc"), 2);  // a, bc
  EXPECT_EQ(
      Count("abc", {{R"("ignore_merges": false)", R"("ignore_merges": true)"}}),
      1);
  EXPECT_EQ(Count("ab a é111"), 6);  // ab, Ġa, Ġ, é, 11, 1
}

TEST(Tokenizer, AnAddedTokenIsOneAndMayTakeItsSpace) {
  EXPECT_EQ(Count("a<end>s<end> <m>b"), 5);
}

TEST(Tokenizer, FollowsItsNormalizerAndItsSplits) {
  EXPECT_EQ(Count("e\u0301"), 3);
  EXPECT_EQ(Count("e\u0301", {{"null", R"({"type": "NFC"})"}}), 1);
  EXPECT_EQ(Count("b", {{R"(_space": false)", R"(_space": true)"}}), 2);
  EXPECT_EQ(Count("1111", {{R"({"type": "ByteLevel",)",
                            R"({"type": "Sequence", "pretokenizers": [
                {"type": "Split", "pattern": {"Regex": "\\p{N}{1,3}"}, "behavior": "Isolated"}, {"type": "ByteLevel",)"},
                           {R"(_space": false})", R"(_space": false}]})"}}),
            3);
}

TEST(Tokenizer, OtherKindsAreRefusedByName) {
  EXPECT_THAT(Refusal(JsonWith({{"BPE", "WordPiece"}})),
              HasSubstr("WordPiece"));
  EXPECT_THAT(Refusal(R"({"model": {"vocab": [["a", 0]]}})"),
              HasSubstr("Unigram"));
  EXPECT_THAT(Refusal(JsonWith(
                  {{R"("ignore_merges": false)", R"("byte_fallback": true)"}})),
              HasSubstr("SentencePiece"));
  EXPECT_THAT(Refusal(JsonWith({{"ByteLevel", "Metaspace"}})),
              HasSubstr("Metaspace"));
  EXPECT_THAT(Refusal(JsonWith({{"null", R"({"type": "Lowercase"})"}})),
              HasSubstr("Lowercase"));
  EXPECT_THAT(Refusal(R"({"a": 0})"), HasSubstr("vocab.json"));
  EXPECT_THAT(Refusal("\n\x0E\n\x05<unk>"), HasSubstr("SentencePiece"));
  EXPECT_THAT(Refusal("#version: 0.2\na b"), HasSubstr("merges.txt"));
}

TEST(Tokenizer, ADamagedFileIsRefused) {
  EXPECT_THAT(Refusal(JsonWith().substr(0, 99)), HasSubstr("not valid JSON"));
  EXPECT_THAT(Refusal(JsonWith({{"b c", "c b"}})),
              HasSubstr("not in its vocabulary"));
  EXPECT_THAT(Refusal(TiktokenWith({"ab", "ab"})), HasSubstr("line 258"));
  EXPECT_THAT(Refusal("YQ== 0\n"), HasSubstr("256 bytes"));
  EXPECT_THAT(Refusal(""), HasSubstr("256 bytes"));
}

// GPT-2 would take "1111" whole, and Qwen takes it digit by digit.
TEST(Tokenizer, AnUnknownTiktokenCountsByTheDearestSplit) {
  EXPECT_EQ(LoadTokenizer(TiktokenWith({"11", "1111", " a"}))
                .value()
                ->Count("1111 a"),
            5);
}

size_t SlowCount(const std::string& word, const Strings& merged) {
  if (std::ranges::contains(merged, word)) return 1;
  Strings parts;
  for (const char letter : word) parts.emplace_back(1, letter);
  for (auto token = merged.begin(); token != merged.end();) {
    const auto pair = std::ranges::adjacent_find(
        parts, [&](const auto& left, const auto& right) {
          return left + right == *token;
        });
    if (pair == parts.end()) {
      ++token;
      continue;
    }
    *pair = *token;
    parts.erase(pair + 1);
    token = merged.begin();
  }
  return parts.size();
}

RC_GTEST_PROP(Tokenizer, MergesAsTheSlowWayDoes, ()) {
  const auto letters = [](int least, int most) {
    return *rc::gen::container<std::string>(
        *rc::gen::resize(100, rc::gen::inRange(least, most)),
        rc::gen::element('a', 'b', 'c'));
  };
  Strings merged;
  for (int i = 0; i < 30; ++i) {
    const std::string token = letters(2, 5);
    if (!std::ranges::contains(merged, token)) merged.push_back(token);
  }
  const std::string word = letters(1, 80);
  RC_ASSERT(LoadTokenizer(TiktokenWith(merged)).value()->Count(word) ==
            SlowCount(word, merged));
}

RC_GTEST_PROP(Tokenizer, HoldsEverySummaryToItsBudget, ()) {
  static const auto tokenizer =
      LoadTokenizer(TiktokenWith({"th", "the", " the", "in", ".\n", "er"}))
          .value();
  const Strings pieces = {"The ferry", " in the", " river", ". ",  ".\n\n",
                          " 図書館",   " 😀",     " 1999",  "? It"};
  std::string text;
  for (const std::string& piece :
       *rc::gen::container<Strings>(rc::gen::elementOf(pieces)))
    text += piece;
  const int most = *rc::gen::inRange(1, 200);
  const Summarizer summarizer =
      Summarizer::Create(
          {.method = *rc::gen::element<const char*>("", "lead", "lexrank")})
          .value();
  const Summary summary =
      summarizer
          .Summarize({.text = text},
                     {.budget = {Budget::kTokens, 1.0 * most, tokenizer}})
          .value();
  RC_ASSERT(std::cmp_less_equal(tokenizer->Count(summary.text), most));
}

}  // namespace
}  // namespace pith
