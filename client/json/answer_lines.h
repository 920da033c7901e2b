// JSON Lines in and out: one result for each line, in order, on all cores and
// in constant memory. Lines from a slow pipe are answered as they come.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <google/protobuf/repeated_ptr_field.h>

#include "client/files/text.h"
#include "client/json/parser.h"
#include "client/json/printer.h"

namespace pith::client {

// What stands in the place of a result that failed.
std::string ErrorLine(std::string_view id, std::string_view why);

// The output for a chunk of lines.
struct Answers {
  void Add(const google::protobuf::Message& result);
  void AddError(const Line& line, std::string_view id, std::string_view why);

  std::string json;
  int lines = 0;
  int errors = 0;
};

// Calls `answer` on chunks of lines that are not blank, from several threads at
// once, and prints the answers. If `answer` fails, prints what it has added and
// stops. Fails at the end if any line had an error.
void AnswerLines(
    LineReader& reader, int threads,
    const std::function<void(std::span<const Line>, Answers&)>& answer);

template <class Item>
using Items = google::protobuf::RepeatedPtrField<Item>;

// Answers `lines` with one batch call.
//  - read(std::string_view, Item&) parses a line into an item, with its `id`.
//  - call(Items<Item>) returns a message with one of its `results` for each
//    item: an `error` with a `message`, or else a `response`.
template <class Item, class Read, class Call>
void AnswerByBatch(std::span<const Line> lines, Read read, Call call,
                   Answers& answers) {
  Items<Item> items;
  std::vector<std::string> ids(lines.size());
  std::vector<std::string> errors(lines.size());
  for (size_t i = 0; i < lines.size(); ++i) {
    Item item;
    try {
      read(lines[i].text, item);
    } catch (const Failure& failure) {
      errors[i] = failure.what();
    }
    ids[i] = item.id();
    if (errors[i].empty()) items.Add(std::move(item));
  }
  try {
    const auto batch = call(std::move(items));
    for (size_t i = 0, sent = 0; i < lines.size(); ++i) {
      if (!errors[i].empty()) {
        answers.AddError(lines[i], ids[i], errors[i]);
      } else if (const auto& result = batch.results().at(sent++);
                 result.has_error()) {
        answers.AddError(lines[i], ids[i], result.error().message());
      } else {
        answers.Add(result.response());
      }
    }
  } catch (const Failure& failure) {
    // Whoever writes to the pipe may be waiting for these.
    for (size_t i = 0; i < lines.size(); ++i) {
      answers.AddError(lines[i], ids[i], failure.what());
    }
    // A line past the daemon's limits, alone in its chunk, spoils no other.
    const bool refused = failure.wrong_call() ||
                         failure.code() == absl::StatusCode::kResourceExhausted;
    if (!refused || lines.size() > 1) throw;
  }
}

template <class Item, class Read, class Call>
void AnswerLinesInBatches(LineReader& reader, int threads, Read read,
                          Call call) {
  AnswerLines(reader, threads,
              [&](std::span<const Line> lines, Answers& answers) {
                AnswerByBatch<Item>(lines, read, call, answers);
              });
}

}  // namespace pith::client
