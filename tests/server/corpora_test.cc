// What only a caller of the API, or of the server's parts, can get wrong about
// corpora.

#include <rapidcheck.h>

#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "pith/v1/corpora.grpc.pb.h"
#include "server/services/corpora/cases.h"
#include "server/services/corpora/shuffle.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/harness.h"

namespace pith {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Stub = v1::CorpusService::Stub;

class CorpusCalls : public ::testing::Test {
 protected:
  // Each part is an ImportCorpusRequest in text format.
  grpc::Status Import(const std::vector<std::string>& parts) {
    grpc::ClientContext context;
    const auto stream = stub_.ImportCorpus(&context, &imported_);
    for (const std::string& part : parts) {
      v1::ImportCorpusRequest request;
      EXPECT_TRUE(request.ParseFromString(
          testing::Encode<v1::ImportCorpusRequest>(part)));
      stream->Write(request);
    }
    stream->WritesDone();
    return stream->Finish();
  }

  // What `names` makes of each page of two.
  template <class Request, class Page>
  std::vector<std::string> Pages(
      grpc::Status (Stub::*list)(grpc::ClientContext*, const Request&, Page*),
      Request request, auto names) {
    request.set_page_size(2);
    std::vector<std::string> pages;
    do {
      grpc::ClientContext context;
      Page page;
      EXPECT_TRUE((stub_.*list)(&context, request, &page).ok());
      pages.push_back(names(page));
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return pages;
  }

  testing::Workspace work_;
  testing::Daemon daemon_{work_, {"--db=pith.db", "--max-corpus-cases=3"}};
  Stub stub_{testing::Connect(daemon_.address())};
  v1::ImportCorpusResponse imported_;
};

constexpr char kHeader[] = "header { name: 'news' }";
constexpr char kThree[] = R"(batch {
  cases { text: 'A.' references: ['one', ' '] }
  cases { text: 'B.' references: 'one two three four five six seven' }
  cases { text: 'C.' extract: ['one two', 'three'] } })";

TEST_F(CorpusCalls, ImportThatIsNotCommittedWholeStoresNothing) {
  const auto refusal = [&](const std::vector<std::string>& parts) {
    const grpc::Status status = Import(parts);
    EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT);
    return status.error_message();
  };
  EXPECT_THAT(refusal({kHeader, kThree}), HasSubstr("before its commit"));
  EXPECT_THAT(refusal({kHeader, kThree, "commit { cases: 4 }"}),
              HasSubstr("but 3 arrived"));
  EXPECT_THAT(refusal({kHeader, "commit {}"}), HasSubstr("empty"));
  EXPECT_THAT(refusal({kThree}), HasSubstr("one header"));
  EXPECT_THAT(refusal({kHeader, kThree, kThree}),
              HasSubstr("case 4: the corpus is past the limit of 3 cases"));
  EXPECT_THAT(
      refusal(
          {kHeader,
           "batch { cases { text: 'A.' documents {} } origins: 'a.csv:9' }"}),
      HasSubstr("a.csv:9: both text and documents"));

  ASSERT_TRUE(Import({kHeader, kThree, "commit { cases: 3 }"}).ok());
  EXPECT_EQ(imported_.corpus().words(), 3);
  EXPECT_EQ(Import({kHeader}).error_code(), grpc::ALREADY_EXISTS);
}

TEST_F(CorpusCalls, PagesGiveEachCaseOnce) {
  ASSERT_TRUE(Import({kHeader, kThree, "commit { cases: 3 }"}).ok());
  v1::ListCasesRequest request;
  request.set_corpus("news");
  const auto pages = Pages(&Stub::ListCases, request, [](const auto& page) {
    std::string ids;
    for (const v1::Case& item : page.cases()) ids += item.id();
    return ids;
  });
  EXPECT_THAT(pages, ElementsAre("12", "3"));
}

TEST_F(CorpusCalls, PagesGiveEachCorpusOnceAndTheLastHasNoToken) {
  for (const std::string name : {"a", "b", "c", "d"}) {
    ASSERT_TRUE(Import({"header { name: '" + name + "' }", kThree,
                        "commit { cases: 3 }"})
                    .ok());
  }
  const auto pages = Pages(&Stub::ListCorpora, {}, [](const auto& page) {
    std::string names;
    for (const v1::Corpus& item : page.corpora()) names += item.name();
    return names;
  });
  EXPECT_THAT(pages, ElementsAre("ab", "cd"));
}

TEST(Shuffle, QuantileLeavesNeitherSideEmptyAndMeetsTheShare) {
  EXPECT_TRUE(rc::check([](const std::vector<uint8_t>& texts) {
    const double share = *rc::gen::inRange(1, 100) / 100.0;
    std::vector<uint64_t> keys;
    keys.reserve(texts.size());
    for (const uint8_t text : texts) keys.push_back(ShuffleKey(text, 0));
    const size_t distinct = std::set(texts.begin(), texts.end()).size();
    const std::optional<uint64_t> threshold = Quantile(keys, share);
    RC_ASSERT(threshold.has_value() == (distinct > 1));
    if (!threshold) return;
    const size_t below =
        std::ranges::count_if(keys, [&](uint64_t x) { return x < *threshold; });
    RC_ASSERT(below > 0U && below < texts.size());
    RC_ASSERT(std::abs(below - share * texts.size()) <=
              1 + texts.size() - distinct);
  }));
}

TEST(Fingerprint, NeverChangesAndIgnoresWhiteSpace) {
  v1::Case item;
  item.set_text(" a b\r\nc");
  EXPECT_EQ(Fingerprint(item), 0xeacf018fbf1678ba);  // SHA-256("abc")
}

}  // namespace
}  // namespace pith
