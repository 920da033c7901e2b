// Web pages as files: their encodings, and how a summary of one is explained.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Outcome SummaryOf(const std::string& page, const Arguments& flags = {}) {
  const Workspace work;
  return work.Pith(Arguments{"summarize", work.Write("a.html", page)} + flags);
}

TEST(Pages, AreReadInTheEncodingThatTheyDeclare) {
  EXPECT_EQ(SummaryOf("<meta charset=latin1><p>Caf\xE9: \x80 5.").ok(),
            "Café: € 5.\n");
  EXPECT_EQ(SummaryOf("<meta charset=euc-kr><p>\x8C\x63.").ok(), "똠.\n");
  EXPECT_EQ(SummaryOf("<meta charset=iso-2022-jp><p>\x1B$B$\"\x1B(B.").ok(),
            "あ.\n");
  EXPECT_EQ(SummaryOf("<meta charset=utf-8><p>Été \xE2\x80.").ok(),
            "Été \uFFFD.\n");
}

TEST(Pages, MayHaveBeenSavedInAnotherEncodingSince) {
  EXPECT_EQ(SummaryOf("<meta charset=latin1><p>Café.").ok(), "Café.\n");
  EXPECT_EQ(SummaryOf("<meta charset=utf-8><p>Caf\xE9.",
                      {"--encoding", "windows-1252"})
                .ok(),
            "Café.\n");
  EXPECT_REFUSED(SummaryOf("<meta charset=utf-8><p>Caf\xE9."), 1, "--encoding");
  EXPECT_REFUSED(SummaryOf("<p>Caf\xE9."), 1, "--encoding");
}

TEST(Pages, AreExplainedByTheirProseAndHeadings) {
  const std::string page =
      SummaryOf(
          "<script>track()</script><h1>Locks</h1><p>They lift <b>boats</b>. "
          "They leak.<h2>Gates</h2><p>They are oak.",
          {"--html"})
          .ok();
  EXPECT_THAT(page, HasSubstr("<h3>Gates</h3>"));
  EXPECT_THAT(page, HasSubstr("They lift boats.</mark> <mark"));
  EXPECT_THAT(page, Not(HasSubstr("track")));
}

}  // namespace
}  // namespace pith::testing
