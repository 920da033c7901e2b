#include "client/json/answer_lines.h"

#include <fmt/format.h>

#include "client/terminal/in_order.h"
#include "client/terminal/output.h"
#include "client/terminal/progress.h"

namespace pith::client {
namespace {

// A chunk is long enough to hide the cost of a call, and short enough to stay
// in a core's cache. A longer line makes a chunk of its own.
constexpr size_t kChunkBytes = 256 << 10;
constexpr size_t kChunkLines = 500;

struct Chunk {
  std::vector<Line> lines;
  Answers answers;
};

// Waits for the first line only, since whoever writes to a pipe may be waiting
// for its answer.
bool ReadChunk(LineReader& reader, std::vector<Line>& lines) {
  size_t bytes = 0;
  Line line;
  while (bytes < kChunkBytes && lines.size() < kChunkLines &&
         (lines.empty() || reader.Ready()) && reader.Next(line)) {
    if (IsBlank(line.text)) continue;
    bytes += line.text.size();
    lines.push_back(std::move(line));
  }
  return !lines.empty();
}

}  // namespace

std::string ErrorLine(std::string_view id, std::string_view why) {
  std::string json = R"({"id":)";
  AppendJsonString(id, json);
  json += R"(,"error":)";
  AppendJsonString(why, json);
  return json + "}\n";
}

void Answers::Add(const google::protobuf::Message& result) {
  AppendJson(result, json);
  json += '\n';
  ++lines;
}

void Answers::AddError(const Line& line, std::string_view id,
                       std::string_view why) {
  json += ErrorLine(id, fmt::format("line {}: {}", line.number, why));
  ++lines;
  ++errors;
}

void AnswerLines(
    LineReader& reader, int threads,
    const std::function<void(std::span<const Line>, Answers&)>& answer) {
  int64_t lines = 0;
  int64_t errors = 0;
  ProgressBar progress;
  const auto read = [&](Chunk& chunk) {
    return ReadChunk(reader, chunk.lines);
  };
  const auto work = [&](Chunk& chunk) {
    const std::vector<Line> taken = std::move(chunk.lines);
    if (!taken.empty()) answer(taken, chunk.answers);
  };
  const auto print = [&](const Chunk& chunk) {
    Print(chunk.answers.json);
    Flush();
    lines += chunk.answers.lines;
    errors += chunk.answers.errors;
    if (!ToTerminal()) progress.Update("lines", lines, 0);
  };
  InOrder<Chunk>::Run(threads, /*most_ahead=*/4 * threads, {read, work, print});
  if (errors == 0) return;
  throw Failure("{} of {} lines failed; the \"error\" of each says why", errors,
                lines);
}

}  // namespace pith::client
