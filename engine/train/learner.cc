#include "engine/train/learner.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/methods/neural/net.h"
#include "engine/train/gradient.h"
#include "engine/train/optimizers.h"
#include "engine/train/random.h"

namespace pith {
namespace {

// Draws a corpus by the fourth root of its size, so that small ones count too,
// and then one of its lessons.
class Urn {
 public:
  explicit Urn(std::span<const Lesson> lessons) {
    for (const Lesson& lesson : lessons) {
      if (!lesson.targets.empty()) corpora_[lesson.corpus].push_back(&lesson);
    }
    for (const auto& [corpus, members] : corpora_) total_ += WeightOf(members);
  }

  bool empty() const { return corpora_.empty(); }

  const Lesson& Draw(Random& random) const {
    double point = random.Uniform() * total_;
    auto corpus = corpora_.begin();
    while ((point -= WeightOf(corpus->second)) >= 0 &&
           std::next(corpus) != corpora_.end())
      ++corpus;
    return *corpus->second[random.Below(corpus->second.size())];
  }

 private:
  static double WeightOf(const std::vector<const Lesson*>& members) {
    return std::pow(members.size(), 0.25);
  }

  std::map<int, std::vector<const Lesson*>> corpora_;
  double total_ = 0;
};

// Each drawn lesson weighs the same, however many rows it has.
void MeasureInputs(const Urn& urn, Random& random, Net& net) {
  constexpr int kDraws = 2000, kRowsPerDraw = 16;
  const size_t inputs = net.inputs();
  std::vector<double> sums(inputs), squares(inputs);
  for (int draw = 0; draw < kDraws; ++draw) {
    const Lesson& lesson = urn.Draw(random);
    for (int n = 0; n < kRowsPerDraw; ++n) {
      const float* row =
          &lesson.rows[random.Below(lesson.targets.size()) * inputs];
      for (size_t f = 0; f < inputs; ++f) {
        sums[f] += row[f];
        squares[f] += static_cast<double>(row[f]) * row[f];
      }
    }
  }
  for (size_t f = 0; f < inputs; ++f) {
    const double mean = sums[f] / (kDraws * kRowsPerDraw);
    const double variance = squares[f] / (kDraws * kRowsPerDraw) - mean * mean;
    net.mean[f] = mean;
    net.scale[f] = variance > 1e-8 ? 1 / std::sqrt(variance) : 0;
  }
}

Net RandomNet(const Schedule& schedule, Random& random) {
  Net net{
      .mean = std::vector<float>(schedule.inputs),
      .scale = std::vector<float>(schedule.inputs),
      .hidden_weights = std::vector<float>(schedule.inputs * schedule.units),
      .hidden_bias = std::vector<float>(schedule.units),
      .output_weights = std::vector<float>(schedule.units)};
  for (float& weight : net.hidden_weights)
    weight = random.Spread(1 / std::sqrt(schedule.inputs));
  for (float& weight : net.output_weights) weight = random.Spread(0.1);
  return net;
}

// Most rows have next to no slope. Each of those is kept with a chance in
// proportion to its slope and scaled up to match, which leaves the gradient's
// expectation as it is, at a fraction of the work.
void AddSampledGradient(const Net& net, const Lesson& lesson,
                        std::span<const float> slopes, float scale,
                        Random& random, Net& gradient) {
  constexpr float kStride = 0.01f;
  std::vector<float> rows, kept;
  float credit = random.Uniform() * kStride;
  for (size_t n = 0; n < slopes.size(); ++n) {
    const float size = std::abs(slopes[n] * scale);
    if (size < kStride) {
      if ((credit += size) < kStride) continue;
      credit -= kStride;
    }
    kept.push_back(std::copysign(std::max(size, kStride), slopes[n]));
    const auto row = lesson.rows.begin() + n * net.inputs();
    rows.insert(rows.end(), row, row + net.inputs());
  }
  AddGradient(net, rows, kept, gradient);
}

}  // namespace

std::optional<Scorer> Learn(std::span<Lesson> lessons, const Schedule& schedule,
                            uint64_t seed,
                            const std::function<bool(double)>& progress) {
  constexpr size_t kMostDrawsPerLesson = 30;
  // The share of draws without the lexicon, so that the net learns to do
  // without it, as it must on words that training never saw.
  constexpr double kLexiconDropout = 0.3;

  Random random(seed);
  Net net = RandomNet(schedule, random);
  AdaGrad lexicon(schedule.lexicon_size, schedule.lexicon_decay,
                  schedule.lexicon_inertia);
  const Urn urn(lessons);
  if (urn.empty()) return Scorer{net, lexicon.Quantized()};
  MeasureInputs(urn, random, net);
  for (Lesson& lesson : lessons) Standardize(net, lesson.rows);

  AdamW optimizer(net, schedule.weight_decay);
  const size_t draws =
      std::min(schedule.draws, kMostDrawsPerLesson * lessons.size());
  std::vector<float> slopes;
  for (size_t draw = 0; draw < draws; ++draw) {
    const float left = 1 - static_cast<float>(draw) / draws;
    if (draw % 256 == 0 && !progress(1 - left)) return std::nullopt;
    const Lesson& lesson = urn.Draw(random);
    const bool with_lexicon = random.Uniform() >= kLexiconDropout;

    slopes = lesson.priors;
    slopes.resize(lesson.targets.size());
    if (with_lexicon) {
      for (const auto [row, hash, share] : lesson.entries)
        slopes[row] += share * lexicon[hash];
    }
    AddOutputs(net, lesson.rows, slopes);
    const bool is_softmax = schedule.loss == Loss::kSoftmax;
    is_softmax ? Softmax(slopes) : Sigmoid(slopes);
    for (size_t n = 0; n < slopes.size(); ++n) slopes[n] -= lesson.targets[n];

    AddSampledGradient(net, lesson, slopes,
                       is_softmax ? 1 : 2.0f / slopes.size(), random,
                       optimizer.gradient());
    if ((draw + 1) % schedule.batch == 0)
      optimizer.Step(schedule.rate * left, net);
    if (with_lexicon) {
      for (const auto [row, hash, share] : lesson.entries)
        lexicon.AddGradient(hash, share * slopes[row]);
      lexicon.Step(schedule.lexicon_rate * left);
    }
  }
  return Scorer{std::move(net), lexicon.Quantized()};
}

}  // namespace pith
