// Runs the commands of README.md and docs/*.md, each page in one shell, in a
// scratch folder that has copies of those, proto/ and samples/.
//
// Every command of a ```sh block must succeed. In a ```console block, commands
// follow "$ " and must also print the lines below them, where "..." stands for
// any text; they may fail if those lines start with "pith: ". A comment on the
// line above a block, <!-- not run: why -->, leaves it out, and
// <!-- needs: program --> does so where the program is missing.
#include <fnmatch.h>

#include <filesystem>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/harness/harness.h"

namespace pith::testing {
namespace {

namespace fs = std::filesystem;

struct Step {
  std::string command;
  std::string output = "...";
};

// Whether the command goes on in the next line.
bool IsOpen(const Workspace& work, const std::string& command) {
  return command.ends_with("\\\n") ||
         !work.Run({"bash", "-n"}, {.input = command}).err.empty();
}

bool IsWanted(const Workspace& work, const std::string& comment) {
  if (comment.starts_with("<!-- not run")) return false;
  if (!comment.starts_with("<!-- needs: ")) return true;
  const Arguments words = absl::StrSplit(comment, ' ');
  return work.Run({"bash", "-c", R"(command -v "$0")", words.at(2)}).status ==
         0;
}

std::vector<Step> StepsOf(const Workspace& work, const std::string& page) {
  std::vector<Step> steps;
  std::string fence;  // That opened the block, if it is one to run.
  std::string above;
  bool open = false;
  for (const std::string& line : Arguments(absl::StrSplit(page, '\n'))) {
    if (line.starts_with("```")) {
      fence = (line == "```sh" || line == "```console") && IsWanted(work, above)
                  ? line
                  : "";
    } else if (open) {
      open = IsOpen(work, steps.back().command += line + "\n");
    } else if (fence == "```sh" && !line.empty() && !line.starts_with('#')) {
      open = IsOpen(work, steps.emplace_back(Step{line + "\n"}).command);
    } else if (fence == "```console" && line.starts_with("$ ")) {
      open = IsOpen(
          work, steps.emplace_back(Step{line.substr(2) + "\n", ""}).command);
    } else if (fence == "```console") {
      steps.at(steps.size() - 1).output += line + "\n";
    }
    if (!line.empty()) above = line;
  }
  return steps;
}

// The scripts would build and test anew. The daemon gets a free port, and keeps
// its log to itself.
constexpr std::string_view kPreamble = R"(
set -o pipefail
scripts/run() { pith "$@"; }
scripts/build() { :; }
scripts/test() { :; }
build/pith() { pith "$@"; }
build/pithd() { pithd "$@"; }
pithd() {
  [[ $* == *--listen* ]] || set -- --listen 127.0.0.1:7484 "$@"
  ((BASHPID == $$)) || exec pithd "$@" 2>>.log
  command pithd "$@"
}
started=0
await_daemon() {
  ((++started))
  for _ in {1..1000}; do
    (($(grep -c '"listening"' .log) < started)) || return 0
    sleep 0.01
  done
  cat .log; false
}
: >.log
trap 'kill $(jobs -p) 2>/dev/null' EXIT
)";

std::string ScriptOf(const std::vector<Step>& steps) {
  std::string script(kPreamble);
  for (const Step& step : steps) {
    const bool daemon =
        step.command.contains("pithd") &&
        (step.command.ends_with("&\n") || step.command.contains("&  "));
    script += "{ " + step.command + (daemon ? "await_daemon\n" : "") +
              "} 2>&1; printf '\\036%s\\036' $?\n";
  }
  return script;
}

bool Matches(std::string output, const std::string& expected) {
  absl::StripAsciiWhitespace(&output);
  const std::string pattern = absl::StrReplaceAll(
      absl::StripAsciiWhitespace(expected),
      {{"\\", "\\\\"}, {"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}, {"...", "*"}});
  return fnmatch(pattern.c_str(), output.c_str(), 0) == 0;
}

// Free ones for the usual ports of gRPC and of HTTP.
std::pair<std::string, std::string> FreePorts(const Workspace& work) {
  const Daemon daemon(work, {"--http=127.0.0.1:0"});
  const auto port = [](const std::string& address) {
    return address.substr(address.rfind(':'));
  };
  return {port(daemon.address()), port(daemon.LoggedAddress("http"))};
}

Arguments Pages() {
  Arguments pages = {"README.md"};
  std::error_code none;
  for (const auto& entry : fs::directory_iterator("docs", none)) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

class Manual : public ::testing::TestWithParam<std::string> {};

TEST_P(Manual, CommandsDoWhatThePageSays) {
  const Workspace work;
  for (const char* name : {"README.md", "docs", "proto", "samples"}) {
    if (fs::exists(name)) {
      fs::copy(name, work.Path(name), fs::copy_options::recursive);
    }
  }
  const auto [grpc, http] = FreePorts(work);
  const std::vector<Step> steps = StepsOf(work, ReadFile(GetParam()));
  work.Write(
      ".script",
      absl::StrReplaceAll(ScriptOf(steps), {{":7484", grpc}, {":7480", http}}));

  const Outcome outcome = work.Run({"bash", ".script"});
  const Arguments parts = absl::StrSplit(
      absl::StrReplaceAll(outcome.out, {{grpc, ":7484"}, {http, ":7480"}}),
      '\036');
  ASSERT_EQ(parts.size(), 2 * steps.size() + 1) << outcome;
  for (size_t i = 0; i < steps.size(); ++i) {
    const auto& [command, expected] = steps[i];
    const std::string& output = parts[2 * i];
    EXPECT_TRUE(parts[2 * i + 1] == "0" || expected.starts_with("pith: "))
        << command << "failed:\n"
        << output;
    EXPECT_TRUE(Matches(output, expected)) << command << "printed:\n"
                                           << output << "and not:\n"
                                           << expected;
  }
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, ::testing::ValuesIn(Pages()),
                         [](const auto& page) {
                           return absl::StrReplaceAll(
                               fs::path(page.param).stem().string(),
                               {{"-", "_"}});
                         });

}  // namespace
}  // namespace pith::testing
