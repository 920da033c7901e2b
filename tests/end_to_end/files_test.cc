// Documents as people have them, through pith summarize and pith split.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

class Files : public ::testing::Test {
 protected:
  Files() { work_.Write("plain.txt", text_); }

  std::string SummaryOf(const std::string& name) const {
    return work_.Pith({"summarize", name}).ok();
  }
  void Shell(const std::string& commands) const {
    work_.Run({"bash", "-ec", commands}).ok();
  }
  std::string AsHtml() const {
    return "<!doctype html><nav><a href=/>Home</a></nav><article><p>" +
           absl::StrReplaceAll(text_,
                               {{"\n\n", "</p>\n<p>"}, {"€", "&euro;"}}) +
           "</p></article>";
  }

  const Workspace work_;
  const std::string text_ = ReadFile(SourcePath("samples/ferry.txt"));
};

TEST_F(Files, OneArticleSavedManyWaysGivesOneSummary) {
  work_.Write("crlf.txt", absl::StrReplaceAll(text_, {{"\n", "\r\n"}}));
  work_.Write("marked.txt", "\uFEFF" + text_);
  work_.Write("page.HTM", AsHtml());
  work_.Write("notes.Md",
              absl::StrReplaceAll(
                  text_, {{"electric ferry", "**electric** [ferry](f.html)"}}));
  Shell(
      "fold -s -w 72 plain.txt >wrapped.txt; gzip -k page.HTM; iconv -f utf-8 "
      "-t utf-16 crlf.txt >little.txt;"
      "iconv -f utf-8 -t utf-16be marked.txt >big.txt");
  const std::string expected = SummaryOf("plain.txt");
  for (const char* name :
       {"crlf.txt", "marked.txt", "wrapped.txt", "little.txt", "big.txt",
        "page.HTM", "page.HTM.gz", "notes.Md"}) {
    EXPECT_EQ(SummaryOf(name), expected) << name;
  }
}

TEST_F(Files, GzipIsUnpackedFromAPipeAndWhenJoined) {
  const auto piped = [&](const std::string& source) {
    return work_.Run({"bash", "-c", source + " | pith split -"});
  };
  // It unpacks to whole blocks, where zlib's last output is easily lost.
  work_.Write(
      "long.txt",
      text_ + std::string((1 << 20) - text_.size() - 5, '\n') + "Fine.");
  for (const std::string name : {"plain.txt", "long.txt"}) {
    const std::string expected = piped("cat " + name).ok();
    EXPECT_EQ(piped("gzip <" + name).ok(), expected);
    EXPECT_EQ(piped("gzip <" + name + " | dd bs=1 status=none").ok(), expected);
    EXPECT_EQ(
        piped(fmt::format("(head -c 99 {0} | gzip; tail -c +100 {0} | gzip)",
                          name))
            .ok(),
        expected);
  }
  EXPECT_EQ(piped("(gzip <plain.txt; head -c 512 /dev/zero)").ok(),
            piped("cat plain.txt").ok());
  EXPECT_REFUSED(piped("(gzip <plain.txt; cat plain.txt)"), 1, "damaged");
  EXPECT_REFUSED(piped("gzip <plain.txt | head -c -1"), 1, "cut short");
}

TEST_F(Files, OffsetsSliceTheFileWithItsByteOrderMark) {
  const std::string bytes =
      "\uFEFF" + absl::StrReplaceAll(text_, {{"\n", "\r\n"}});
  const Json sentences =
      work_.Pith({"split", "--json", work_.Write("a.txt", bytes)})
          .json()["sentences"];
  EXPECT_EQ(sentences.size(), 12);
  for (const Json& sentence : sentences.items()) {
    const int begin = sentence["begin"].integer();
    EXPECT_EQ(bytes.substr(begin, sentence["end"].integer() - begin),
              sentence["text"].string());
  }
}

TEST_F(Files, TheFormatFlagOverridesTheExtension) {
  work_.Write("a.html", "<p>It is <b>late</b>.</p>");
  EXPECT_EQ(work_.Pith({"summarize", "a.html", "--format", "text"}).ok(),
            "<p>It is <b>late</b>.</p>\n");
  EXPECT_EQ(work_
                .Pith({"summarize", "--format", "html"},
                      {.input = work_.Read("a.html")})
                .ok(),
            "It is late.\n");
}

TEST_F(Files, AnotherEncodingIsNeverGarbled) {
  Shell(
      "iconv -f utf-8 -t cp1252 plain.txt >old.txt; iconv -f utf-8 -t utf-16le "
      "plain.txt >bare.txt;"
      "iconv -f utf-8 -t utf-16 plain.txt | head -c 101 >odd.txt");
  for (const char* name : {"old.txt", "bare.txt", "odd.txt"}) {
    EXPECT_REFUSED(work_.Pith({"summarize", name}), 1, "--encoding");
  }
  EXPECT_EQ(
      work_.Pith({"summarize", "old.txt", "--encoding", "windows-1252"}).ok(),
      SummaryOf("plain.txt"));
  EXPECT_EQ(
      work_.Pith({"summarize", "bare.txt", "--encoding", "utf-16le"}).ok(),
      SummaryOf("plain.txt"));
}

TEST_F(Files, ABinaryFileIsRefusedInAnyEncoding) {
  Shell("head -c 5000 /bin/bash >program.txt");
  EXPECT_REFUSED(work_.Pith({"summarize", "program.txt"}), 1, "binary");
  EXPECT_REFUSED(
      work_.Pith({"summarize", "program.txt", "--encoding", "latin1"}), 1,
      "binary");
}

TEST_F(Files, WordAndOpenDocumentGoThroughPandoc) {
  work_.Write("page.html", AsHtml().substr(AsHtml().find("<p>")));
  Shell(
      "pandoc page.html -o a.docx; pandoc page.html -o a.odt; mv a.docx "
      "'./-$(touch x);.DOCX'");
  EXPECT_EQ(SummaryOf("a.odt"), SummaryOf("plain.txt"));
  EXPECT_EQ(SummaryOf("./-$(touch x);.DOCX"), SummaryOf("plain.txt"));
  EXPECT_REFUSED(work_.Pith({"summarize", work_.Write("b.docx", "PK")}), 1,
                 "pandoc could not read");
}

// Readers rebuild the table of objects that this leaves out.
std::string Pdf(const std::string& content) {
  return "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
         "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
         "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 "
         "R/Resources"
         "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/"
         "Helvetica>>>>>>>>endobj\n"
         "4 0 obj<</Length " +
         std::to_string(content.size()) + ">>stream\n" + content +
         "\nendstream endobj\ntrailer<</Root 1 0 R>>\n";
}

TEST_F(Files, PdfGoesThroughPdftotext) {
  const std::string pdf =
      Pdf("BT /F 12 Tf 50 700 Td (The bridge opens on Monday.) Tj ET");
  EXPECT_EQ(SummaryOf(work_.Write("a.PDF", pdf)),
            "The bridge opens on Monday.\n");
  EXPECT_EQ(work_.Pith({"summarize"}, {.input = pdf}).ok(),
            "The bridge opens on Monday.\n");
  EXPECT_REFUSED(work_.Pith({"summarize", work_.Write("scan.pdf", Pdf(""))}), 1,
                 "OCR");
}

TEST_F(Files, AMissingConverterIsNamedWithItsPackage) {
  const auto without_path = [&](const char* name) {
    return work_.Run(
        {"bash", "-c",
         R"sh(PATH=/nowhere "$(command -v pith)" summarize "$0")sh",
         work_.Write(name, "x")});
  };
  EXPECT_REFUSED(without_path("a.pdf"), 1, "package poppler-utils");
  EXPECT_REFUSED(without_path("a.odt"), 1, "package pandoc");
}

}  // namespace
}  // namespace pith::testing
