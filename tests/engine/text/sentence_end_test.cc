// Sentence ends that no list settles, and words and languages in unclean text.

#include <gtest/gtest.h>

#include "tests/engine/text/reading.h"

namespace pith {
namespace {

using Strings = std::vector<std::string>;

// The sentences, joined by `space`, must come apart again.
void ExpectApart(const Strings& sentences, std::string_view language,
                 std::string_view space = " ") {
  std::string text;
  for (const std::string& sentence : sentences)
    text.append(sentence).append(space);
  EXPECT_EQ(Lines(text, Format::kText, language), sentences);
}

TEST(SentenceEnds, AbbreviationsAreKnownByTheirLooks) {
  ExpectApart({"Halden Pty. Ltd. wrote to the Asst. Commissioner on Monday.",
               "Engr. Okoro of the Mktg. Board met the Inspt. of mines.",
               "He works for Sky.", "Shares rose under the Act.", "Mm.",
               "Lund Bros.' Ferry sails.", "Prices fell."},
              "en");
}

TEST(SentenceEnds, SpeechBreaksOffAtADashAndStartsAnew) {
  ExpectApart({"So maybe we could --", "That is my boat.", "Well, whose —",
               "It leaks -- and badly -- I think.",
               "He read one book — The Hobbit — in Oslo — The end."},
              "en");
}

TEST(SentenceEnds, LegalCitationsStayWhole) {
  ExpectApart({"See Lund v. Oslo, 12 F. Supp. 2d 345 (S.D.N.Y. 1998), cert. "
               "denied, 120 S. Ct. 9 (1999).",
               "Id. at 350.",
               "It moved under Fed. R. Bankr. P. 7056 and Md. Code Ann. § 12 "
               "et seq. in May.",
               "It lost."},
              "en");
}

TEST(SentenceEnds, AFootnotesNumberStaysWithItsSentence) {
  ExpectApart({"Output was low.2", "Some called it “dire.”3,4",
               "Nobody read Fig.2 Part B or libfoo.so.6 Notes."},
              "en");
  EXPECT_FALSE(DocumentOf("Output was low.2").sentences[0].flags &
               kNoFinalStop);
}

TEST(SentenceEnds, AQuestionEndsWithoutASpace) {
  ExpectApart(
      {"Why now?", "Nobody knows!", "Ask Yahoo!Mail or a.php?Id=3 later."},
      "en", "");
}

TEST(SentenceEnds, ANameACryOrAQuotedTitleEndsNothing) {
  ExpectApart({"Yahoo! said so.", "It opened, but, alas! the lock was dry.",
               "See “Item 7. Results” for more.", "Thanks Ann!", "i will."},
              "en");
}

TEST(SentenceEnds, FrenchQuotesKeepTheirSpeaker) {
  ExpectApart({"« Bonjour ! », dit-elle en entrant.", "Il crie « Halte ! ».",
               "« Viens ! dit-il. »", "Elle sort."},
              "fr");
}

TEST(SentenceEnds, ChineseQuotesAndTitlesMayHoldStops) {
  ExpectApart({"“你明天来吗？”老师问。", "他买了《你好！春天》这本书。",
               "他喊着“加油！加油！”跑了过来。", "她说：“我不去。”",
               "他说：“好。”", "天黑了。"},
              "zh", "");
}

TEST(SentenceEnds, OrdinalsAndTitlesNeedNoLists) {
  ExpectApart(
      {"Firma vznikla 17. apríla 2019 v Nitre.",
       "Vedie ju Ing. Peter Malý, resp. jeho syn.", "Má ich 17.", "Stačí to."},
      "sk");
}

TEST(Words, AreNotSplitByASoftHyphen) {
  const Document document = DocumentOf(
      "Unter\u00ADnehmen \u00AD Unternehmen\u00AD", Format::kText, "de");
  EXPECT_EQ(document.tokens.size(), 2);
  EXPECT_EQ(document.terms.size(), 1);
}

TEST(Languages, AreIdentifiedDespiteControlCharacters) {
  for (const std::string stray : {"\u0092", "\x01", "\x7F", "\uFFFE"}) {
    EXPECT_EQ(
        DocumentOf("Die Brücke über den Kanal wird im nächsten Jahr eröffnet." +
                   stray + " Die Bürger freuen sich.")
            .language,
        "de");
  }
}

}  // namespace
}  // namespace pith
