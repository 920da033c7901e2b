// Which sentences each format yields.

#include "tests/engine/text/reading.h"

#include <simdjson.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace pith {
namespace {

using ::testing::HasSubstr;
using Strings = std::vector<std::string>;

// The sentences, joined by spaces, must come apart again.
void ExpectSplit(const Strings& sentences, std::string_view language = "") {
  std::string text;
  for (const std::string& sentence : sentences) text += sentence + " ";
  EXPECT_EQ(Lines(text, Format::kText, language), sentences);
}

std::string Refusal(std::string_view text, Format format,
                    const TextLimits& limits = {}) {
  const absl::Status status =
      Analyze({.texts = {{.text = text, .format = format}}}, limits).status();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
  return std::string(status.message());
}

// The cases are model-written and model-labelled.
TEST(Splits, EveryCaseComesOutWithItsLanguageNamedOrNot) {
  simdjson::dom::parser parser;
  simdjson::dom::document_stream cases =
      parser.load_many("tests/engine/text/splits.jsonl");
  int count = 0;
  for (simdjson::dom::element one : cases) {
    SCOPED_TRACE(std::string_view(one["id"]));
    const std::string_view name = one["format"];
    const Format format = name == "html"       ? Format::kHtml
                          : name == "markdown" ? Format::kMarkdown
                                               : Format::kText;
    const std::string_view language =
        one["language"].is_string() ? std::string_view(one["language"]) : "en";
    Strings expected;
    for (const std::string_view sentence : one["sentences"]) {
      expected.emplace_back(sentence);
    }
    EXPECT_EQ(Lines(one["text"], format, language), expected);
    EXPECT_EQ(Lines(one["text"], format), expected);
    EXPECT_EQ(DocumentOf(one["text"], format).language, language);
    ++count;
  }
  EXPECT_EQ(count, 38);
}

TEST(Splits, MarksAfterTheStopDoNotHideIt) {
  ExpectSplit({"We left (it was raining!).", "It cleared. [2] [3]",
               "That was nice. :)", "[4] showed that it helps."});
  ExpectSplit({"Il a dit : « Je viendrai. »", "M. Roux est resté.",
               "« Pourquoi ? » demanda-t-elle."},
              "fr");
  ExpectSplit({"he said \" it works . \"", "then he left ."});
  ExpectSplit({"Γιατί έφυγες;", "Είχα δουλειά."}, "el");
}

TEST(Splits, StopsWithinASentenceDoNotCutIt) {
  ExpectSplit({"The pump (bought in May. Never used) is for sale.",
               "\"Is it sold?\" Ada asked.", "Call fmt.Println to see."});
}

TEST(Splits, WebTextAndThaiEndWithoutAStop) {
  ExpectSplit({"It worked :)", "See https://example.org/a",
               "The rest is at https://example.org/b Monday to Friday."});
  const std::string thai = Repeat("ภาษาไทยง่ายมาก", 4);
  ExpectSplit({thai, thai + "จริง ๆ"});
}

TEST(Splits, SpeechWithoutStopsComesInPiecesThatLoseNothing) {
  const std::string speech = Repeat(
      "so we take the fern out of its old pot and loosen the roots ", 40);
  std::string joined;
  for (const std::string& piece : Lines(speech)) {
    EXPECT_LT(piece.size(), 240);
    joined += piece + " ";
  }
  EXPECT_EQ(joined, speech);
}

TEST(PlainText, EachLineStandsAloneWhereNoneIsWrapped) {
  EXPECT_EQ(Lines("The north gate will be closed for the whole of Friday\n"
                  "Deliveries must use the south gate until further notice\n"
                  "Drivers should report to the office when they arrive"),
            (Strings{"The north gate will be closed for the whole of Friday",
                     "Deliveries must use the south gate until further notice",
                     "Drivers should report to the office when they arrive"}));
}

TEST(PlainText, OneBrokenLineDoesNotJoinParagraphsThatAreALineEach) {
  const std::string paragraph = Repeat("The lock is old. ", 20) + "\n";
  const std::string text = paragraph + paragraph + "It was\nbuilt in 1820.";
  EXPECT_TRUE(DocumentOf(text).sentences[20].flags & kStartsParagraph);
}

TEST(PlainText, AHeadingDirectlyAboveItsParagraphIsTheTitle) {
  constexpr std::string_view kText =
      "Canal survey\nThe team walked the whole length of the towpath and\n"
      "counted the trees.";
  EXPECT_EQ(Lines(kText).size(), 1);
  EXPECT_EQ(TitleOf(kText, Format::kText), "canal survey");
}

TEST(PlainText, ANumberOrADashThatWrapsIsNoListMarker) {
  EXPECT_EQ(
      Lines("The number of boats that used the lock last week fell to\n"
            "12. The keeper, who has worked there since the old days\n"
            "- and longer - was not surprised."),
      (Strings{"The number of boats that used the lock last week fell to 12.",
               "The keeper, who has worked there since the old days - and "
               "longer - was not surprised."}));
  ExpectSplit({"14. Februar ist der Termin."}, "de");
}

TEST(PlainText, RunningHeadersAndPageNumbersAreNotSentences) {
  const Strings prose = {"Locks are old.", "Gates leak.", "Boats wait."};
  std::string pages;
  for (size_t i = 0; i < prose.size(); ++i) {
    pages += "Canal Trust, all rights reserved.\n" + prose[i] + "\n" +
             std::to_string(i + 1) + "\n\f";
  }
  EXPECT_EQ(Lines(pages), prose);
}

TEST(PlainText, SentencesThatDifferInTheirNumbersAreNoRunningHeader) {
  const Strings prose = {"Tolls in 2021 were 10 million.", "Locks are old.",
                         "Tolls in 2022 were 12 million.", "Gates leak.",
                         "Tolls in 2023 were 15 million.", "Boats wait."};
  std::string pages;
  for (size_t i = 0; i < prose.size(); i += 2) {
    pages += prose[i] + "\n" + prose[i + 1] + "\nAnnual report, page " +
             std::to_string(i / 2 + 1) + ".\n\f";
  }
  EXPECT_EQ(Lines(pages), prose);
}

TEST(PlainText, ACheckboxIsABullet) {
  EXPECT_EQ(Lines("❑ Open the gate.\n❑ Let the boat in."),
            (Strings{"Open the gate.", "Let the boat in."}));
}

TEST(PlainText, ContentsAndNumberedTitlesFromAPdfAreNotSentences) {
  EXPECT_EQ(
      Lines(
          "1.1 What is it? . . . . . . . .\n1.2 Why is it old? I thought that "
          "it\n"
          "was new. . . . . . . . . . 4\n\n1.1 What is it?\n\nIt is a lock.\n\n"
          "1. Opening The Gates.\n\n2.5 GB of water pass."),
      (Strings{"It is a lock.", "2.5 GB of water pass."}));
}

TEST(PlainText, TablesCodeAndRulesAreNotSentences) {
  EXPECT_EQ(Lines("Fares rose.\nAdult     5.50     all day\n-----\n"
                  "$ fares --list\nThey may fall."),
            (Strings{"Fares rose.", "They may fall."}));
}

TEST(PlainText, ATextOfNothingButHeadingsOrSymbolsIsNotEmpty) {
  EXPECT_EQ(Lines("# Only a title", Format::kMarkdown),
            Strings{"Only a title"});
  EXPECT_EQ(Lines("<table><tr><td>One cell", Format::kHtml),
            Strings{"One cell"});
  EXPECT_EQ(Lines("🎉 🎉"), Strings{"🎉 🎉"});
}

TEST(Transcripts, EverySentenceOfATurnHasItsSpeaker) {
  EXPECT_EQ(Lines("[00:01] Dr. Lund: It sails. We hope.\nBo (mate): When\n"
                  "[00:09] Dr. Lund: At nine."),
            (Strings{"Dr. Lund: It sails.", "Dr. Lund: We hope.",
                     "Bo (mate): When", "Dr. Lund: At nine."}));
}

TEST(Transcripts, NotesAndWarningsAreNotSpeakers) {
  EXPECT_EQ(
      Lines("Note: It is hot. Wait.\n\nWarning: It is sharp.\n\nNote: Go."),
      (Strings{"Note: It is hot.", "Wait.", "Warning: It is sharp.",
               "Note: Go."}));
}

TEST(Datelines, AreTrimmedOnlyWhenAskedAndOnlyIfTheyAreDatelines) {
  for (const std::string dateline :
       {"(CNN)", "Oslo, Norway (CNN)", "St. Ives, Wales (Reuters) - ",
        "OSLO, Norway -- ", "ROME — "}) {
    const std::string text = dateline + "The ferry sailed.";
    EXPECT_EQ(Lines(text), Strings{"The ferry sailed."});
    EXPECT_EQ(PassageOf(DocumentOf(text), 0, Dateline::kKeep).text, text);
  }
  ExpectSplit({"WARNING -- Do not sail.", "(Optional) Bring a coat.",
               "Canal Trust (CT) Director Lund agrees."});
}

TEST(Markdown, MarkupAndMenusStayOutAndRawHtmlIsRead) {
  constexpr std::string_view kText =
      "\uFEFF---\ntitle: \"Kiln notes\"\n---\n[![Build](b.svg)](ci)\n\n"
      "- [Firing](#firing)\n\nFire&nbsp;it \\*slowly\\*<br>at 5&#176;.\n\n"
      "<div>It <b>cools</b> overnight.</div>\n\n<!-- Do not print this. -->";
  EXPECT_EQ(Lines(kText, Format::kMarkdown),
            (Strings{"Fire it *slowly* at 5°.", "It cools overnight."}));
  EXPECT_EQ(TitleOf(kText, Format::kMarkdown), "kiln notes");
}

TEST(Markdown, LabelsAmongProseAreNotSentences) {
  EXPECT_EQ(
      Lines("> **Note**\n\n" + Repeat("It is hot.\n\n", 10), Format::kMarkdown),
      Strings(10, "It is hot."));
}

TEST(Html, OffsetsSurviveEntitiesAndTheParsersBuffers) {
  const std::string filler = Repeat("<p>Café &amp; thé.</p>\r\n", 2000);
  const std::string page = "\uFEFF<meta charset=latin1>" + filler +
                           "<p>&Eacute;t&#233; <i>is</i> Bo&#146;s&hellip;</p>";
  const Document document = DocumentOf(page, Format::kHtml);
  ASSERT_EQ(document.sentences.size(), 2001);
  const Passage last = PassageOf(document, 2000, Dateline::kKeep);
  EXPECT_EQ(last.text, "Été is Bo’s…");
  EXPECT_EQ(page.substr(last.begin, last.end - last.begin),
            "&Eacute;t&#233; <i>is</i> Bo&#146;s&hellip;");
}

TEST(Html, OnlyTheArticleOfAFullPageIsRead) {
  constexpr std::string_view kPage = R"(<body class="has-sidebar">
    <div id="cookieNotice"><p>We use cookies, and by staying you accept all of
      them. You can turn them off in the settings of this site.</p></div>
    <div><p>Your town, daily.</p></div>
    <div class="layout-sidebar"><header><h1>Bridge back</h1></header>
      <p><span class="byline">By our own reporter.</span></p>
      <div class="story-body"><p>The footbridge reopened on Tuesday after a
        year of repairs to its deck.</p>
      <div>Advertisement</div><p style="display: none">Secret.</p>
      <p>Cyclists must <a href="/x">still dismount</a> at both ends.</p>
      <p><a href="/y">Ten other bridges that you must see.</a></p></div></div>
    <div class="comments"><p>First! Great news.</p></div>)";
  EXPECT_EQ(Lines(kPage, Format::kHtml),
            (Strings{"The footbridge reopened on Tuesday after a year of "
                     "repairs to its deck.",
                     "Cyclists must still dismount at both ends."}));
  EXPECT_EQ(TitleOf(kPage, Format::kHtml), "bridge back");
}

TEST(Html, LongCommentsGoButASectionAboutCookiesStays) {
  const std::string page =
      "<article><p>Servers keep state.<section id=cookies><p>A cookie holds "
      "it.</section></article><div id=comments>" +
      Repeat("<p>I agree.", 50);
  EXPECT_EQ(Lines(page, Format::kHtml),
            (Strings{"Servers keep state.", "A cookie holds it."}));
}

TEST(Html, AnArticleInALayoutTableOrAFormIsKept) {
  const std::string page =
      "<form><table><tr><td>Menu.<td>" + Repeat("The lock is old.<br><br>", 30);
  EXPECT_EQ(Lines(page, Format::kHtml), Strings(30, "The lock is old."));
}

TEST(Limits, EachIsRefusedByName) {
  EXPECT_THAT(Refusal("a\xFF", Format::kText), HasSubstr("UTF-8 at byte 1"));
  EXPECT_THAT(Refusal("12345", Format::kText, {.max_text = 4}),
              HasSubstr("max_text"));
  EXPECT_THAT(Refusal("12345", Format::kHtml, {.max_html = 4}),
              HasSubstr("max_html"));
  EXPECT_THAT(
      Refusal("Rain 雨 ฝน", Format::kText, {.max_unspaced_text = 8}),
      HasSubstr("9 bytes, more than the limit of 8 (max_unspaced_text)"));
  EXPECT_TRUE(
      Analyze({.texts = {{"Rain 雨 ฝน"}}}, {.max_unspaced_text = 9}).ok());
  EXPECT_THAT(Refusal("Go. Stay. Wait.", Format::kText, {.max_sentences = 2}),
              HasSubstr("max_sentences"));
  EXPECT_THAT(Refusal(Repeat("<div>", 600), Format::kHtml),
              HasSubstr("max_nesting"));
  EXPECT_THAT(Refusal(Repeat("> - ", 300) + "a", Format::kMarkdown),
              HasSubstr("max_nesting"));
}

TEST(Limits, MarkupThatWouldTakeQuadraticTimeIsRefused) {
  EXPECT_THAT(
      Refusal("[a]: " + Repeat("x", 50'000) + "\n\n" + Repeat("[a] ", 1000),
              Format::kMarkdown),
      HasSubstr("links expand"));
  EXPECT_THAT(Refusal(Repeat("- ", 500) + "a" + Repeat("\n", 100'000),
                      Format::kMarkdown),
              HasSubstr("max_nesting"));
}

TEST(Limits, TagsThatNeedNoClosingAreNotNesting) {
  EXPECT_EQ(Lines(Repeat("<p><b>Go.<br><img>", 2000), Format::kHtml).size(),
            2000);
}

}  // namespace
}  // namespace pith
