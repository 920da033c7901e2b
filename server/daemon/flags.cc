#include "server/daemon/flags.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace pith {
namespace {

// Offsets into a text, and the length of a message, have 32 bits.
constexpr size_t kMostMessageBytes = 1 << 30;

constexpr char kExamples[] = R"(Examples:
  pithd
  pithd --http 127.0.0.1:7480
  pithd --listen unix:/run/pith/pith.sock --db /var/lib/pith/pith.db
  pithd --listen 0.0.0.0:7484 --tls-cert cert.pem --tls-key key.pem --tokens tokens.txt
  pithd --models exported/ --metrics-listen 127.0.0.1:9484

SIGHUP reloads certificates, tokens and --models. SIGTERM drains the open calls.)";

// An unset variable in a script must not turn a protection off, or choose the
// default store.
std::string CheckNotEmpty(const std::string& path) {
  return path.empty() ? "it is empty; name a file or folder" : "";
}

void AddServingFlags(CLI::App& app, Flags& flags) {
  app.add_option("--listen", flags.listen,
                 "Serve gRPC on HOST:PORT or unix:PATH; may be repeated")
      ->type_name("ADDRESS")
      ->default_str(flags.listen.front());
  app.add_option(
         "--http", flags.http,
         "Also serve JSON over HTTP, and a page to try it; may be repeated")
      ->type_name("ADDRESS");
  auto* db = app.add_option("--db", flags.db,
                            "The store; by default $PITH_DB, or else "
                            "$XDG_DATA_HOME/pith/pith.db")
                 ->type_name("FILE")
                 ->check(CheckNotEmpty);
  app.add_option("--models", flags.models,
                 "Be a replica: have no store, and serve what `pith model "
                 "export --all DIR` wrote")
      ->type_name("DIR")
      ->check(CheckNotEmpty)
      ->excludes(db);
  app.add_option(
         "--tokenizer", flags.tokenizers,
         "A tokenizer.json or .tiktoken file that budgets in tokens may name; "
         "may be repeated")
      ->type_name("NAME=FILE");
}

void AddAccessFlags(CLI::App& app, Flags& flags) {
  app.option_defaults()->group("Access");
  const auto file = [&](const char* name, auto& path, const char* help) {
    return app.add_option(name, path, help)
        ->type_name("FILE")
        ->check(CheckNotEmpty);
  };
  auto* certificate = file("--tls-cert", flags.tls.certificate,
                           "The daemon's certificate chain, in PEM");
  auto* key = file("--tls-key", flags.tls.key, "Its private key, in PEM");
  certificate->needs(key);
  key->needs(certificate);
  file("--tls-client-ca", flags.tls.client_ca,
       "Require client certificates signed by these authorities")
      ->needs(certificate);
  file("--tokens", flags.tokens,
       "Require bearer tokens: lines of `summarize TOKEN` or `manage TOKEN`");
  app.add_flag("--trust-mesh", flags.trust_mesh,
               "A service mesh encrypts and decides who may call: allow any "
               "address, and without --tokens, every call");
  app.add_option(
         "--http-host", flags.http_hosts,
         "A name by which HTTP without TLS may be called; may be repeated")
      ->type_name("NAME")
      ->needs("--http")
      ->check([](const std::string& name) {
        return name.find_first_of(":/*") == std::string::npos
                   ? ""
                   : "write a name alone, as in pith.example.com";
      });
  app.add_option("--http-origin", flags.http_origins,
                 "A site whose pages may call over HTTP; may be repeated")
      ->type_name("ORIGIN")
      ->needs("--http")
      ->check([](const std::string& origin) {
        const size_t slashes = origin.find("://");
        return slashes != std::string::npos &&
                       origin.find_first_of("/* ", slashes + 3) ==
                           std::string::npos
                   ? ""
                   : "write one site with no path, as in "
                     "https://app.example.com";
      });
}

void AddOperationFlags(CLI::App& app, Flags& flags) {
  app.option_defaults()->group("Operation");
  app.add_option("--probe-listen", flags.probe_listen,
                 "Also answer health checks, and nothing else, without TLS")
      ->type_name("ADDRESS");
  auto* metrics = app.add_option("--metrics-listen", flags.metrics_listen,
                                 "Serve Prometheus metrics at /metrics")
                      ->type_name("ADDRESS");
  app.add_flag("--public-metrics", flags.public_metrics,
               "Allow metrics beyond loopback; they show the names of models")
      ->needs(metrics);
  app.add_option("--log-level", flags.log_level, "debug logs every call")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}))
      ->capture_default_str();
  const auto seconds = [&](const char* name, int& value, const char* help) {
    app.add_option(name, value, help)
        ->type_name("SECONDS")
        ->check(CLI::Range(0, 86'400).description(""))
        ->capture_default_str();
  };
  seconds("--linger", flags.linger_seconds,
          "After SIGTERM, fail health checks but take calls for this long");
  seconds("--grace", flags.grace_seconds,
          "Then give the open calls this long to finish");
  seconds("--max-connection-age", flags.connection_age_seconds,
          "Have clients reconnect, and so find new replicas; 0 is never");
}

void AddLimitFlags(CLI::App& app, Limits& limits) {
  app.option_defaults()->group("Limits");
  const auto size = [&](const char* name, size_t& bytes, const char* help,
                        size_t most = size_t{1} << 50) {
    app.add_option(name, bytes, help)
        ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true).description(""))
        ->check(CLI::Range(size_t{1}, most).description(""))
        ->type_name("SIZE")
        ->default_str(fmt::format("{}MiB", bytes >> 20));
  };
  const auto count = [&](const char* name, auto& value, const char* help,
                         int least = 1) {
    return app.add_option(name, value, help)
        ->check(CLI::Range(least, 1'000'000'000).description(""))
        ->type_name("N")
        ->capture_default_str();
  };
  TextLimits& text = limits.text;
  size("--max-text", text.max_text, "Text of one request", kMostMessageBytes);
  size("--max-html", text.max_html, "HTML of one request", kMostMessageBytes);
  size("--max-unspaced-text", text.max_unspaced_text,
       "Chinese, Japanese, Thai and the like of one request",
       kMostMessageBytes);
  count("--max-sentences", text.max_sentences, "Sentences of one request");
  count("--max-nesting", text.max_nesting, "Depth of HTML or Markdown");
  size("--max-message", limits.message_bytes, "One message", kMostMessageBytes);
  count("--max-message-fields", limits.message_fields, "Fields of one message");
  count("--max-batch", limits.batch_items, "Requests or pairs of one batch");
  count("--max-nmf-rank", limits.nmf_rank,
        "The rank of nmf and lsa, and mrp's clusters");
  count("--max-nmf-iterations", limits.nmf_iterations, "NMF's iterations");
  size("--max-rouge-text", limits.rouge_bytes,
       "A candidate, or all its references");
  count("--max-rouge-words", limits.rouge_words,
        "Quadratic metrics may do the work of two texts of so many words");
  size("--max-corpus", limits.corpus_bytes, "One corpus");
  count("--max-corpus-cases", limits.corpus_cases, "Cases of one corpus");
  size("--max-training-text", limits.training_bytes,
       "Text that one training holds; it samples a larger corpus");
  count("--workers", limits.workers,
        "Calls that compute at once; 0 is one for each core, within any CPU "
        "quota",
        0);
  count("--max-queue", limits.queue, "Calls that wait for a worker", 0);
  size("--max-memory", limits.memory_bytes,
       "Memory for all calls and jobs together");
  count("--max-managing-calls", limits.managing_calls,
        "Open calls that take no worker");
  count("--max-http-connections", limits.http_connections,
        "Open HTTP connections");
  count("--transfer-timeout", limits.transfer_seconds,
        "Time for a message to arrive or leave, plus a second for each 64 KiB")
      ->type_name("SECONDS");
  count("--max-jobs", limits.jobs, "Trainings and evaluations at once");
  count("--max-queued-jobs", limits.queued_jobs, "Jobs that wait to run", 0);
}

}  // namespace

std::variant<Flags, int> ParseFlags(int argc, char** argv) {
  Flags flags;
  CLI::App app(
      "Serves extractive summaries, training and ROUGE over gRPC and HTTP.",
      "pithd");
  app.set_version_flag("--version", "pithd " PITH_RELEASE);
  app.footer(kExamples);
  app.get_formatter()->column_width(40);
  AddServingFlags(app, flags);
  AddAccessFlags(app, flags);
  AddOperationFlags(app, flags);
  AddLimitFlags(app, flags.limits);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    fmt::print(stderr, "pithd: {}; see pithd --help\n", error.what());
    return kWrongCall;
  }
  // Not by CLI11's envname, which would clash with --models.
  if (const char* db = std::getenv("PITH_DB"); db && flags.db.empty()) {
    flags.db = db;
  }
  return flags;
}

}  // namespace pith
