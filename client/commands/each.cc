#include "client/commands/each.h"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "client/failure.h"
#include "client/json/answer_lines.h"
#include "client/terminal/in_order.h"
#include "client/terminal/output.h"
#include "client/terminal/progress.h"

namespace pith::client {
namespace {

namespace fs = std::filesystem;

// Links to folders are not followed, since they may loop. A folder that cannot
// be listed is added as it is, and so fails in its turn.
void AddFiles(const fs::path& path, std::vector<std::string>& files) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(path, error);
       entry != fs::directory_iterator(); entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.'))
      entries.push_back(*entry);
  }
  if (error) files.push_back(path);
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_regular_file(error)) {
      files.push_back(entry.path());
    } else if (entry.is_directory(error) && !entry.is_symlink(error)) {
      AddFiles(entry.path(), files);
    }
  }
}

// Has neither a result nor an error if its failure ends the command.
struct File {
  std::string path;
  std::optional<std::string> result;
  std::optional<std::string> error;
};

void WorkOn(File& file, const ResultOfFile& result_of) try {
  file.result = result_of(file.path);
} catch (const Failure& failure) {
  if (failure.code() == absl::StatusCode::kUnknown) {
    file.error = failure.what();
  } else if (failure.code() == absl::StatusCode::kResourceExhausted) {
    file.error = fmt::format("{}: {}", file.path, failure.what());
  } else {
    throw;  // It is about the daemon, and would come for every file.
  }
}

}  // namespace

void PrintForEachFile(const Session& session,
                      const std::vector<std::string>& paths,
                      const ResultOfFile& result_of) {
  constexpr int kMostAhead = 1000;  // Of a slow file.
  std::vector<std::string> files;
  for (const std::string& path : paths) AddFiles(path, files);
  if (files.empty()) {
    throw Failure("there is no file in {}; check the path", paths[0]);
  }
  size_t taken = 0;
  int64_t results = 0;
  int64_t errors = 0;
  ProgressBar progress;
  const auto read = [&](File& file) {
    if (taken == files.size()) return false;
    file.path = files[taken++];
    return true;
  };
  const auto work = [&](File& file) { WorkOn(file, result_of); };
  const auto print = [&](const File& file) {
    if (ToTerminal() || file.error) progress.Wipe();
    if (file.result) {
      if (results++ > 0 && !session.json()) Print("\n");
      PrintText(*file.result);
    } else if (file.error) {
      ++errors;
      session.json() ? Print(ErrorLine(file.path, *file.error))
                     : Note(*file.error);
    }
    progress.Update("files", results + errors, std::ssize(files));
  };
  InOrder<File>::Run(std::min<size_t>(session.batches(), files.size()),
                     kMostAhead, {read, work, print});
  if (errors > 0) throw Failure("{} of {} files failed", errors, files.size());
}

}  // namespace pith::client
