#include "engine/rouge/statistics.h"

#include <cmath>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace pith::rouge {
namespace {

TEST(RougeStatistics, RoundingEqualsPrintfAlsoAtTies) {
  for (int halves = 0; halves <= 200'000; halves += 5) {
    const double value = halves / 200'000.0;
    ASSERT_EQ(RoundAsPerl(value), std::stod(fmt::format("{:.5f}", value)));
  }
}

// The expected values here and below are SciPy 1.17's.
TEST(RougeStatistics, PairedTestAgreesWithScipy) {
  const double baseline[] = {.31, .28, .45, .12, .39, .22, .51, .33, .27, .40};
  const double challenger[] = {.35, .27, .52, .19, .38,
                               .30, .49, .41, .27, .47};
  PairedTest test;
  for (int i = 0; i < 10; ++i) test.Add(baseline[i], challenger[i]);
  const Difference result = test.Result();
  EXPECT_NEAR(result.t, 2.7741332187825405, 1e-12);
  EXPECT_NEAR(result.p, 0.02160700234612683, 1e-12);
  EXPECT_NEAR(result.p_greater, 0.010803501173063414, 1e-12);
  EXPECT_NEAR(result.gain.low, 0.00682848031347745, 1e-12);
  EXPECT_NEAR(result.gain.high, 0.06717151968652253, 1e-12);
}

TEST(RougeStatistics, BootstrapAgreesWithScipy) {
  std::vector<double> values(200);
  for (int i = 0; i < 200; ++i) values[i] = std::pow(i * 37 % 101 / 100.0, 2);
  const Estimate result = BootstrapMeans({values, 1}, [] { return false; })[0];
  EXPECT_NEAR(result.mean, 0.3359375, 1e-12);
  // SciPy drew 200,000 resamples. With 1000, an end's standard error is 0.0018.
  EXPECT_NEAR(result.low, 0.29454, 0.004);
  EXPECT_NEAR(result.high, 0.37801, 0.004);
}

TEST(RougeStatistics, ConstantDifferencesGiveNoNan) {
  PairedTest same;
  PairedTest ahead;
  for (const double score : {0.25, 0.5}) {
    same.Add(score, score);
    ahead.Add(score, score + 0.25);
  }
  EXPECT_EQ(same.Result().p, 1);
  EXPECT_EQ(ahead.Result().p, 0);
  EXPECT_EQ(ahead.Result().gain.low, 0.25);
}

}  // namespace
}  // namespace pith::rouge
