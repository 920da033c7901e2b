#include "engine/rouge/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>

#include <boost/math/distributions/students_t.hpp>

namespace pith::rouge {
namespace {

constexpr size_t kResamples = 1000;
constexpr size_t kTail = 25;  // The resamples beyond each end of an interval.

// The mean of each column over the rows drawn.
std::vector<double> MeanOfRows(const Sample& sample,
                               std::span<const uint32_t> rows) {
  std::vector<double> sums(sample.columns);
  for (const uint32_t row : rows) {
    const double* values = &sample.values[row * sample.columns];
#pragma omp simd
    for (size_t column = 0; column < sample.columns; ++column) {
      sums[column] += values[column];
    }
  }
  for (double& sum : sums) sum /= rows.size();
  return sums;
}

// For each column, the mean and the middle 95% of its resampled means.
// `draw(resample, rows)` fills in the rows of one resample.
template <typename Draw>
std::vector<Estimate> Resample(const Sample& sample, const Stopped& stopped,
                               Draw draw) {
  std::vector<std::array<double, kResamples>> means(sample.columns);
  std::vector<uint32_t> rows(sample.rows());
  for (size_t resample = 0; resample < kResamples && !stopped(); ++resample) {
    draw(resample, rows);
    const std::vector<double> mean = MeanOfRows(sample, rows);
    for (size_t column = 0; column < sample.columns; ++column) {
      means[column][resample] = mean[column];
    }
  }
  std::vector<Estimate> estimates;
  estimates.reserve(sample.columns);
  for (auto& column : means) {
    std::ranges::sort(column);
    estimates.push_back(
        {.mean =
             std::accumulate(column.begin(), column.end(), 0.0) / kResamples,
         .low = column[kTail],
         .high = column[kResamples - 1 - kTail]});
  }
  return estimates;
}

std::vector<uint32_t> AllRows(const Sample& sample) {
  std::vector<uint32_t> rows(sample.rows());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

}  // namespace

std::vector<Estimate> BootstrapMeans(const Sample& sample,
                                     const Stopped& stopped) {
  // Unlike the standard distributions, this draws alike in every library.
  std::mt19937_64 random;
  const auto draw = [&](size_t, std::span<uint32_t> rows) {
    for (uint32_t& row : rows) row = (random() >> 32) * rows.size() >> 32;
  };
  std::vector<Estimate> estimates = Resample(sample, stopped, draw);
  const std::vector<double> means = MeanOfRows(sample, AllRows(sample));
  for (size_t column = 0; column < sample.columns; ++column) {
    estimates[column].mean = means[column];
  }
  return estimates;
}

std::vector<Estimate> PerlAverages(const Sample& sample,
                                   const Stopped& stopped) {
  // Perl numbers the cases from 1, and sorts the numbers as strings.
  std::vector<uint32_t> order = AllRows(sample);
  std::ranges::sort(order, {},
                    [](uint32_t row) { return std::to_string(row + 1); });
  const auto draw = [&](uint64_t resample, std::span<uint32_t> rows) {
    // srand48(resample), and then drand48().
    std::linear_congruential_engine<uint64_t, 0x5DEECE66D, 11, 1ULL << 48>
        random(resample << 16 | 0x330E);
    for (uint32_t& row : rows) {
      row = order[static_cast<size_t>(rows.size() * (random() * 0x1p-48))];
    }
  };
  std::vector<Estimate> estimates = Resample(sample, stopped, draw);
  for (auto& [mean, low, high] : estimates) {
    mean = RoundAsPerl(mean);
    low = RoundAsPerl(low);
    high = RoundAsPerl(high);
  }
  return estimates;
}

double RoundAsPerl(double value) {
  constexpr double kScale = 1e5;
  const double scaled = value * kScale;
  const double nearest = std::rint(scaled);
  if (std::abs(scaled - nearest) != 0.5) return nearest / kScale;
  // A tie only if the product was exact. If not, its error picks the side.
  const double error = std::fma(value, kScale, -scaled);
  return (error == 0 ? nearest : scaled + std::copysign(0.5, error)) / kScale;
}

// Welford (1962).
void PairedTest::Add(double baseline, double challenger) {
  count_ += 1;
  baseline_sum_ += baseline;
  challenger_sum_ += challenger;
  const double difference = challenger - baseline;
  const double step = difference - mean_;
  mean_ += step / count_;
  squares_ += step * (difference - mean_);
}

Difference PairedTest::Result() const {
  const boost::math::students_t student(count_ - 1);
  const double error = std::sqrt(squares_ / (count_ - 1) / count_);
  const double margin = quantile(student, 0.975) * error;
  const double t = mean_ == 0 ? 0 : mean_ / error;
  return {.baseline = baseline_sum_ / count_,
          .challenger = challenger_sum_ / count_,
          .gain = {mean_, mean_ - margin, mean_ + margin},
          .t = t,
          .p = 2 * cdf(student, -std::abs(t)),
          .p_greater = cdf(student, -t)};
}

}  // namespace pith::rouge
