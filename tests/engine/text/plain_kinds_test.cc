// The parts of plain text that are not prose.

#include <gtest/gtest.h>

#include "engine/text/formats/prose.h"
#include "tests/engine/text/reading.h"

namespace pith {
namespace {

TEST(PlainText, HasPagesLevelsCaptionsAndReferences) {
  const Document document = DocumentOf(
      "1 Locks\n\nThey are old.\n\f1.1 Gates\n\nFigure 2 shows one.\n\nFigure "
      "2: A gate that leaks.\n\f2 Boats\n\nThey wait.\n\n"
      "References\n\nLund, A. Old locks. Oslo, 1999.\n\n[2] Ek, B. Gates.");
  ASSERT_EQ(document.sentences.size(), 3);
  const Passage passage = PassageOf(document, 1, Dateline::kKeep);
  EXPECT_EQ(passage.section, "1.1 Gates");
  EXPECT_EQ(passage.page, 2);
  EXPECT_EQ(document.sections[2].parent, 1);
  EXPECT_EQ(document.sections[3].parent, 0);
  EXPECT_EQ(PassageOf(DocumentOf("It leaks."), 0, Dateline::kKeep).page, 0);
}

TEST(PlainText, ANumberThatWrapsAfterACommaIsNoSection) {
  EXPECT_EQ(Lines("The keeper of the lock sent us all the records that he had "
                  "of\nthe boats that passed since the gates were mended last "
                  "spring,\n3.5 GB in all.")
                .size(),
            1);
}

TEST(PlainText, ALineThatWrapsBeforeANameIsNoHeading) {
  const auto lines = [](const std::string& wrapped) {
    return Lines("The lock is old. It leaks at both of its gates.\n\n" +
                 wrapped + "\n\nThat is all.");
  };
  EXPECT_EQ(lines("We sent the whole of the report on the gates to the\nTrust "
                  "in Oslo today")[2],
            "We sent the whole of the report on the gates to the Trust in Oslo "
            "today");
  EXPECT_EQ(
      lines("These are the depths that the keeper measured in\nOslo last May:")
          [2],
      "These are the depths that the keeper measured in Oslo last May:");
}

TEST(PlainText, VerseKeepsAllItsLines) {
  EXPECT_EQ(
      Lines("The keeper sang this song to us while the lock filled.\n\n"
            "  The water climbs the gate\n   As slowly as the day,\n"
            "  And all the boats that wait\n   Will soon be on their way."),
      (std::vector<std::string>{
          "The keeper sang this song to us while the lock filled.",
          "The water climbs the gate As slowly as the day, And all the "
          "boats that wait Will soon be on their way."}));
}

TEST(PlainText, ALongSentenceWithoutItsStopIsNoHeading) {
  EXPECT_EQ(Lines("The lock is old. It leaks at both of its gates.\n\n"
                  "An early keeper of the lock, Ann Lund, remembers the winter "
                  "floods\n\n"
                  "The water stood a metre above the gates.")
                .size(),
            4);
}

TEST(Tables, AParagraphInACellIsProse) {
  EXPECT_EQ(Lines("The lock was shut.\n\n| | |\n|---|---|\n| Date | 3 March. "
                  "|\n| Cause | "
                  "The upper gate lost a hinge in the storm of that night. It "
                  "then hung from the "
                  "other one until the keeper could bring a crane up the canal "
                  "from the old harbour of Skarn. |\n",
                  Format::kMarkdown),
            (std::vector<std::string>{
                "The lock was shut.",
                "The upper gate lost a hinge in the storm of that night.",
                "It then hung from the other one until the keeper could bring "
                "a crane up the canal from the old harbour of Skarn."}));
}

TEST(PlainText, ProseWithYearsIsNoListOfReferences) {
  EXPECT_EQ(Lines("Das Land ist alt.\n\nLiteratur\n\nDer erste Roman des "
                  "Landes erschien erst 1952 in der Hauptstadt.")
                .size(),
            2);
}

TEST(PlainText, HasTablesAndCodeAsMarkdownWritesThem) {
  const Prose prose =
      ReadPlain(
          "Fares rose.\n| Who | Fare |\n|---|--:|\n| Adult | 5 |\n\nA | "
          "B\n--|--\n1 | 2.\n```sh\nif a\n  b | c\n```\nIt is a | b.",
          {})
          .value();
  std::vector<std::pair<BlockKind, std::string_view>> blocks;
  for (const Block& block : prose.blocks()) {
    if (block.kind != BlockKind::kOther)
      blocks.emplace_back(block.kind, prose.TextOf(block));
  }
  using enum BlockKind;
  EXPECT_EQ(blocks, (decltype(blocks){{kParagraph, "Fares rose."},
                                      {kTableHeader, "Who | Fare"},
                                      {kTableRow, "Adult | 5"},
                                      {kTableHeader, "A | B"},
                                      {kTableRow, "1 | 2."},
                                      {kCode, "if a\n  b | c"},
                                      {kParagraph, "It is a | b."}}));
}

}  // namespace
}  // namespace pith
