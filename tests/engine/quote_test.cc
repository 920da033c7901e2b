#include "engine/quote.h"

#include <gtest/gtest.h>

namespace pith {
namespace {

TEST(Quote, KeepsAMessageOnOneLineOfValidText) {
  EXPECT_EQ(Quote("café\n\xff"), R"("café\x0a\xff")");
}

TEST(Quote, CutsLongTextBetweenCharacters) {
  const std::string start(79, 'a');
  EXPECT_EQ(Quote(start + "ééé"), "\"" + start + "é...\"");
}

}  // namespace
}  // namespace pith
