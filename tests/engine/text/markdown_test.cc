// GitHub's Markdown: the kinds of block, and markup that must change no number.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/engine/text/blocks.h"

namespace pith {
namespace {

using Strings = std::vector<std::string>;

Strings Blocks(std::string_view text) {
  return BlocksOf(ReadMarkdown(text, {}).value());
}

TEST(Markdown, HeadingsHaveLevels) {
  EXPECT_EQ(Blocks("---\ntitle: \"Kiln\"\n---\nFiring\n---\n### Cones\n- Go."),
            (Strings{"h1 Kiln", "h2 Firing", "h3 Cones", "item Go."}));
}

TEST(Markdown, ATableMayFollowTextAndHaveAShortRule) {
  const Strings expected = {"p Prices follow.", "header Item | Note",
                            "row Day pass. | Sold out."};
  EXPECT_EQ(Blocks("Prices follow.\n| Item | Note |\n|---|---|\n| Day pass. | "
                   "Sold out. |"),
            expected);
  EXPECT_EQ(Blocks("Prices follow.\r\n\r\n|Item|Note|\r\n|-|-|\r\n|Day "
                   "pass.|Sold out.|\r\n---\r\n"),
            expected);
  EXPECT_EQ(Blocks("> Prices follow.\n> Item | Note\n> :-- | --:\n> Day pass. "
                   "| Sold out."),
            expected);
  EXPECT_EQ(Blocks("Use a | b\nor c."), Strings{"p Use a | b or c."});
}

TEST(Markdown, ARowKeepsItsColumnsAndItsPlace) {
  constexpr std::string_view kText =
      "| | A | B |\n|-|-|-|\n| **x** | | `a\\|b` &amp; c \\| d |\n| [y](z) | 1 "
      "| |";
  EXPECT_EQ(Blocks(kText),
            (Strings{"header | A | B", "row x | | a|b & c | d", "row y | 1"}));
  EXPECT_EQ(SpanOf(*ReadMarkdown(kText, {}), 2, kText), "y](z) | 1");
}

TEST(Markdown, CodeKeepsItsLinesAndTabs) {
  constexpr std::string_view kText =
      "```make\nall:\n\tcc *.c\n\n  # a | b\n```";
  EXPECT_EQ(Blocks(kText), Strings{"code all:\n\tcc *.c\n\n  # a | b"});
  EXPECT_EQ(SpanOf(*ReadMarkdown(kText, {}), 0, kText),
            "all:\n\tcc *.c\n\n  # a | b");
  EXPECT_EQ(Blocks("- Run:\n\n      if a:\n        b()"),
            (Strings{"item Run:", "code if a:\n  b()"}));
}

TEST(Markdown, AFormulaOnItsOwnLinesIsNotProse) {
  EXPECT_EQ(
      Blocks("It holds\n$$\na_1 * "
             "b_2\n$$\nlitres.\n\n\\begin{align}\nx\n\\end{align}\n\n$$ is "
             "cheap, and $$$ is not."),
      (Strings{"p It holds", "p litres.", "p $$ is cheap, and $$$ is not."}));
}

TEST(Markdown, AlertsLoseTheirMarkers) {
  EXPECT_EQ(Blocks("> [!WARNING]\n> It is hot.\n\n:::tip Hint\nWait.\n:::"),
            (Strings{"p It is hot.", "p Wait."}));
}

TEST(Markdown, FootnotesAreMarkedAndTheirMarksGo) {
  EXPECT_EQ(Blocks("It rose in 2019[^1] by 5[^b]0.[^1] Use `[^a]`.\n\n[^1]: "
                   "See the\nreport.\n[^c]: And more.\n\n[^b]: Ibid."),
            (Strings{"p It rose in 2019 by 5 0. Use [^a].",
                     "footnote See the report.", "footnote And more."}));
}

TEST(Markdown, NoMarkupChangesANumber) {
  EXPECT_EQ(
      Blocks("It is 2*3*4, 5~10 or 20~30, 10<sup>6</sup> and 1\\.5 **7**."),
      Strings{"p It is 2*3*4, 5~10 or 20~30, 10⁶ and 1.5 7."});
  EXPECT_EQ(Blocks("It costs ~~10~~15 or <del>20</del>25."),
            Strings{"p It costs 15 or 25."});
  EXPECT_EQ(Blocks("It is ~5~ &check;."), Strings{"p It is ~5~ ✓."});
}

RC_GTEST_PROP(Markdown, KeepsEveryWordWhateverItsMarkup, ()) {
  const Strings words = {"Café", "10",   "3.5", "1,000", "図書館",
                         "a_b",  "5~10", "2*3", "R&D"};
  const std::vector<std::pair<std::string, std::string>> spans = {
      {"", ""},         {"**", "**"},    {"`", "`"},
      {"[", "](x.md)"}, {"<b>", "</b>"}, {"", "[^1]"}};
  std::string text;
  Strings expected;
  for (const std::string& start : *rc::gen::container<Strings>(
           6, rc::gen::element<std::string>("", "- ", "> ", "1. ",
                                            "> [!NOTE]\n> "))) {
    text += start + "We saw";
    expected.push_back(start.starts_with('-') || start.starts_with('1')
                           ? "item We saw"
                           : "p We saw");
    for (const std::string& word :
         *rc::gen::container<Strings>(3, rc::gen::elementOf(words))) {
      const auto [open, close] =
          word.contains('*') ? spans[0] : *rc::gen::elementOf(spans);
      text.append(" and ").append(open).append(word).append(close);
      expected.back() += " and " + word;
    }
    text += " there.\n\n";
    expected.back() += " there.";
  }
  RC_LOG() << text;
  RC_ASSERT(Blocks(text) == expected);
}

}  // namespace
}  // namespace pith
