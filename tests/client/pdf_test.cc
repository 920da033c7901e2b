// From the words on a PDF file's pages to its sentences.
#include "client/files/pdf/pdf.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "client/failure.h"
#include "engine/text/characters.h"
#include "engine/text/formats/html/html.h"
#include "tests/engine/text/blocks.h"
#include "tests/engine/text/made_up.h"
#include "tests/engine/text/reading.h"

namespace pith::client {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Strings = std::vector<std::string>;

// Writes what `pdftotext -tsv` would, for letters half as wide as they are
// high.
class Typesetter {
 public:
  Typesetter() { NewPage(); }

  void NewPage() { Row(1, 0, 0, 600, 800, "###PAGE###"); }

  // A word that starts with "^" is raised.
  void Block(double left, double top, const std::string& text,
             double size = 10) {
    Row(3, left, top, 0, 0, "###FLOW###");
    for (const auto line : absl::StrSplit(text, '\n')) {
      Row(4, left, top, 0, 0, "###LINE###");
      double at = left;
      for (std::string word : Strings(absl::StrSplit(line, ' '))) {
        const bool raised = word.starts_with('^');
        word.erase(0, raised ? 1 : 0);
        at -= raised ? size / 2 : 0;
        const double width =
            static_cast<double>(CountCharacters(word)) * size / 2;
        Row(5, at, top - (raised ? 1 : 0), width, size * (raised ? 0.7 : 1),
            word);
        at += width + size / 2;
      }
      top += size * 1.2;
    }
  }

  std::string Html() const { return PdfWordsAsHtml(tsv_); }
  Strings Sentences() const { return Lines(Html(), Format::kWholeHtml); }

 private:
  void Row(int level, double left, double top, double width, double height,
           std::string_view text) {
    tsv_ += fmt::format("{}\t1\t0\t0\t0\t0\t{}\t{}\t{}\t{}\t100\t{}\n", level,
                        left, top, width, height, text);
  }

  std::string tsv_;
};

TEST(Pdf, ASentenceRunsPastHeadsCaptionsAndFootnotes) {
  Typesetter pdf;
  pdf.Block(50, 30, "Canal Journal 7");
  pdf.Block(50, 100, "Old Locks", 18);
  pdf.Block(50, 600,
            "The lock was built in 1820. It has been mended\nthree times since "
            "then by the keepers and the");
  pdf.Block(50, 660, "1 The date is not sure, says the trust.", 8);
  pdf.NewPage();
  pdf.Block(50, 30, "Canal Journal 8");
  pdf.Block(50, 100, "Figure 1: The lock as it is seen from the north.");
  pdf.Block(50, 200, "Canal Trust. It still leaks.");
  pdf.Block(50, 300, "References");
  pdf.Block(50, 330, "[1] A. Lund. All of the old locks. Oslo, 1999.");
  EXPECT_EQ(pdf.Sentences(),
            (Strings{"The lock was built in 1820.",
                     "It has been mended three times since then by the keepers "
                     "and the Canal Trust.",
                     "It still leaks."}));
  const std::string html = pdf.Html();
  const Document document = DocumentOf(html, Format::kWholeHtml);
  EXPECT_EQ(document.sources[0].title_text, "Old Locks");
  EXPECT_EQ(PassageOf(document, 1, Dateline::kKeep).page, 1);
  EXPECT_EQ(PassageOf(document, 2, Dateline::kKeep).page, 2);
}

TEST(Pdf, OnlyAHyphenThatBrokeAWordGoes) {
  Typesetter pdf;
  pdf.Block(50, 200,
            "The ﬁrst pier shows the same perfor-\nmance as the other old and "
            "very well-\nknown piers, at a total cost of 10-\n20 million for "
            "10 ^6 litres of water.");
  EXPECT_EQ(pdf.Sentences(),
            Strings{"The first pier shows the same performance as the other "
                    "old and very well-known piers, at a total cost of 10-20 "
                    "million for 10⁶ litres of water."});
}

TEST(Pdf, ATableComesInRowsAndNotInTheSentenceAroundIt) {
  Typesetter pdf;
  pdf.Block(50, 100,
            "The locks were all measured again in the spring\nof that year, "
            "and it was then that we could");
  pdf.Block(50, 200, "Lock\nupper one\nlower one");
  pdf.Block(150, 200, "Depth\n3.5\n4");
  pdf.Block(220, 200, "Boats\n1,200\n900");
  pdf.Block(50, 300, "see how far each of the old gates had sunk.");
  EXPECT_EQ(
      BlocksOf(*ReadWholeHtml(pdf.Html(), {})),
      (Strings{"p The locks were all measured again in the spring of that "
               "year, and it was then that we could see how far each of the "
               "old gates had sunk.",
               "header Lock | Depth | Boats", "row upper one | 3.5 | 1,200",
               "row lower one | 4 | 900"}));
}

TEST(Pdf, ASentenceOfMostlyFiguresIsNoLabel) {
  Typesetter pdf;
  pdf.Block(50, 600, "Tolls were 1,200.50, 1,310.25, 1,420.75, 990.10,");
  pdf.NewPage();
  pdf.Block(50, 100, "1,530.20, 1,640.40, 1,750.60, 1,860.80, 880.30,");
  pdf.NewPage();
  pdf.Block(50, 100,
            "1,970.15 and 2,080.35 in those twelve years, and\n"
            "the trust has kept all of them for the gates.");
  EXPECT_EQ(pdf.Sentences(),
            Strings{"Tolls were 1,200.50, 1,310.25, 1,420.75, 990.10, "
                    "1,530.20, 1,640.40, 1,750.60, 1,860.80, 880.30, "
                    "1,970.15 and 2,080.35 in those twelve years, and "
                    "the trust has kept all of them for the gates."});
}

TEST(Pdf, ABulletGoesWithTheUnknownGlyphAfterIt) {
  Typesetter pdf;
  pdf.Block(50, 200, "* \aThe upper gate leaks.\nr\a The lower gate is shut.");
  EXPECT_EQ(pdf.Sentences(),
            (Strings{"The upper gate leaks.", "The lower gate is shut."}));
}

TEST(Pdf, TwoKnownWordsMayStillBeOne) {
  Typesetter pdf;
  pdf.Block(50, 200,
            "We are able to read over the head of the over-\nhead crane a "
            "notice that is hardly even read-\nable.");
  EXPECT_THAT(
      pdf.Sentences()[0],
      HasSubstr("overhead crane a notice that is hardly even readable."));
}

TEST(Pdf, RightToLeftLinesAreTurnedButNotTheirNumbers) {
  Typesetter pdf;
  pdf.Block(50, 200, ".םימי 120 דוע");
  EXPECT_EQ(pdf.Sentences(), Strings{"עוד 120 ימים."});
}

TEST(Pdf, AScanAndABrokenFontAreRefusedByTheirCause) {
  Typesetter pdf;
  pdf.Block(50, 770, "Scanned by the office");
  pdf.NewPage();
  pdf.Block(50, 770, "Scanned by the office");
  EXPECT_THAT([&] { pdf.Html(); }, ThrowsMessage<Failure>(HasSubstr("scan")));
  pdf.Block(50, 200, "\uE001\uE002\uE003 !\"#$ %&a");
  EXPECT_THAT([&] { pdf.Html(); }, ThrowsMessage<Failure>(HasSubstr("fonts")));
}

RC_GTEST_PROP(AnyColumns, AreReadInOrderAndLoseNothing, ()) {
  const auto within = [](size_t least, size_t end) {
    return *rc::gen::resize(100, rc::gen::inRange(least, end));
  };
  Strings sentences(within(5, 30));
  for (size_t i = 0; i < sentences.size(); ++i)
    sentences[i] = MadeUpSentence(static_cast<int>(i));
  const size_t columns = within(1, 4);
  const size_t rows = within(4, 12);
  const size_t width = 100 / columns;
  // Wrapped counts bytes, and the typesetter letters. So these take one byte.
  const std::string text = absl::StrReplaceAll(
      absl::StrJoin(sentences, " "), {{"€", "$"}, {"é", "e"}, {"ï", "i"}});
  const Strings lines = absl::StrSplit(Wrapped(text, width), '\n');
  Typesetter pdf;
  for (size_t page = 0; page < lines.size(); page += rows * columns) {
    // Poppler may give the last column first.
    for (size_t column = columns; column-- > 0;) {
      const size_t first = page + column * rows;
      if (first >= lines.size()) continue;
      pdf.Block(static_cast<double>(20 + column * (width + 5) * 5), 200,
                absl::StrJoin(
                    &lines[first],
                    lines.data() + std::min(first + rows, lines.size()), "\n"));
    }
    pdf.Block(290, 770, std::to_string(page + 1));
    pdf.NewPage();
  }
  RC_LOG() << pdf.Html();
  RC_ASSERT(absl::StrJoin(pdf.Sentences(), " ") == text);
}

}  // namespace
}  // namespace pith::client
