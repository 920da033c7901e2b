// HTML: its parsing, the kinds of block, and finding the article.

#include "engine/text/formats/html/html.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "engine/text/formats/html/encoding.h"
#include "tests/engine/text/blocks.h"
#include "tests/engine/text/promises.h"
#include "tests/engine/text/reading.h"

namespace pith {
namespace {

using Strings = std::vector<std::string>;

Strings Blocks(std::string_view page) {
  return BlocksOf(ReadHtml(page, {}).value());
}

// Of one paragraph.
std::string TextOf(const std::string& markup) {
  return Blocks("<p>" + markup).at(0).substr(2);
}

TEST(HtmlSyntax, ABareLessThanIsText) {
  EXPECT_EQ(TextOf("It must be < 5 mg (p<0.05) <3 </"),
            "It must be < 5 mg (p<0.05) <3 </");
}

TEST(HtmlSyntax, AnAttributeMayHoldAnything) {
  EXPECT_EQ(
      Blocks(
          "<p @click=\"a => b\">Go.</p><P *ngIf = 'n > 0' a=b\"c / d>Stay.<p" +
          Repeat(" a", 5000) + ">Wait.<p title=\"never closed>Lost."),
      (Strings{"p Go.", "p Stay.", "p Wait."}));
}

TEST(HtmlSyntax, CommentsAndScriptsEndWhereTheStandardSays) {
  EXPECT_EQ(TextOf("a<!-->b<!-- > -- --!>c<?x y?>d<![if x]>e</ x>f<!--->g"),
            "abcdefg");
  EXPECT_EQ(TextOf("a<script><!-- w('<script>x</script>y') --></SCRIPT >b"
                   "<script>'</scripts><!--'</script>c<style></p></style>d"),
            "abcd");
  EXPECT_EQ(TextOf("a<svg><title/><path d=x /><text>x</text></svg>b<svg><b>c"),
            "abc");
  EXPECT_EQ(Blocks("<?xml version='1.0'?><title/><script/><p>Go."),
            Strings{"p Go."});
}

TEST(HtmlSyntax, ReferencesAreThoseOfHtml5) {
  EXPECT_EQ(TextOf("&copy 5 &check; &notin; &notit; &#x41&#150; &#0; "
                   "&#99999999999; R&D &x; Unter&shy;nehmen"),
            "© 5 ✓ ∉ ¬it; A– \uFFFD \uFFFD R&D &x; Unternehmen");
}

TEST(HtmlSyntax, WhatIsLeftOpenEndsWithWhatIsAroundIt) {
  EXPECT_EQ(
      Blocks("<button><div>Menu</button><p>Go.<div><span hidden>x</div>Stay."),
      (Strings{"p Go.", "p Stay."}));
  EXPECT_EQ(Blocks("<a href=x><div>Home</a><p>Go.</div>"), Strings{"p Go."});
  EXPECT_EQ(Lines("<ul>" + Repeat("<li><span>Go.", 600), Format::kHtml).size(),
            600);
  EXPECT_EQ(Lines(Repeat("<font>Go. ", 2000), Format::kHtml).size(), 2000);
}

TEST(HtmlNumbers, ShiftedTextNeverJoinsItsNumber) {
  EXPECT_EQ(TextOf("10<sup>6</sup> l, 10<sup>&minus;3</sup> m<sup>2</sup>, "
                   "2<sup>n</sup>, 10<sup>1.5</sup>"),
            "10⁶ l, 10⁻³ m², 2^n, 10^(1.5)");
  EXPECT_EQ(TextOf("1<sup>st</sup> M<sup>me</sup> H<sub>2</sub>O "
                   "101<sub>2</sub> 3<sup>1</sup>/<sub>2</sub>"),
            "1st Mme H2O 101₂ 3¹/₂");
  EXPECT_EQ(TextOf("10<span style='vertical-align: super'>6</span> "
                   "<math><msup><mn>10</mn><mn>9</mn></msup></math> "
                   "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"),
            "10⁶ 10⁹ 1/2");
  EXPECT_EQ(
      TextOf("It is <del>10</del><ins>15</ins>, 3<i class=sr-only>+</i>1/2."),
      "It is 15, 3 1/2.");
}

TEST(HtmlNumbers, CitationMarksAreNotProse) {
  EXPECT_EQ(TextOf("It fell.<sup>2</sup> In 2019<sup><a href=#n>3</a></sup> it "
                   "rose<sup>[citation needed]</sup> "
                   "by 5<a href=#_ftn1>[1]</a>, says note <a href=#fn2>2</a>."),
            "It fell. In 2019 it rose by 5, says note 2.");
  EXPECT_EQ(TextOf("It fell.<sup>[3]</sup><sup>: 10, 12</sup> It rose."),
            "It fell. It rose.");
  EXPECT_EQ(TextOf("It fell.<sup>[3]</sup> <sup>: 10–12</sup> It rose."),
            "It fell. It rose.");
  EXPECT_EQ(TextOf("It holds about <a href=x>10<sup>6</sup></a> litres."),
            "It holds about 10⁶ litres.");
}

TEST(HtmlBlocks, HoverCardsAreNotProse) {
  EXPECT_EQ(TextOf("Mayor <span class=rollover><a href=x>Lund</a><span "
                   "class=rollover-list>More on Lund</span></span> "
                   "shut the <span class=tooltip>lock<span class=tooltiptext>A "
                   "gate</span></span>."),
            "Mayor Lund shut the lock.");
  EXPECT_EQ(TextOf("<div class=article-body--hover-links>It leaks.</div>"),
            "It leaks.");
}

TEST(HtmlBlocks, ASentenceRunsOnPastTheEndOfAPrintedPage) {
  EXPECT_EQ(
      Lines("<p>The trust has kept all the locks of the canal in good order "
            "and well-</p>"
            "<p>7</p><hr><p>oiled since the day on which it bought them.</p>",
            Format::kHtml),
      std::vector<std::string>{"The trust has kept all the locks of the canal "
                               "in good order and well-oiled "
                               "since the day on which it bought them."});
}

TEST(HtmlBlocks, ANumberWithoutAPageBreakIsNoPageNumber) {
  EXPECT_EQ(Lines("<p>The trust said on Monday that the repairs to both of the "
                  "gates came to</p>"
                  "<p>2500</p><p>euros in all.</p>",
                  Format::kHtml),
            (std::vector<std::string>{"The trust said on Monday that the "
                                      "repairs to both of the gates came to",
                                      "2500", "euros in all."}));
}

TEST(HtmlBlocks, EachHasItsKind) {
  EXPECT_EQ(
      Blocks("<h1>Locks</h1><p>They lift boats from one level to the "
             "next.<h3>Use</h3><ul><li><p>Open it.</ul>"
             "<figure><img><figcaption>A lock.</figure>"
             "<pre>\nif a &lt; b:\n\t<b>go</b>()<br>  "
             "end</pre><pre><div>a</div><div> b</div></pre>"
             "<ol class=references><li>Lund, 1990.</ol><section "
             "role=doc-endnotes><ol><li><p>Or two."),
      (Strings{"h1 Locks", "p They lift boats from one level to the next.",
               "h3 Use", "item Open it.", "caption A lock.",
               "code if a < b:\n\tgo()\n  end", "code a\n b",
               "reference Lund, 1990.", "footnote Or two."}));
}

TEST(HtmlBlocks, ATypedBulletMakesAnItem) {
  const std::string html =
      "<p>The lock is old.<p>It is worked by hand.<p>■ How to pass<p>•\tOpen "
      "the gate."
      "<p>● Let the boat in.<p>○○ is the keeper.<p>Then go on.";
  const Strings items = {"The lock is old.",  "It is worked by hand.",
                         "Open the gate.",    "Let the boat in.",
                         "○○ is the keeper.", "Then go on."};
  EXPECT_EQ(Lines(html, Format::kHtml), items);
  EXPECT_EQ(Lines(html, Format::kWholeHtml), items);
}

TEST(HtmlBlocks, ATableOfDataComesInRows) {
  constexpr std::string_view kPage =
      "<table><caption>Plans</"
      "caption><tr><td><th>Rate<th>Price<tr><th>Free<td><td> 0 "
      "<tr><td><a href=x>Pro</a><td><p>60<p>a minute<td>5<td></table>";
  EXPECT_EQ(Blocks(kPage),
            (Strings{"caption Plans", "header | Rate | Price", "row Free | | 0",
                     "row Pro | 60 a minute | 5"}));
  EXPECT_EQ(SpanOf(*ReadHtml(kPage, {}), 2, kPage), "Free<td><td> 0");
}

TEST(HtmlBlocks, ATableForLayoutOrBulletsIsProse) {
  EXPECT_EQ(Blocks("<table><tr><td><table><tr><td>Go.</"
                   "table><td>Stay.<tr><td>•<td>Wait.</table>"),
            (Strings{"p Go.", "p Stay.", "item Wait."}));
}

TEST(WholeHtml, KeepsLinksLinesAndTheDepthOfQuotes) {
  std::vector<uint8_t> depths;
  const Prose prose = *ReadWholeHtml(
      "<aside><a href=x>Hi</a></aside>Ann<br>Bo<blockquote>Yes<blockquote>No",
      {}, &depths);
  EXPECT_EQ(BlocksOf(prose), (Strings{"p Hi", "p Ann Bo", "p Yes", "p No"}));
  EXPECT_EQ(prose.TextOf(prose.blocks()[1]), "Ann\vBo");
  EXPECT_EQ(depths, (std::vector<uint8_t>{0, 0, 1, 2}));
}

TEST(Encodings, AreWhatThePageDeclaresByTheWebsLabels) {
  EXPECT_STREQ(IcuEncodingOf(" Latin1"), "windows-1252");
  EXPECT_STREQ(IcuEncodingOf("euc-kr"), "windows-949");
  EXPECT_STREQ(IcuEncodingOf("utf-7"), nullptr);
  EXPECT_STREQ(DeclaredEncoding("<!-- <meta charset=koi8-r> --><meta "
                                "charset=x><META HTTP-EQUIV=Content-Type "
                                "CONTENT='text/html; Charset=gb2312'>"),
               "gb18030");
  EXPECT_STREQ(DeclaredEncoding("<?xml encoding='iso-8859-2'?>"), "iso-8859-2");
  EXPECT_STREQ(DeclaredEncoding("<meta charset=utf-16>"), "utf-8");
  EXPECT_STREQ(DeclaredEncoding("<meta content='charset=koi8-r'>"), nullptr);
}

const Strings& Story() {
  static const Strings& story = *new Strings{
      "The canal trust will drain the top lock in May, its board decided on "
      "Friday.",
      "Divers found that both gates have rotted below the waterline.",
      "New gates of green oak will cost 90,000 pounds and take six weeks to "
      "fit.",
      "Until then, boats must turn at the basin below the mill."};
  return story;
}

std::string Paragraphs() {
  std::string page;
  for (const std::string& sentence : Story()) page += "<p>" + sentence + "</p>";
  return page;
}

TEST(Article, OutweighsAMisleadingName) {
  for (const std::string name :
       {"sidebar", "with-sidebar", "share-area", "modal-open"}) {
    EXPECT_EQ(
        Lines("<nav><a href=/>Home</a></nav><h1>Lock to close</h1><div class=" +
                  name + ">" + Paragraphs() +
                  "</div><footer><p>All rights reserved.",
              Format::kHtml),
        Story())
        << name;
  }
}

TEST(Article, OutweighsLongerCommentsThatClaimToBeMain) {
  std::string page = "<article><h1>Lock to close</h1>" + Paragraphs() +
                     "</article><ul role=main>";
  for (int i = 1; i < 12; ++i) {
    page += "<li><b>Reader</b><p>I have moored there for " + std::to_string(i) +
            " years and nobody ever asked me what I thought of it.";
  }
  EXPECT_EQ(Lines(page, Format::kHtml), Story());
}

TEST(Article, IsTheHiddenProseOnlyWhereLittleElseShows) {
  EXPECT_EQ(Lines("<div>Loading...</div><div hidden><article>" + Paragraphs(),
                  Format::kHtml),
            Story());
  EXPECT_EQ(
      Lines(Paragraphs() + "<div hidden>" + Repeat("<p>It is a secret.", 99),
            Format::kHtml),
      Story());
}

RC_GTEST_PROP(AnyPage, KeepsEveryWordAndNumberOfItsParagraphs, ()) {
  const std::vector<std::pair<std::string, std::string>> pieces = {
      {"caf&eacute;", "café"},
      {"1<b>0</b>", "10"},
      {"10<sup>6</sup>", "10⁶"},
      {"p<0.05", "p<0.05"},
      {"<a href='a>b'>図書館</a>", "図書館"},
      {"7<sup>[1]</sup>", "7"},
      {"<span>open", "open"},
      {"a<!-- <p> -->b", "ab"},
      {"x</em>y", "xy"},
      {"R&D", "R&D"},
      {"z<script>'<p>'</script>", "z"}};
  std::string page;
  Strings expected;
  for (int left = *rc::gen::inRange(1, 8); left > 0; --left) {
    page += *rc::gen::element<std::string>("<p>", "</p><P class=a>", "<div><p>",
                                           "</div><p>") +
            "We saw";
    expected.emplace_back("p We saw");
    for (int i = 0; i < 4; ++i) {
      const auto [markup, text] = *rc::gen::elementOf(pieces);
      page += " and\n" + markup;
      expected.back() += " and " + text;
    }
    page += " there.";
    expected.back() += " there.";
  }
  RC_LOG() << page;
  RC_ASSERT(Blocks(page) == expected);
}

RC_GTEST_PROP(AnyPage, KeepsThePromisesWhateverItsTags, ()) {
  const Strings pieces = {
      "<table>",  "<tr>",    "<td>",   "<th>",         "</td>",
      "</table>", "<pre>",   "</pre>", "<div>",        "</div>",
      "<p>",      "<li>",    "<h1>",   "</h2>",        "<a href=#fn>",
      "</a>",     "<sup>",   "</sup>", "<sub>",        "<nav>",
      "<form>",   "</form>", "<br>",   "<div hidden>", "<math>",
      "<mfrac>",  "<mi>",    "<svg>",  "</svg>",       "Go. ",
      "é",        "1",       " ",      "&lt;",         "\n",
      "\n\n",     "|",       "|-|\n",  "[^1]",         "*",
      "`"};
  std::string page;
  for (const std::string& piece :
       *rc::gen::container<Strings>(60, rc::gen::elementOf(pieces)))
    page += piece;
  RC_LOG() << page;
  for (const Format format : {Format::kHtml, Format::kMarkdown}) {
    const std::string broken(BrokenPromise(DocumentOf(page, format), false));
    RC_LOG() << broken;
    RC_ASSERT(broken.empty());
  }
}

}  // namespace
}  // namespace pith
