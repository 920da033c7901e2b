#include "engine/train/gradient.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <gtest/gtest.h>

#include "engine/methods/neural/pass.h"
#include "engine/query/evidence.h"
#include "engine/train/random.h"

namespace pith {
namespace {

std::vector<float> Numbers(Random& random, size_t count, double deviation) {
  std::vector<float> values(count);
  for (float& value : values) value = random.Spread(deviation);
  return values;
}

TEST(Run, EqualsThePlainLoopsForAnyNumberOfRows) {
  constexpr size_t kFeatures = 5, kInputs = 9, kUnits = 32;
  Random random(2);
  const Net net{.mean = Numbers(random, kFeatures, 1),
                .scale = Numbers(random, kFeatures, 3),
                .hidden_weights = Numbers(random, kInputs * kUnits, 1),
                .hidden_bias = Numbers(random, kUnits, 1),
                .output_weights = Numbers(random, kUnits, 1),
                .output_bias = 0.5};
  for (size_t rows = 0; rows < 3 * InputBlock::kRows; ++rows) {
    std::vector inputs = Numbers(random, rows * kInputs, 1);
    const Activations result =
        pith::Run(net, rows, false, [&](size_t row, float* to) {
          std::copy_n(&inputs[row * kInputs], kInputs, to);
        });
    for (size_t row = 0; row < rows; ++row) {
      float* own = &inputs[row * kInputs];
      for (size_t n = 0; n < kFeatures; ++n) {
        own[n] = std::clamp((own[n] - net.mean[n]) * net.scale[n], -4.f, 4.f);
      }
      double logit = net.output_bias;
      for (size_t unit = 0; unit < kUnits; ++unit) {
        double sum = net.hidden_bias[unit];
        for (size_t n = 0; n < kInputs; ++n) {
          sum += own[n] * net.hidden_weights[n * kUnits + unit];
        }
        logit += std::max(sum, 0.0) * net.output_weights[unit];
      }
      EXPECT_NEAR(result.logits[row], logit, 1e-3);
    }
  }
}

TEST(Run, HasRoomForTheInputsOfEveryNet) {
  for (const NetLayout& layout :
       {LayoutOf(kSentenceNet), LayoutOf(kContextNet), LayoutOf(kTermNet),
        LayoutOf(kBigramNet), AnswerLayout(), ReviewLayout(),
        RequestLayout()}) {
    EXPECT_LE(layout.inputs(), InputBlock::kMostInputs) << layout.name;
  }
}

TEST(MultiplyAdd, EqualsThePlainLoopsInAnyLayout) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const size_t rows = random.Below(20), inner = random.Below(20);
    const size_t columns = kColumnBlock * (1 + random.Below(3));
    const std::vector left = Numbers(random, rows * inner, 1);
    const std::vector right = Numbers(random, inner * columns, 1);
    const MatrixView view = trial % 2
                                ? MatrixView{left.data(), rows, inner, inner, 1}
                                : MatrixView{left.data(), rows, inner, 1, rows};
    std::vector sum = Numbers(random, rows * columns, 1), expected = sum;
    MultiplyAdd(view, right.data(), columns, sum.data());
    for (size_t n = 0; n < sum.size(); ++n) {
      for (size_t k = 0; k < inner; ++k) {
        expected[n] +=
            left[n / columns * view.row_step + k * view.column_step] *
            right[k * columns + n % columns];
      }
      ASSERT_NEAR(sum[n], expected[n], 1e-4);
    }
  }
}

TEST(Gradient, EqualsFiniteDifferencesInTheWeightsAndTheLinks) {
  constexpr size_t kFeatures = 5, kLinks = 16, kInputs = kFeatures + kLinks;
  constexpr size_t kUnits = 16, kRows = 37;  // Over one block.
  Random random(1);
  const auto net_of = [&](double deviation) {
    return Net{.mean = std::vector<float>(kFeatures),
               .scale = std::vector<float>(kFeatures, 1),
               .hidden_weights = Numbers(random, kInputs * kUnits, deviation),
               .hidden_bias = Numbers(random, kUnits, deviation),
               .output_weights = Numbers(random, kUnits, deviation)};
  };
  Net net = net_of(0.5), gradient = net_of(0);
  std::vector rows = Numbers(random, kRows * kInputs, 1);
  const auto run = [&] {
    return pith::Run(net, kRows, /*keep_inputs=*/true,
                     [&](size_t i, float* row) {
                       std::copy_n(&rows[i * kInputs], kInputs, row);
                     });
  };
  const std::vector slopes = Numbers(random, kRows, 1);
  const std::vector unit_slopes = Numbers(random, kRows * kUnits, 1);
  Matrix hidden_slopes(kRows, kUnits);
  std::ranges::copy(unit_slopes, hidden_slopes[0]);
  const Matrix link_slopes =
      AddGradient(net, run(), slopes, std::move(hidden_slopes),
                  /*for_links=*/true, gradient);

  const auto loss_with = [&](float& weight, float change) {
    const float old = std::exchange(weight, weight + change);
    const Activations result = run();
    weight = old;
    return std::inner_product(slopes.begin(), slopes.end(),
                              result.logits.begin(), 0.0) +
           std::inner_product(unit_slopes.begin(), unit_slopes.end(),
                              result.hidden[0], 0.0);
  };
  // A step across a ReLU's corner spoils the difference on one side only.
  const auto expect_slope = [&](float& weight, float slope) {
    constexpr float kStep = 5e-4;
    const double up = (loss_with(weight, kStep) - loss_with(weight, 0)) / kStep;
    const double down =
        (loss_with(weight, 0) - loss_with(weight, -kStep)) / kStep;
    EXPECT_LT(std::min(std::abs(up - slope), std::abs(down - slope)), 0.03)
        << slope;
  };
  for (const auto part :
       {&Net::hidden_weights, &Net::hidden_bias, &Net::output_weights}) {
    for (size_t n = 0; n < (net.*part).size(); ++n) {
      expect_slope((net.*part)[n], (gradient.*part)[n]);
    }
  }
  expect_slope(net.output_bias, gradient.output_bias);
  for (size_t n = 0; n < kLinks; ++n) {
    expect_slope(rows[3 * kInputs + kFeatures + n], link_slopes[3][n]);
  }
}

}  // namespace
}  // namespace pith
