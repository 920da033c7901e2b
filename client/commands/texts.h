// What `summarize` and `split` share: the texts that the command line names,
// and their way through a call.
#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "client/command.h"
#include "client/files/document.h"
#include "client/json/answer_lines.h"
#include "client/rpc.h"
#include "client/terminal/output.h"
#include "pith/v1/summaries.grpc.pb.h"
#include "proto/enumerator_of.h"

namespace pith::client {

template <class Request, class Response>
using SummaryCall = Unary<v1::SummaryService::Stub, Request, Response>;

struct Texts {
  std::vector<std::string> files;
  std::string jsonl;
  std::string format;
  std::string language;
  std::string encoding;

  void AddTo(std::vector<Flag>& flags) {
    flags.insert(
        flags.end(),
        {{"FILE",
          "Text, HTML, PDF, Office, mail and more; by default standard input",
          &files},
         {"--jsonl FILE", "Many cases, one a line, each with its own result",
          &jsonl},
         {.usage = "--format F",
          .help = "By default, what the file shows",
          .into = &format,
          .choices = {"text", "markdown", "html", "whole-html", "mail",
                      "transcript"}},
         {"--language L", "Such as fr; by default it is identified", &language},
         EncodingFlag(encoding)});
  }

  // A request with these flags, and as yet no text.
  template <class Request>
  Request NewRequest() const {
    Request request;
    request.set_language(language);
    request.set_format(EnumeratorOf<v1::Format>("FORMAT_", format));
    return request;
  }

  // Fails if the flags would fail with any file.
  template <class Request, class Response>
  static void CheckFlags(const Session& session,
                         SummaryCall<Request, Response> method, Request flags) {
    flags.set_text("a");  // A text without words needs no query.
    CallPatiently(session, method, flags);
  }

  // Adds the files to `request`, as its documents, and makes the call.
  template <class Request, class Response>
  Response CallOnFiles(const Session& session,
                       SummaryCall<Request, Response> method,
                       Request& request) const {
    return CallOn(files.empty() ? std::vector<std::string>{"-"} : files,
                  session, method, request);
  }

  template <class Request, class Response>
  Response CallOn(const std::vector<std::string>& paths, const Session& session,
                  SummaryCall<Request, Response> method,
                  Request& request) const {
    const Request flags_alone = request;
    for (const std::string& path : paths) {
      v1::Document& document = *request.add_documents();
      document = ReadDocument(path, encoding, request.format());
      document.set_id(Printable(path));
    }
    try {
      return CallPatiently(session, method, request);
    } catch (const Failure& failure) {
      if (!failure.wrong_call()) throw;
      CheckFlags(session, method, flags_alone);
      throw Failure("{}: {}",
                    paths.size() == 1 ? FileName(paths[0]) : "the files",
                    failure.what());
    }
  }

  // Answers the lines of --jsonl, of which `keys` override `flags`.
  template <class Request, class Response, class Batch, class BatchResponse>
  void CallOnLines(const Session& session,
                   SummaryCall<Request, Response> method,
                   SummaryCall<Batch, BatchResponse> batch_method,
                   const Request& flags, std::vector<Key> keys = {}) const {
    if (!files.empty()) {
      throw WrongCall("give files or --jsonl, not both");
    }
    LineReader reader(jsonl, encoding);
    // A wrong flag gets one message, and not one for each line.
    CallPatiently(session, method, flags);
    keys.insert(keys.begin(), {{"id"},
                               {.name = "text", .needed = true},
                               {.name = "documents", .needed = true},
                               {"format"},
                               {"language"}});
    const auto read = [&](std::string_view line, Request& request) {
      request = flags;
      ParseJson(line, keys, request);
      if constexpr (requires { request.budget(); }) {
        const v1::Budget& own = request.budget();
        if (own.has_tokens() && own.tokenizer().empty()) {
          request.mutable_budget()->set_tokenizer(flags.budget().tokenizer());
        }
      }
    };
    const auto call = [&](Items<Request> items) {
      Batch batch;
      *batch.mutable_requests() = std::move(items);
      return CallPatiently(session, batch_method, batch);
    };
    AnswerLinesInBatches<Request>(reader, session.batches(), read, call);
  }
};

}  // namespace pith::client
