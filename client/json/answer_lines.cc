#include "client/json/answer_lines.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include <fmt/format.h>

#include "client/terminal/output.h"
#include "client/terminal/progress.h"

namespace pith::client {
namespace {

// A chunk is long enough to hide the cost of a call, and short enough to stay
// in a core's cache. A longer line makes a chunk of its own.
constexpr size_t kChunkBytes = 256 << 10;
constexpr size_t kChunkLines = 500;

// Does `work`, and keeps its failure in `first` unless that has one.
template <class Work>
void Attempt(std::exception_ptr& first, Work work) {
  try {
    work();
  } catch (const std::exception&) {
    if (!first) first = std::current_exception();
  }
}

struct Chunk {
  int64_t number;
  std::vector<Line> lines;  // None at the end.
  std::exception_ptr failure;
};

// Hands out numbered chunks of lines to threads.
class ChunkReader {
 public:
  explicit ChunkReader(LineReader& reader) : reader_(reader) {}

  Chunk Next() {
    const std::lock_guard lock(mutex_);
    Chunk chunk{.number = next_number_++};
    if (!broken_) Attempt(chunk.failure, [&] { Fill(chunk.lines); });
    broken_ |= chunk.failure != nullptr;
    return chunk;
  }

 private:
  void Fill(std::vector<Line>& lines) {
    size_t bytes = 0;
    Line line;
    while (bytes < kChunkBytes && lines.size() < kChunkLines &&
           (lines.empty() || reader_.Ready()) && reader_.Next(line)) {
      if (IsBlank(line.text)) continue;
      bytes += line.text.size();
      lines.push_back(std::move(line));
    }
  }

  std::mutex mutex_;
  LineReader& reader_;
  int64_t next_number_ = 0;
  bool broken_ = false;
};

// Prints the answers to chunks in the order of their numbers.
class OrderedPrinter {
 public:
  // Threads wait once they are `lead` chunks ahead of the slowest.
  explicit OrderedPrinter(int lead) : lead_(lead) {}

  // Returns whether to go on.
  bool Put(const Chunk& chunk, Answers answers) {
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, [&] { return chunk.number <= next_ + lead_; });
    if (!failure_) failure_ = chunk.failure;
    waiting_.emplace(chunk.number, std::move(answers));
    for (; const auto due = waiting_.extract(next_); ++next_) {
      Attempt(failure_, [&] { Write(due.mapped()); });
    }
    advanced_.notify_all();
    return !failure_;
  }

  void Finish() const {
    if (failure_) std::rethrow_exception(failure_);
    if (errors_ == 0) return;
    throw Failure("{} of {} lines failed; the \"error\" of each says why",
                  errors_, lines_);
  }

 private:
  void Write(const Answers& answers) {
    Print(answers.json);
    Flush();
    lines_ += answers.lines;
    errors_ += answers.errors;
    if (!ToTerminal()) progress_.Update("lines", lines_, 0);
  }

  const int lead_;
  std::mutex mutex_;
  std::condition_variable advanced_;
  std::map<int64_t, Answers> waiting_;
  int64_t next_ = 0;
  int64_t lines_ = 0;
  int64_t errors_ = 0;
  std::exception_ptr failure_;
  ProgressBar progress_;
};

}  // namespace

void Answers::Add(const google::protobuf::Message& result) {
  AppendJson(result, json);
  json += '\n';
  ++lines;
}

void Answers::AddError(const Line& line, std::string_view id,
                       std::string_view why) {
  json += R"({"id":)";
  AppendJsonString(id, json);
  json += R"(,"error":)";
  AppendJsonString(fmt::format("line {}: {}", line.number, why), json);
  json += "}\n";
  ++lines;
  ++errors;
}

void AnswerLines(
    LineReader& reader, int threads,
    const std::function<void(std::span<const Line>, Answers&)>& answer) {
  ChunkReader chunks(reader);
  OrderedPrinter printer(4 * threads);
  const auto work = [&] {
    for (bool more = true; more;) {
      Chunk chunk = chunks.Next();
      Answers answers;
      more = !chunk.lines.empty();
      if (more) Attempt(chunk.failure, [&] { answer(chunk.lines, answers); });
      more &= printer.Put(chunk, std::move(answers));
    }
  };
  std::vector<std::jthread> others(threads - 1);
  for (std::jthread& other : others) other = std::jthread(work);
  work();
  others.clear();
  printer.Finish();
}

}  // namespace pith::client
