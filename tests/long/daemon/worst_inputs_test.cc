// The worst inputs that we know, for a daemon that may take 2 GiB.

#include <sys/mman.h>
#include <sys/resource.h>

#include <cstring>
#include <functional>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pith/v1/summaries.pb.h"
#include "tests/end_to_end/harness/calls.h"
#include "tests/end_to_end/harness/prose.h"
#include "tests/long/daemon/usage.h"

namespace pith::testing {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kMostAddresses = size_t{2} << 30;
constexpr size_t kMostText = 64 << 20;
constexpr size_t kMostHtml = 8 << 20;
constexpr size_t kMostUnspaced = 24 << 20;

std::string Repeated(std::string_view piece, size_t bytes) {
  std::string text;
  while (text.size() + piece.size() <= bytes) text += piece;
  return text;
}

// The pattern, with another made-up word for its {0} each time.
std::string Varied(const char* pattern, size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) {
    std::string word;
    for (size_t rest = i + 20'000; rest > 0; rest /= 26)
      word += 'a' + rest % 26;
    text += fmt::format(fmt::runtime(pattern), word);
  }
  return text;
}

// Letters of three bytes each, at random, which is the worst for a dictionary.
std::string Scrambled(char32_t first, char32_t last, size_t bytes) {
  std::minstd_rand random;
  std::string text;
  while (text.size() + 3 <= bytes) {
    const char32_t code = first + random() % (last - first + 1);
    text += {static_cast<char>(0xE0 | code >> 12),
             static_cast<char>(0x80 | (code >> 6 & 0x3F)),
             static_cast<char>(0x80 | (code & 0x3F))};
  }
  return text;
}

std::string Request(std::string text, const std::string& fields = "") {
  v1::SummarizeRequest request;
  request.set_text(std::move(text));
  return request.SerializeAsString() + Encode<v1::SummarizeRequest>(fields);
}

std::string Html(std::string text) {
  return Request(std::move(text), "format: FORMAT_HTML");
}
std::string Markdown(std::string text) {
  return Request(std::move(text), "format: FORMAT_MARKDOWN");
}
std::string Mail(std::string text) {
  return Request(std::move(text), "format: FORMAT_MAIL");
}
std::string Transcript(std::string text) {
  return Request(std::move(text), "format: FORMAT_TRANSCRIPT");
}
std::string Field(const char* name, const std::string& text) {
  return Encode<v1::SummarizeRequest>(fmt::format("{}: '{}'", name, text));
}

struct Input {
  std::string name;
  std::function<std::string()> request;
  const char* rpc = kSummarize;
};

// The address space is what an unprivileged test can cap. It counts more than
// memory does.
void CapMemory(const Daemon& daemon) {
  const rlimit cap{kMostAddresses, kMostAddresses};
  ASSERT_EQ(prlimit(daemon.process().pid(), RLIMIT_AS, &cap, nullptr), 0);
}

// What the daemon's log says that its one call would need.
double EstimatedMebibytes(const Daemon& daemon) {
  return MebibytesAfter(R"("memory_bytes":)", daemon.process().err());
}

// A virtual machine's host takes free memory away, and needs up to fifty times
// as long to give it back as the kernel does to clear it. That is no cost of
// the daemon, so memory is used and freed just before a call is timed.
void FetchMemoryFromHost() {
  void* pages = mmap(nullptr, kMostAddresses, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  madvise(pages, kMostAddresses, MADV_HUGEPAGE);
  std::memset(pages, 1, kMostAddresses);
  munmap(pages, kMostAddresses);
}

void Check(const Input& input, grpc::StatusCode code, double most_seconds) {
  SCOPED_TRACE(input.name);
  const Workspace work;
  const Daemon daemon(work, {"--log-level=debug"});
  CapMemory(daemon);
  const std::string request = input.request();
  FetchMemoryFromHost();
  const Clock::time_point start = Clock::now();
  const Reply reply = Invoke(Connect(daemon.address()), input.rpc, request,
                             {.timeout = std::chrono::seconds(30)});
  const std::chrono::duration<double> taken = Clock::now() - start;
  EXPECT_EQ(reply.code, code) << reply.message;
  EXPECT_LT(taken.count(), most_seconds);
  ASSERT_TRUE(daemon.process().Running());
  const double peak = Mebibytes(daemon, "VmHWM");
  const double estimate = EstimatedMebibytes(daemon);
  fmt::print(
      "{:<40}{:>6.1f} MB{:>6.2f} s{:>6.2f} s of processor{:>6.0f} MiB, "
      "estimated {:.0f}\n",
      input.name, request.size() / 1e6, taken.count(), ProcessorSeconds(daemon),
      peak, estimate);
  // The daemon's own size, with the default model, is under 100 MiB.
  if (code == grpc::OK) {
    EXPECT_LT(peak, 100 + 1.25 * estimate);
  }
}

TEST(WorstInputs, BelowTheLimitsAreAnsweredInFiveSeconds) {
  const Input inputs[] = {
      {"one word", [] { return Request(Repeated("a", 20'000'000)); }},
      {"one word, cut to a budget",
       [] {
         return Request(std::string(kMostText, 'a'),
                        "budget { characters: 50 }");
       }},
      {"three million equal sentences",
       [] { return Request(Repeated("We go. ", 21'000'000)); }},
      {"three million distinct sentences",
       [] { return Request(Varied("Go {0}. ", 3'000'000)); }},
      {"the same, at a ratio",
       [] {
         return Request(Varied("Go {0}. ", 3'000'000), "budget { ratio: 0.5 }");
       }},
      {"the same, split", [] { return Request(Varied("Go {0}. ", 3'000'000)); },
       kSplit},
      {"half a million sentences, explained",
       [] { return Request(Varied("Go {0}. ", 500'000), "explain: true"); }},
      {"five million distinct sentences",
       [] { return Request(Varied("Go {0}. ", 5'000'000)); }},
      {"the same, with a question",
       [] {
         return Request(Varied("Go {0}. ", 5'000'000), "query: 'go where'");
       }},
      {"no full stop, all words distinct",
       [] { return Request(Varied("{0} ", 11'000'000)); }},
      {"no full stop, words of one letter",
       [] { return Request(Repeated("x ", kMostText)); }},
      {"only full stops", [] { return Request(std::string(kMostText, '.')); }},
      {"only line breaks",
       [] { return Request(std::string(kMostText, '\n')); }},
      {"only opening quotes",
       [] { return Request(Repeated("(\"", kMostText)); }},
      {"one letter with all the accents",
       [] { return Request("a" + Repeated("\u0301", kMostText - 1)); }},
      {"Russian, all words distinct",
       [] { return Request(Varied("и{0}ами ", 4'000'000), "language: 'ru'"); }},
      {"a million speakers",
       [] { return Request(Varied("Mr X{0}: We agree.\n\n", 1'000'000)); }},
      {"prose", [] { return Request(Prose(kMostText - 1000)); }},
      {"prose, at a ratio",
       [] {
         return Request(Prose(kMostText - 1000), "budget { ratio: 0.5 }");
       }},
      {"a long query and title",
       [] {
         return Request(Prose(20'000'000)) +
                Field("query", Varied("{0} ", 1'000'000)) +
                Field("title", Varied("{0} ", 1'000'000));
       }},
      {"a long query of the text's own words",
       [] {
         const std::string words = Varied("{0} ", 1'000'000);
         return Request(words) + Field("query", words);
       }},
      {"half a million documents",
       [] {
         return Encode<v1::SummarizeRequest>(
             Varied("documents {{ text: 'Go {0}.' }}", 500'000));
       }},
      {"HTML nested to the limit",
       [] {
         return Html(Repeated(
             Repeated("<div>", 2500) + "We go." + Repeated("</div>", 3000),
             kMostHtml));
       }},
      {"HTML of one tag's attributes",
       [] { return Html("<p " + Varied("{0} ", 1'000'000) + ">We go."); }},
      {"HTML of end tags that close nothing",
       [] {
         return Html("<i><object>" + Repeated("<div>", 2500) +
                     Repeated("</i>", kMostHtml - 4000));
       }},
      {"HTML of short paragraphs and a menu",
       [] {
         return Html("<nav>Home</nav>" + Repeated("<p>Go.", kMostHtml - 99));
       }},
      {"HTML of empty elements",
       [] { return Html(Repeated("<p>", kMostHtml)); }},
      {"Markdown nested to the limit",
       [] {
         return Markdown(
             Repeated(Repeated(">", 500) + "We go.\n\n", 20'000'000));
       }},
      {"Markdown of open brackets, in parts",
       [] {
         return Markdown(
             Repeated(Repeated("[*a ", 8'000'000) + "\n\n", kMostText));
       }},
      {"a mailbox of short mails",
       [] {
         return Mail(Varied(
             "From a Mon\nFrom: {0} <a@a>\nSubject: Re: {0}\n\nGo {0}.\n\n",
             200'000));
       }},
      {"mails with long headers",
       [] {
         return Mail(Repeated(
             "From a Mon\nFrom: a@a\n" +
                 Repeated("Received: from a\n by b\n", 20'000) + "\nWe go.\n\n",
             24'000'000));
       }},
      {"mails of many parts",
       [] {
         return Mail(
             Repeated("From a Mon\nFrom: a@a\nContent-Type: multipart/mixed; "
                      "boundary=a\n\n" +
                          Varied("--a\n\nGo {0}.\n", 10'000) + "--a--\n\n",
                      2'100'000));
       }},
      {"a mail in quoted-printable",
       [] {
         return Mail(
             "From: a@a\nContent-Transfer-Encoding: quoted-printable\n\n" +
             Repeated("We=20g=\no=20to=20the=20caf=C3=A9.\n", 24'000'000));
       }},
      {"a reply that quotes ever deeper",
       [] {
         std::string text = "We go.\n\n";
         for (std::string marks; text.size() < kMostText - 99'000;
              marks += '>') {
           text += marks + "On Mon, 3 Mar 2025 at 09:13, Ann <a@a> wrote:\n";
         }
         return Request(text);
       }},
      {"a reply between a million quotes",
       [] { return Mail(Varied("> Go {0}?\n\nYes, {0}.\n\n", 1'000'000)); }},
      {"subtitles of a million cues",
       [] {
         return Transcript(
             "WEBVTT\n\n" +
             Varied("00:00:01.000 --> 00:00:02.000\n<v {0}>Go {0}.\n\n",
                    1'000'000));
       }},
      {"subtitles that roll up",
       [] {
         return Transcript("WEBVTT\n\n" +
                           Repeated("00:00:01.000 --> 00:00:02.000\n" +
                                        Repeated("we go on\n", 72) + "\n",
                                    24'000'000));
       }},
      {"subtitles of open tags",
       [] {
         return Transcript("WEBVTT\n\n00:00:01.000 --> 00:00:02.000\nGo " +
                           Repeated("<v ", 24'000'000));
       }},
      {"a chat of two million lines",
       [] {
         return Request(
             Varied("[09:13] <ann> go {0}\n[09:14] <bo> no {0}\n", 1'000'000));
       }},
      {"a chat of a million people",
       [] {
         return Transcript(
             Varied("03/03/2025, 09:13 - Mr X{0}: We agree.\n", 1'000'000));
       }},
      {"Slack's export of a million messages",
       [] {
         return Transcript(
             "[" +
             Varied(
                 R"({{"type":"message","user":"U{0}","text":"Go <@U{0}>."}},)",
                 1'000'000) +
             "{}]");
       }},
      {"Chinese without a stop",
       [] { return Request(Scrambled(U'一', U'濿', kMostUnspaced)); }},
      {"half-width kana",
       [] { return Request(Scrambled(U'ｦ', U'ﾝ', kMostUnspaced)); }},
      {"Khmer", [] { return Request(Scrambled(U'ក', U'អ', kMostUnspaced)); }},
      {"Korean", [] { return Request(Scrambled(U'가', U'힣', kMostText)); }},
  };
  for (const Input& input : inputs) Check(input, grpc::OK, 5);
}

TEST(WorstInputs, AboveTheLimitsAreRefusedAtOnce) {
  const Input inputs[] = {
      {"too much text",
       [] { return Request(std::string(kMostText + 1, 'a')); }},
      {"too large a message",
       [] { return Request(std::string(2 * kMostText, 'a')); }},
      {"too much HTML", [] { return Html(std::string(kMostHtml + 1, 'a')); }},
      {"too much Chinese", [] { return Request(Repeated("河", kMostText)); }},
      {"too many sentences",
       [] { return Request(Repeated("We go. ", kMostText)); }},
      {"HTML nested too deep",
       [] { return Html(Repeated("<div>", kMostHtml)); }},
      {"Markdown nested too deep",
       [] { return Markdown(Repeated(">", kMostHtml) + "We go."); }},
      {"Markdown of open brackets",
       [] { return Markdown(Repeated("[*a ", kMostText)); }},
      {"too many Markdown quote marks",
       [] {
         return Markdown(
             Repeated(Repeated(">", 500) + "We go.\n\n", kMostText));
       }},
      {"too long a mail's header",
       [] {
         return Mail("From: a@a\nSubject: Go\n" + Repeated(" a\n", 24'000'000) +
                     "\nWe go.");
       }},
      {"too many parts of a mail",
       [] {
         return Mail(
             "From: a@a\nContent-Type: multipart/mixed; boundary=a\n\n" +
             Varied("--a\n\nGo {0}.\n", 3'000'000));
       }},
      {"mails nested too deep",
       [] {
         return Mail(Repeated("From: a@a\nContent-Type: message/rfc822\n\n",
                              kMostText - 99) +
                     "We go.");
       }},
      {"too many documents",
       [] {
         return Repeated(Encode<v1::SummarizeRequest>("documents {}"),
                         kMostText);
       }},
      {"too long a batch",
       [] {
         return Repeated(Encode<v1::BatchSummarizeRequest>("requests {}"),
                         kMostText);
       },
       kBatchSummarize},
      {"too large an answer for the memory",
       [] {
         return Request(Varied("Go {0}. ", 5'000'000), "budget { ratio: 1 }");
       }},
      {"too many escapes for the memory",
       [] {
         return Mail(
             "From: a@a\nContent-Transfer-Encoding: quoted-printable\n\n" +
             Repeated("We=20g=\no=20to=20the=20caf=C3=A9.\n", kMostText - 99));
       }},
      {"too many sentences to explain",
       [] { return Request(Varied("Go {0}. ", 510'000), "explain: true"); }},
      {"a long title for each of many documents",
       [] {
         return Repeated(
                    Encode<v1::SummarizeRequest>("documents { text: 'Go.' }"),
                    3'000'000) +
                Field("title", Varied("{0} ", 1'000'000));
       }},
  };
  for (const Input& input : inputs) Check(input, grpc::INVALID_ARGUMENT, 1.5);
}

// Sends the request from many callers at once, and returns how many are served.
int Crowd(const std::string& request, int size,
          grpc::StatusCode unless_overloaded,
          double most_mebibytes = kMostMebibytes) {
  const Workspace work;
  const Daemon daemon(work);
  std::atomic<int> served = 0;
  std::vector<std::jthread> callers(size);
  for (std::jthread& caller : callers) {
    caller = std::jthread([&] {
      const Reply reply =
          Invoke(Connect(daemon.address()), kSummarize, request);
      served += reply.code == grpc::OK;
      EXPECT_THAT(reply.code,
                  ::testing::AnyOf(unless_overloaded, grpc::RESOURCE_EXHAUSTED))
          << reply.message;
    });
  }
  callers.clear();
  const double peak = Mebibytes(daemon, "VmHWM");
  fmt::print("{} requests of {:.0f} MB at once: {} served, {:.0f} MiB\n", size,
             request.size() / 1e6, served.load(), peak);
  EXPECT_LT(peak, most_mebibytes);
  return served;
}

TEST(WorstInputs, ManyAtOnceDoNotAddUp) {
  EXPECT_GT(Crowd(Request(Prose(50'000'000)), 256, grpc::OK), 0);
  EXPECT_GT(Crowd(Request(Varied("Go {0}. ", 3'000'000)), 256, grpc::OK), 0);
  // One of these needs more than --max-memory by itself.
  const std::string worst = Request(Varied("Go {0}. ", 5'000'000));
  EXPECT_GT(Crowd(worst, 64, grpc::OK, 1.6 * 1024), 0);
  EXPECT_GT(Crowd(worst, 256, grpc::OK, 1.6 * 1024), 0);
}

TEST(WorstInputs, MessagesFarPastTheLimitAreNotTakenWhole) {
  const std::string request = Repeated(std::string(1000, 'a'), 2'000'000'000);
  EXPECT_EQ(Crowd(request, 1, grpc::INVALID_ARGUMENT), 0);
  EXPECT_EQ(Crowd(request, 32, grpc::INVALID_ARGUMENT), 0);
}

}  // namespace
}  // namespace pith::testing
