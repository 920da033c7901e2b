#include "engine/train/extract.h"

#include <rapidcheck.h>

#include <gmock/gmock.h>

#include "engine/text/analyze.h"

namespace pith {
namespace {

TEST(LabelByExtract, IgnoresAnyDifferenceInWhiteSpace) {
  const std::vector<std::string> spaces = {" ", "  ", "\t", "\r\n", "\u00a0"};
  const auto respaced = [&](std::string_view text, size_t kinds) {
    std::string out;
    for (const char c : text) {
      out += c == ' ' ? spaces[*rc::gen::inRange<size_t>(0, kinds)]
                      : std::string(1, c);
    }
    return out;
  };
  EXPECT_TRUE(rc::check([&] {
    const std::string text = respaced(
        "Rain fell on the hills. The river rose fast. Two bridges were shut.",
        3);
    const Document document = Analyze({.texts = {{.text = text}}}).value();
    const std::vector<std::string> extract = {
        respaced(" Two bridges were shut . ", spaces.size()),
        respaced("Rain fell on the hills.", spaces.size())};
    RC_ASSERT(LabelByExtract(document, extract).value() ==
              (std::vector<uint32_t>{0, 2}));
  }));
}

TEST(LabelByExtract, PassageGivenTwiceStandsForTwoPlaces) {
  const Document document =
      Analyze({.texts = {{.text = "Thank  you. It works. Thank\tyou."}}})
          .value();
  const std::vector<std::string> extract(2, "Thank you.");
  EXPECT_THAT(LabelByExtract(document, extract).value(),
              ::testing::ElementsAre(0, 2));
}

}  // namespace
}  // namespace pith
