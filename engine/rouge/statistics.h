// How far to trust a mean score, or a difference between two.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace pith::rouge {

// A value with its 95% interval.
struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;
};

// Numbers row by row, with one row for each case and at least one case.
struct Sample {
  size_t rows() const { return values.size() / columns; }

  std::span<const double> values;
  size_t columns;
};

// Polled during long work. Once it is true, the result is meaningless.
using Stopped = std::function<bool()>;

// For each column, its plain mean and the percentile bootstrap's interval. The
// seed is fixed, and a column's result does not depend on the other columns.
std::vector<Estimate> BootstrapMeans(const Sample& sample,
                                     const Stopped& stopped);

// For each column, the average and interval that ROUGE-1.5.5 prints.
std::vector<Estimate> PerlAverages(const Sample& sample,
                                   const Stopped& stopped);

// What C's "%.5f" prints, read back.
double RoundAsPerl(double value);

struct Difference {
  double baseline;  // The two means.
  double challenger;
  Estimate gain;  // The challenger's less the baseline's.
  double t;
  double p;          // Two-sided.
  double p_greater;  // One-sided: small where the challenger is better.
};

// Student's paired t-test, in constant memory.
class PairedTest {
 public:
  void Add(double baseline, double challenger);

  // Needs two pairs or more. Where none differs, t is 0; where all differ by
  // the same amount, it is infinite.
  Difference Result() const;

 private:
  double count_ = 0;
  double baseline_sum_ = 0;
  double challenger_sum_ = 0;
  double mean_ = 0;     // Of the differences.
  double squares_ = 0;  // Of their distances from mean_.
};

}  // namespace pith::rouge
