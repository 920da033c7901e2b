// Slides, RTF and notebooks, and the names of what is not read.
#include "client/files/office/office.h"

#include <zlib.h>

#include <map>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "client/failure.h"
#include "client/files/converter.h"
#include "client/files/kind.h"
#include "client/html.h"
#include "tests/engine/text/made_up.h"
#include "tests/engine/text/reading.h"

namespace pith::client {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Strings = std::vector<std::string>;
using Members = std::map<std::string, std::string>;

std::string Little(size_t number, int bytes) {
  std::string text;
  for (; bytes > 0; --bytes, number >>= 8) text += static_cast<char>(number);
  return text;
}

// Its members are stored, not packed.
std::string Zip(const Members& members) {
  std::string zip;
  std::string directory;
  for (const auto& [name, bytes] : members) {
    const std::string about =
        Little(20, 2) + Little(0, 8) +
        Little(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()),
                       bytes.size()),
               4) +
        Little(bytes.size(), 4) + Little(bytes.size(), 4) +
        Little(name.size(), 4);
    directory += fmt::format("PK\1\2{}{}{}{}{}", Little(20, 2), about,
                             Little(0, 10), Little(zip.size(), 4), name);
    zip += fmt::format("PK\3\4{}{}{}", about, name, bytes);
  }
  return zip + directory + "PK\5\6" + Little(0, 4) + Little(members.size(), 2) +
         Little(members.size(), 2) + Little(directory.size(), 4) +
         Little(zip.size(), 4) + Little(0, 2);
}

std::string Shape(std::string_view type, std::string_view runs) {
  return fmt::format(
      "<p:sp><p:nvSpPr><p:nvPr><p:ph "
      "type='{}'/></p:nvPr></p:nvSpPr><p:txBody><a:p>{}</a:p></p:txBody></"
      "p:sp>",
      type, runs);
}

std::string TextRun(std::string_view text) {
  return "<a:r><a:t>" + EscapeHtml(text) + "</a:t></a:r>";
}

struct Slide {
  std::string shapes;
  std::string notes;
};

// The slides' files are named in the opposite order.
std::string Deck(const std::vector<Slide>& slides) {
  Members members;
  std::string list;
  std::string targets;
  for (size_t i = 0; i < slides.size(); ++i) {
    const size_t name = slides.size() - i;
    list += fmt::format("<p:sldId id='9' r:id='r{}'/>", i);
    targets +=
        fmt::format("<Relationship Id='r{}' Target='slides/{}.xml'/>", i, name);
    members[fmt::format("ppt/slides/{}.xml", name)] =
        "<p:sld>" + slides[i].shapes + "</p:sld>";
    members[fmt::format("ppt/slides/_rels/{}.xml.rels", name)] = fmt::format(
        "<R><Relationship Type='a/notesSlide' Target='../notes/{}.xml'/></R>",
        name);
    members[fmt::format("ppt/notes/{}.xml", name)] =
        "<p:notes>" + slides[i].notes + "</p:notes>";
  }
  members["ppt/presentation.xml"] =
      "<p:presentation><p:sldIdLst>" + list + "</p:sldIdLst></p:presentation>";
  members["ppt/_rels/presentation.xml.rels"] = "<R>" + targets + "</R>";
  return Zip(members);
}

TEST(Slides, ATitleIsTheSectionAndASlideIsAPage) {
  const std::string html = SlidesAsHtml(Deck(
      {{},
       {Shape("body", TextRun("It holds 10") +
                          "<a:r><a:rPr baseline='30000'/><a:t>6</a:t></a:r>") +
        Shape("title", TextRun("The lock")) + Shape("sldNum", TextRun("2")) +
        Shape("body", "<a:fld type='slidenum'><a:t>2</a:t></a:fld>")}}));
  const Document document = DocumentOf(html, Format::kWholeHtml);
  ASSERT_EQ(document.sentences.size(), 1);
  const Passage passage = PassageOf(document, 0, Dateline::kKeep);
  EXPECT_EQ(passage.text, "It holds 10⁶");
  EXPECT_EQ(passage.section, "The lock");
  EXPECT_EQ(passage.page, 2);
}

TEST(Slides, StruckOutTextIsLeftOut) {
  const std::string runs =
      TextRun("The ") +
      "<a:r><a:rPr strike='sngStrike'/><a:t>old</a:t></a:r>"
      "<a:r><a:rPr strike='noStrike'/><a:t> new gate leaks.</a:t></a:r>";
  EXPECT_EQ(
      Lines(SlidesAsHtml(Deck({{Shape("body", runs)}})), Format::kWholeHtml),
      Strings{"The new gate leaks."});
}

TEST(Slides, DamageAndDeepNestingAreRefused) {
  EXPECT_THAT([] { SlidesAsHtml(Deck({{}}).substr(0, 99)); },
              ThrowsMessage<Failure>(HasSubstr("damaged")));
  EXPECT_THAT(
      [] { SlidesAsHtml(Deck({{Repeat("<g>", 200) + Repeat("</g>", 200)}})); },
      ThrowsMessage<Failure>(HasSubstr("limit of 100")));
}

RC_GTEST_PROP(AnyDeck, KeepsItsSlidesAndNotesInOrder, ()) {
  std::vector<Slide> slides(*rc::gen::inRange<size_t>(1, 6));
  Strings expected;
  for (Slide& slide : slides) {
    for (std::string* part : {&slide.shapes, &slide.notes}) {
      const std::string& sentence = expected.emplace_back(MadeUpSentence(1));
      const size_t space = sentence.find(' ');
      *part = Shape("body", TextRun(sentence.substr(0, space)) + TextRun(" ") +
                                TextRun(sentence.substr(space + 1)));
    }
  }
  RC_ASSERT(Lines(SlidesAsHtml(Deck(slides)), Format::kWholeHtml) == expected);
}

TEST(Rtf, AFontsCharsetOverridesTheCodePage) {
  EXPECT_THAT(
      RtfInUtf8(
          R"({\rtf1\ansicpg1250{\fonttbl{\f1\fcharset204 A;}}\'b9 {\f1\'c4\'e0} \uc2\u-10179??\u-8704\'3f\'3f5})"),
      ::testing::EndsWith("ą {\\f1 Да} \\uc2 😀5}"));
}

RC_GTEST_PROP(AnyRtf, KeepsItsCharactersHoweverTheyAreEscaped, ()) {
  const std::string sentence = MadeUpSentence(1);
  const std::string escaped = absl::StrReplaceAll(
      sentence, {{"€", *rc::gen::element("\\'80", "\\u8364?", "\\u8364\\'80",
                                         "\\u8364 ?")},
                 {"é", "\\'e9"},
                 {"ï", "\\u239i"}});
  RC_ASSERT(RtfInUtf8("{\\rtf1 " + escaped + "}") ==
            "{\\rtf1 " + sentence + "}");
}

RC_GTEST_PROP(AnyNotebook, KeepsItsProseAndNoCode, ()) {
  Strings expected(*rc::gen::inRange<size_t>(1, 6));
  std::string cells;
  for (std::string& sentence : expected) {
    sentence = MadeUpSentence(1);
    cells += fmt::format(
        R"({{"cell_type":"markdown","source":["{}","{}"]}},{{"cell_type":"code","source":"a = 1\n```\nIt is code."}},)",
        *rc::gen::element("", "- ", "# Title\\n"), sentence);
  }
  cells.pop_back();
  RC_ASSERT(Lines(NotebookAsMarkdown(R"({"cells":[)" + cells + "]}"),
                  Format::kMarkdown) == expected);
}

TEST(Rst, SphinxsDirectivesAndRolesLeaveOnlyTheirProse) {
  const std::string html = RstAsHtml(R"(.. toctree::

   gates

.. rubric:: The gates

Call :func:`~locks.open` on a |Gate| of |name|, as :ref:`the guide <g>` says.

.. versionadded:: 3.2
   It opens faster.

.. py:function:: open(gate)

   Opens the gate.

.. |name| replace:: Oslo
)");
  EXPECT_EQ(Lines(html, Format::kWholeHtml),
            (Strings{"Call open on a Gate of Oslo, as the guide says.",
                     "It opens faster.", "Opens the gate."}));
}

TEST(Rst, ALineMayEndWithACarriageReturnAlone) {
  EXPECT_EQ(Lines(RstAsHtml("Locks\r=====\r\rIt leaks.\r"), Format::kWholeHtml),
            Strings{"It leaks."});
}

TEST(Office, CaptionsAuthorAndDateAreNoSentences) {
  constexpr std::string_view kMarkdown =
      "---\ntitle: Locks\nauthor: Ann Lund\ndate: 2025-03-03\n---\n"
      "# State\n\nThe gate leaks.\n\n| Gate | Age |\n|--|--|\n| Upper | 60 "
      "|\n\n"
      ": The gates are listed here.\n\nIt opens in May.\n";
  for (const char* kind : {"docx", "epub"}) {
    const std::string file = Convert(
        {"pandoc", {"pandoc", "--to", kind, "--output", "-"}}, kMarkdown);
    EXPECT_EQ(Lines(PandocHtml(file, kind), Format::kWholeHtml),
              (Strings{"The gate leaks.", "It opens in May."}))
        << kind;
  }
}

TEST(Odt, ItsTitleIsNoSentenceHoweverShortTheText) {
  const std::string html =
      "<p>The old lock</p><p>It leaks at the upper gate.</p>";
  EXPECT_EQ(Lines(html, Format::kWholeHtml),
            Strings{"It leaks at the upper gate."});
  EXPECT_EQ(DocumentOf(html, Format::kWholeHtml).sources[0].title_text,
            "The old lock");
}

TEST(Kinds, WhatIsNotReadIsNamed) {
  using namespace std::string_literals;  // NOLINT(google-build-using-namespace)
  const std::map<std::string, std::string> verdicts = {
      {"\x89PNG\r\n", "image"},
      {"[Script Info]\nTitle: Locks\n", "turn them into .srt"},
      {"PAR1\x15\x04", "Parquet"},
      {"\xD0\xCF\x11\xE0W\0o\0r\0d\0D\0o\0c\0u\0m\0e\0n\0t\0"s,
       "save it as .docx"},
      {Zip({{"xl/workbook.xml", ""}}), "spreadsheet"},
      {Zip({{"a.txt", ""}}), "unpack"},
      {"\1\0\0\0\2\0\0\0"s, "binary data"},
      {R"({"body": "It leaks."})", "JSON, and no export"},
      {"{\"a\": 1}\n{\"a\": 2}", "--jsonl"},
      {"id,text\n1,\"It leaks, badly.\"\n2,It is old.\n", "CSV"}};
  for (const auto& verdict : verdicts) {
    const auto read = [&] {
      if (KindOf(verdict.first, "") == Kind::kText)
        RefuseData(verdict.first, "");
    };
    EXPECT_THAT(read, ThrowsMessage<Failure>(HasSubstr(verdict.second)));
  }
  for (const std::string_view prose :
       {"[1] It leaks [2]", "Ann, it leaks\nBo, shut it\nCy, go\n"}) {
    EXPECT_EQ(KindOf(prose, ""), Kind::kText);
    EXPECT_NO_THROW(RefuseData(prose, ""));
  }
}

}  // namespace
}  // namespace pith::client
