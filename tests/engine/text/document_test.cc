// Words, terms, flags and passages, and what holds on arbitrary Unicode.

#include <array>
#include <filesystem>

#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <unicode/unistr.h>

#include "engine/text/offsets.h"
#include "engine/text/words/language.h"
#include "tests/engine/text/promises.h"
#include "tests/engine/text/reading.h"

namespace pith {
namespace {

using Strings = std::vector<std::string>;

Strings LowerWords(std::string_view text) {
  Strings words;
  for (const std::string_view word : WordsOf(text)) {
    LowerCase(word, words.emplace_back());
  }
  return words;
}

TEST(Words, AreRunsOfLettersDigitsAndMarksInLowerCase) {
  EXPECT_EQ(
      LowerWords("Don't re_use 3.5 ÉTÉS, ΟΔΟΣ—हिन्दी\xE2\x80"),
      (Strings{"don", "t", "re", "use", "3", "5", "étés", "οδος", "हिन्दी"}));
}

TEST(Words, InScriptsWithoutSpacesCountOneByOne) {
  EXPECT_EQ(LowerWords("我们喜欢音乐。"), (Strings{"我们", "喜欢", "音乐"}));
  EXPECT_EQ(LowerWords("𠮷我们喜欢"), (Strings{"𠮷", "我们", "喜欢"}));
  EXPECT_EQ(LowerWords("ȺȺȺȺȺȺb İ"), (Strings{"ⱥⱥⱥⱥⱥⱥb", "i"}));
  EXPECT_EQ(CountWords("我们喜欢音乐。 well-known - x"), 6);
}

TEST(Terms, AreSharedByAStemsWordsAndByTheQuery) {
  const Document document =
      Analyze({.texts = {{"Ferries sail. The ﬁne ferry sailed."}},
               .language = "en",
               .query = "fine boats sailing"})
          .value();
  ASSERT_EQ(document.terms.size(), 5);
  EXPECT_EQ(document.tokens[4].term, 0);
  EXPECT_EQ(Spelling(document, 0), "ferries");
  EXPECT_EQ(document.query[0].term, 3);
  EXPECT_EQ(document.query[1].term, 4);
  EXPECT_EQ(document.query[2].term, 1);
  EXPECT_EQ(document.tokens[2].flags, kFunctionWord | kStopWord | kCapitalized);
}

TEST(Terms, KeepTheHashesThatStoredModelsWereTrainedOn) {
  EXPECT_EQ(DocumentOf("Ferries").terms[0].hash, 0xAD31512BU);
}

TEST(Terms, DoNotLeakBetweenLanguagesThroughTheCache) {
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(DocumentOf("cheval chevaux", Format::kText, "fr").terms.size(),
              1);
    EXPECT_EQ(DocumentOf("cheval chevaux", Format::kText, "en").terms.size(),
              2);
  }
}

TEST(Terms, StayApartWhenLongWordsShareTheirStart) {
  EXPECT_EQ(DocumentOf("abcdefghijklmnop abcdefghijklmnop1 abcdefghijklmnop2 "
                       "abcdefgh1 abcdefgh2 abcdefghijklmnop1")
                .terms.size(),
            5);
}

TEST(Flags, DescribeEachSentence) {
  const Document document = DocumentOf(
      "Title\n\nHe said: \"Go (now). Stay here. Or leave.\" It is time? "
      "he SAID go now\n\n- Item.");
  std::vector<int> flags;
  flags.reserve(document.sentences.size());
  for (const Sentence& one : document.sentences) flags.push_back(one.flags);
  EXPECT_EQ(
      flags,
      (std::vector<int>{
          kStartsParagraph | kFollowsHeading | kPronounOpener | kHasColon |
              kHasDoubleQuote | kHasBracket | kOpenQuote | kMostlySymbols,
          kOpenQuote, kConnectiveOpener | kHasDoubleQuote | kOpenQuote,
          kQuestion, kRepeat | kNoFinalStop | kLowerCaseStart | kPronounOpener,
          kStartsParagraph}));
  EXPECT_EQ(document.tokens[1].flags, 0);
  EXPECT_EQ(document.tokens[2].flags, kCapitalized | kAfterPause);
}

TEST(Flags, AConnectiveMayBeAPhrase) {
  const Document document =
      DocumentOf("On the other hand, it leaks. On the other side, it holds.");
  EXPECT_TRUE(document.sentences[0].flags & kConnectiveOpener);
  EXPECT_FALSE(document.sentences[1].flags & kConnectiveOpener);
}

TEST(Flags, AnotherFormOfAWordMakesNoRepeat) {
  EXPECT_FALSE(DocumentOf("Dogs bark. Dogs barked.").sentences[1].flags &
               kRepeat);
}

TEST(Languages, EachFileHasStopWordsAndConnectives) {
  for (const auto& file :
       std::filesystem::directory_iterator("engine/text/languages")) {
    if (file.path().extension() != ".txt") continue;
    uint32_t all = 0;
    for (const auto& [word, classes] :
         LanguageOf(file.path().stem().string()).classes) {
      all |= classes;
    }
    EXPECT_TRUE((all & kFunctionWord) && (all & kConnective)) << file;
  }
}

TEST(Languages, AreIdentifiedFromTheBodyAndNotFromANotice) {
  const std::string text =
      "This is a translation of the guide, and it may be out of date.\n\n" +
      Repeat("Le système démarre quand la machine est allumée. ", 30);
  EXPECT_EQ(DocumentOf(text).language, "fr");
}

TEST(Languages, TagsAreReducedAndNamesRefused) {
  EXPECT_EQ(LanguageCode("PT-br").value(), "pt");
  EXPECT_FALSE(LanguageCode("french").ok());
  EXPECT_EQ(DocumentOf("Habari za leo.", Format::kText, "sw").tokens.size(), 3);
}

TEST(Cuts, GiveUpWordsThenTheSpeakerThenCharacters) {
  const Document document = DocumentOf("Ann: Éclairs are sold.\nBob: Yes.");
  const auto cut = [&](Length room) {
    const auto fits = [&](std::string_view line) { return Fits(line, room); };
    return LineOf(CutPassage(document, 0, Dateline::kTrim, fits));
  };
  EXPECT_EQ(cut({3, 99}), "Ann: Éclairs are");
  EXPECT_EQ(cut({9, 15}), "Ann: Éclairs");
  EXPECT_EQ(cut({1, 99}), "Éclairs");
  EXPECT_EQ(cut({9, 3}), "Écl");
  EXPECT_EQ(SpeakerOf(document, 1).size(), 1);
}

// Any characters, mixed with the pieces that the rules look for.
std::string ArbitraryText() {
  constexpr auto kPieces = std::to_array<std::string_view>(
      {" ",          " ",    " ",     ". ",     ".",   "? ",    "\n",
       "\n\n",       "\r\n", "\f",    "\u00A0", "\"",  "(",     ")",
       "[1]",        "The",  "word",  "Dr",     "7",   "Ann: ", "\nBob: ",
       "(CNN) ",     "- ",   "# ",    "**",     "`",   "。",    "図書館",
       "слово",      "」",   "é",     "😀",     "<p>", "</p>",  "<br>",
       "<a href=x>", "<",    "&amp;", "&#10;",  "&"});
  std::string text;
  for (const uint32_t draw : *rc::gen::container<std::vector<uint32_t>>(
           rc::gen::resize(100, rc::gen::inRange(0U, 0x110000U * 8)))) {
    if (draw % 8 == 0 && !U_IS_SURROGATE(draw / 8)) {
      const uint32_t code = draw / 8 >> draw / 8 % 3 * 7;
      icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(text);
    } else {
      text += kPieces[draw / 8 % kPieces.size()];
    }
  }
  return text;
}

RC_GTEST_PROP(AnyText, KeepsThePromisesInEveryFormat, ()) {
  const std::string text = ArbitraryText();
  RC_LOG() << text;
  for (const Format format :
       {Format::kText, Format::kMarkdown, Format::kHtml}) {
    RC_ASSERT(BrokenPromise(DocumentOf(text, format), format == Format::kText)
                  .empty());
  }
}

RC_GTEST_PROP(AnyText, HasTheWordsThatASlowScanFinds, ()) {
  const std::string text = ArbitraryText();
  std::string slow;
  std::string fast;
  for (size_t at = 0; at < text.size(); at += CharacterAt(text, at).size) {
    const auto [code, size] = CharacterAt(text, at);
    if (IsWordCharacter(code)) slow.append(text, at, size);
  }
  for (const std::string_view word : WordsOf(text)) fast += word;
  RC_ASSERT(absl::StrReplaceAll(fast, {{"\u00AD", ""}}) == slow);
}

RC_GTEST_PROP(AnyText, IsValidUpToTheByteThatWasSpoiled, ()) {
  std::string text = ArbitraryText() + "привет, мир";
  RC_ASSERT(ValidPrefix(text) == text.size());
  size_t at = *rc::gen::inRange<size_t>(0, text.size());
  while (IsContinuation(text[at])) --at;
  const auto spoiled = *rc::gen::element<std::string>(
      "\x80", "\xC0\x80", "\xD0", "\xE2\x80", "\xED\xA0\x80", "\xFF");
  RC_ASSERT(ValidPrefix(text.insert(at, spoiled)) == at);
}

RC_GTEST_PROP(AnyText, HasTheOffsetsThatIcuCounts, ()) {
  const std::string text = ArbitraryText();
  OffsetConverter points(text, OffsetUnit::kCodePoints);
  OffsetConverter units(text, OffsetUnit::kUtf16);
  for (size_t at = 0; at < text.size(); at += CharacterAt(text, at).size) {
    const auto start = icu::UnicodeString::fromUTF8(text.substr(0, at));
    RC_ASSERT(std::cmp_equal(points.Convert(at), start.countChar32()));
    RC_ASSERT(std::cmp_equal(units.Convert(at), start.length()));
  }
  RC_ASSERT(units.Convert(0) == 0U);
}

// Long enough to cross the parser's buffers, at any alignment.
RC_GTEST_PROP(AnyText, LosesNothingWhenWrittenAsHtml, ()) {
  constexpr auto kPieces = std::to_array<std::string_view>(
      {"aaa", "word ", "é", "図", "😀", "\r\n", "and so on, "});
  std::string text = "A";
  std::string page = "<pre>A";
  for (const int draw : *rc::gen::container<std::vector<int>>(
           40, rc::gen::resize(100, rc::gen::inRange(0, 2100)))) {
    const std::string run = Repeat(kPieces[draw % 7], draw / 7);
    text += run + (draw % 5 == 0 ? "<" : "");
    page += run + (draw % 5 == 0 ? "&lt;" : draw % 5 == 1 ? "<i></i>" : "");
  }
  RC_ASSERT(FoldSpaces(ReadHtml(page, {})->text()) == FoldSpaces(text));
}

RC_GTEST_PROP(AnyArticle, ReadsTheSameWrappedAtAnyWidth, ()) {
  const std::string article =
      "Canal Survey Ends\n\nThe survey team walked the whole length of the old "
      "canal towpath in March and counted every tree that leaned over the "
      "water. "
      "Most were willows. The Parks Department has agreed to trim them before "
      "the Easter Regatta, said Dr. Ada Lund.\n\nWork starts in May. It will "
      "take "
      "until June, when the boats of the Northern Canal Trust return.\n";
  const size_t width = *rc::gen::resize(100, rc::gen::inRange(40, 120));
  std::string wrapped = article;
  for (size_t start = 0; start + width < wrapped.size();) {
    size_t end = wrapped.find('\n', start);
    if (end > start + width) end = wrapped.rfind(' ', start + width);
    wrapped[end] = '\n';
    start = end + 1;
  }
  RC_ASSERT(Lines(wrapped) == Lines(article));
  const auto flags = [](const std::string& text) {
    std::vector<int> all;
    const Document document = DocumentOf(text);
    all.reserve(document.sentences.size());
    for (const Sentence& one : document.sentences) all.push_back(one.flags);
    return all;
  };
  RC_ASSERT(flags(wrapped) == flags(article));
}

}  // namespace
}  // namespace pith
