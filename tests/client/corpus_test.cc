#include <rapidcheck.h>

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "client/corpus/cases.h"
#include "client/failure.h"
#include "client/json/printer.h"
#include "tests/end_to_end/harness/harness.h"

namespace pith::client {
namespace {

using ::pith::testing::Workspace;
using ::testing::HasSubstr;

// The cases as JSON, one after another, or the failure.
std::string Read(const std::string& path, const CaseOptions& options = {}) {
  std::string json;
  try {
    ReadCases(path, options,
              [&](const v1::Case& item, const std::string& /*origin*/) {
                AppendJson(item, json, JsonForm::kTerse);
              });
  } catch (const Failure& failure) {
    return failure.what();
  }
  return json;
}

std::string ReadAs(std::string_view name, std::string_view bytes,
                   const CaseOptions& options = {}) {
  return Read(Workspace().Write(name, bytes), options);
}

constexpr std::string_view kTwoCases =
    R"({"id":"a","text":"Café, open.\nAll \"day\".","references":["Open."]})"
    R"({"id":"b","text":"Shut.","references":["No."]})";

constexpr std::string_view kClean =
    "id,text,summary\na,\"Café, open.\nAll \"\"day\"\".\",Open.\nb,Shut.,No.\n";

std::string Changed(
    std::initializer_list<std::pair<absl::string_view, absl::string_view>>
        changes) {
  return absl::StrReplaceAll(std::string(kClean), changes);
}

TEST(CorpusFiles, ATableAsPeopleSaveItReadsAsACleanOne) {
  const std::string clean(kClean);
  for (const std::string& table :
       {clean, "\uFEFF" + clean, Changed({{"\n", "\r\n"}}),
        Changed({{"\n", "\r"}}), Changed({{", ", ", "}, {",", ";"}}),
        "sep=|\n" + Changed({{", ", ", "}, {",", "|"}}),
        Changed({{", ", ", "}, {",", "\t"}}),
        Changed({{"id,text,summary", " ID ,\"Article\",Highlights"}}),
        "Report\nExported on Monday,,\n\n" + clean + ",,\n\n",
        Changed({{"\nb", "\n\nid,text,summary\nb"}}),
        Changed({{"No.\n", "No.,,"}})}) {
    EXPECT_EQ(ReadAs("a.csv", table), kTwoCases) << table;
  }
}

TEST(CorpusFiles, OtherEncodingsAndGzipGiveTheSameCases) {
  const Workspace work;
  work.Write("a.csv", kClean);
  work.Write("a.jsonl",
             absl::StrReplaceAll(std::string(kTwoCases), {{"}{", "}\n{"}}));
  work.Run({"bash", "-ec",
            "iconv -f utf-8 -t utf-16 a.csv >wide.csv; iconv -f utf-8 -t "
            "cp1252 a.csv >old.csv;"
            "gzip a.jsonl; head -c 40 a.jsonl.gz >cut.jsonl.gz"})
      .ok();
  EXPECT_EQ(Read(work.Path("wide.csv")), kTwoCases);
  EXPECT_EQ(Read(work.Path("a.jsonl.gz")), kTwoCases);
  EXPECT_EQ(Read(work.Path("old.csv"), {.encoding = "windows-1252"}),
            kTwoCases);
  EXPECT_THAT(Read(work.Path("old.csv")),
              HasSubstr("old.csv, line 2: not valid UTF-8"));
  EXPECT_THAT(Read(work.Path("cut.jsonl.gz")), HasSubstr("cut short"));
}

TEST(CorpusFiles, ACharacterOrLineEndAcrossTwoBlocksSurvives) {
  const Workspace work;
  std::string table = "text\r\n";
  std::string expected;
  for (int i = 0; i < 300'000; ++i) {
    table += "\"😀\r\né!\"\r\n";
    expected += R"({"text":"😀\né!"})";
  }
  work.Write("a.csv", table);
  work.Run({"bash", "-ec", "iconv -f utf-8 -t utf-16 a.csv >wide.csv"}).ok();
  EXPECT_TRUE(Read(work.Path("a.csv")) == expected);
  EXPECT_TRUE(Read(work.Path("wide.csv")) == expected);
}

TEST(CorpusFiles, ADamagedTableIsRefusedAtItsLine) {
  EXPECT_THAT(ReadAs("a.csv", "text,summary\nOne, two,Three\n"),
              HasSubstr("a.csv, line 2: the header has 2 cells"));
  EXPECT_THAT(ReadAs("a.csv", "text,summary\nA,B\nCut sho"),
              HasSubstr("line 3: the header has 2 cells"));
  EXPECT_THAT(ReadAs("a.csv", "text,summary\n\"A,B\nC,D\n"),
              HasSubstr("line 2: a quoted cell never ends"));
  EXPECT_THAT(ReadAs("a.csv", "text,summary\n\"A,B\n\"C\",D\n"),
              HasSubstr("line 2: a quotation mark"));
  EXPECT_THAT(ReadAs("a.csv", "id,text,summary\nTotal,,\n"),
              HasSubstr("line 2: the row has neither"));
  EXPECT_THAT(ReadAs("a.csv", "text,Text\nA,B\n"),
              HasSubstr("line 1: several columns"));
  EXPECT_THAT(ReadAs("a.csv", "text,references\nA,\"['B', 'C']\"\n"),
              HasSubstr("holds a list"));
  EXPECT_THAT(ReadAs("a.csv", "Ticket,Fix\nA,B\n"), HasSubstr("--text-column"));
  EXPECT_THAT(ReadAs("a.csv", kClean, {.summary_column = "Fix"}),
              HasSubstr("no column \"Fix\""));
}

TEST(CorpusFiles, TabsWithoutQuotingKeepTheirQuotationMarks) {
  EXPECT_EQ(ReadAs("a.tsv", "text\tsummary\n\"Go,\" she said.\tA 5\" disk.\n"),
            R"({"text":"\"Go,\" she said.","references":["A 5\" disk."]})");
  EXPECT_EQ(ReadAs("a.tsv", "text\n\"Go\n", {.no_quotes = true}),
            R"({"text":"\"Go"})");
}

TEST(CorpusFiles, ColumnsGoByUsualNamesOrByFlags) {
  const std::string expected = R"({"text":"A","references":["B"]})";
  const CaseOptions flags{.text_column = "Ticket Body",
                          .summary_column = "fix"};
  EXPECT_EQ(ReadAs("a.jsonl",
                   R"({"source": "CNN", "article": "A", "highlights": "B"})"),
            expected);
  EXPECT_EQ(ReadAs("a.csv", "source,document,summary\nCNN,A,B"), expected);
  EXPECT_EQ(ReadAs("a.jsonl",
                   R"({"text": "C", "Ticket Body": "A", "Fix": "B"})", flags),
            expected);
  EXPECT_EQ(ReadAs("a.csv", "text,ticket_body,Fix\nC,A,B", flags), expected);
  EXPECT_EQ(ReadAs("a.csv", "text,Summary 1,Summary 2,Summary 3\nA,B,,C"),
            R"({"text":"A","references":["B","C"]})");
}

TEST(CorpusFiles, TwoColumnsForOneFieldAreRefusedUntilOneIsNamed) {
  constexpr std::string_view kTickets = "Reference,Body,Summary\nINC-1,A,B\n";
  EXPECT_THAT(ReadAs("a.csv", kTickets),
              HasSubstr(R"(line 1: "Reference" and "Summary" could each hold )"
                        "the summary; name one with --summary-column"));
  EXPECT_EQ(ReadAs("a.csv", kTickets, {.summary_column = "summary"}),
            R"({"text":"A","references":["B"]})");
  EXPECT_THAT(ReadAs("a.csv", "text,abstract,references\nA,B,Lee 2009\n"),
              HasSubstr("--summary-column"));
  EXPECT_THAT(ReadAs("a.csv", "Document,Body\nD-7,A\n"),
              HasSubstr("--text-column"));
  EXPECT_THAT(
      ReadAs("a.jsonl", R"({"reference": "X1", "body": "A", "summary": "B"})"),
      HasSubstr(R"(line 1: "reference" and "summary" could each)"));
  EXPECT_EQ(ReadAs("a.jsonl", R"({"body": "C", "text": "A", "summary": "D", )"
                              R"("references": "B"})"),
            R"({"text":"A","references":["B"]})");
}

TEST(CorpusFiles, CodesAreNotTakenForSummaries) {
  EXPECT_THAT(ReadAs("a.csv", "Reference,Body\nINC-1,A\n"),
              HasSubstr(R"(line 2: the column "Reference" holds "INC-1")"));
  EXPECT_THAT(ReadAs("a.csv", "text,target\nA,0\n"), HasSubstr("a code"));
  EXPECT_THAT(ReadAs("a.csv", "text,target\nA,positive\n"),
              HasSubstr("a label"));
  EXPECT_THAT(ReadAs("a.csv", "Reference,Body\n,A\nINC 2,B\n"),
              HasSubstr(R"(line 3: the column "Reference" holds "INC 2")"));
  EXPECT_EQ(ReadAs("a.csv", "source,target\nA,Up 5%\n"),
            R"({"text":"A","references":["Up 5%"]})");
}

TEST(CorpusFiles, JoinedTablesAreEachReadByTheirOwnHeader) {
  for (const char* second :
       {"summary,text\nD.,C.\n", "\uFEFFtext,summary\r\nC.,D.\r\n",
        "Url,Highlights,Article\nx,D.,C.\n", "title,text,summary\n,C.,D.\n"}) {
    EXPECT_EQ(ReadAs("a.csv", std::string("text,summary\nA.,B.\n") + second),
              R"({"text":"A.","references":["B."]})"
              R"({"text":"C.","references":["D."]})")
        << second;
  }
  EXPECT_EQ(ReadAs("a.csv", "kind,part,text\narticle,summary,It rained.\n"),
            R"({"text":"It rained."})");
}

TEST(CorpusFiles, NoRowIsDroppedAndNoColumnLostForALaterHeader) {
  EXPECT_THAT(ReadAs("a.csv", "text\nA\ntitle,text\nT,B\n"),
              HasSubstr("lines 1 and 3 could each be the header"));
  EXPECT_THAT(ReadAs("a.csv", "Ticket,Body\n1,It rained.\nid,body\n2,B\n"),
              HasSubstr("lines 1 and 3 could each be the header"));
  EXPECT_THAT(ReadAs("a.csv", "Body,Summary\nA.,B.\nBody,Fix\nC.,D.\n"),
              HasSubstr(R"(line 3: this looks like another header, but has )"
                        R"(no column "Summary")"));
  EXPECT_EQ(ReadAs("a.csv", "Source,CRM\nDate,May\n\ntext,summary\nA,B\n"),
            R"({"text":"A","references":["B"]})");
}

TEST(CorpusFiles, ABadLineOfJsonIsNamed) {
  EXPECT_THAT(ReadAs("a.jsonl", "{\"text\": \"A\"}\n\n{\"text\": "),
              HasSubstr("a.jsonl, line 3: not a JSON object"));
  EXPECT_THAT(ReadAs("a.jsonl", R"({"words": "A"})"),
              HasSubstr("--text-column"));
  EXPECT_THAT(ReadAs("a.jsonl", R"({"text": ["A"]})"),
              HasSubstr(R"("text" must be a string)"));
}

TEST(CorpusFiles, AFolderPairsTextsWithTheirSummaries) {
  const Workspace work;
  for (const auto& [name, text] : std::map<std::string, std::string>{
           {"beside/law/1.txt", "A"},
           {"beside/law/1.summary.txt", "B"},
           {"beside/law/1_summary2.txt", "C"},
           {"beside/law/12.md", "D"},
           {"beside/law/12.summary", "\uFEFFE"},
           {"beside/.DS_Store", "F"},
           {"apart/News Articles/law/1.txt", "A"},
           {"apart/Summaries/law/1.1.txt", "B"},
           {"apart/Summaries/law/1.2.txt", "C"},
           {"apart/News Articles/law/12.md", "D"},
           {"apart/Summaries/law/12.txt", "E"}}) {
    work.Write(name, text);
  }
  const std::string expected =
      R"({"id":"law/1","text":"A","references":["B","C"]})"
      R"({"id":"law/12","text":"D","references":["E"],"format":"markdown"})";
  EXPECT_EQ(Read(work.Path("beside")), expected);
  EXPECT_EQ(Read(work.Path("apart/")), expected);
  work.Write("apart/Summaries/law/2.txt", "G");
  EXPECT_THAT(Read(work.Path("apart")),
              HasSubstr("2.txt is a summary of no text"));
}

RC_GTEST_PROP(CorpusFiles, AnyQuotedCellComesBack, ()) {
  const std::string text = "<" +
                           *rc::gen::container<std::string>(
                               rc::gen::elementOf(std::string("a ,;\t\n\"'"))) +
                           ">";
  const char separator = *rc::gen::elementOf(std::string(",;\t|"));
  std::string expected = R"({"text":)";
  AppendJsonString(text, expected);
  RC_ASSERT(ReadAs("a.csv",
                   fmt::format("text{0}summary\n\"{1}\"{0}B\n", separator,
                               absl::StrReplaceAll(text, {{"\"", "\"\""}}))) ==
            expected + R"(,"references":["B"]})");
}

}  // namespace
}  // namespace pith::client
