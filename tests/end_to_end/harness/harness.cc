#include "tests/end_to_end/harness/harness.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace pith::testing {
namespace {

namespace fs = std::filesystem;

std::string BuildFolder() {
  return fs::read_symlink("/proc/self/exe").parent_path();
}

// `env` sets the folder and the variables, and looks the program up in the new
// PATH. `setpriv` ends it if the test crashes.
Arguments Wrapped(const Workspace& work, const Arguments& command,
                  const Setting& setting) {
  Arguments line = {"env", "--chdir", work.Path("")};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view entry = *variable;
    if (!entry.starts_with("PITH_") && !entry.starts_with("XDG_")) continue;
    line.insert(line.end(),
                {"--unset", std::string(entry.substr(0, entry.find('=')))});
  }
  line.push_back("HOME=" + work.Path(""));
  line.push_back("PATH=" + BuildFolder() + ":" + std::getenv("PATH"));
  for (const auto& [name, value] : setting.environment) {
    line.push_back(std::string(name).append("=").append(value));
  }
  line.insert(line.end(), command.begin(), command.end());
  line.insert(line.begin(), {"setpriv", "--pdeathsig", "KILL"});
  return line;
}

int ExitStatus(int ending) {
  return WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
}

}  // namespace

const std::string& Outcome::ok() const {
  if (status == 0) return out;
  throw std::runtime_error("exit status " + std::to_string(status) + ": " +
                           err);
}

bool Outcome::Refused(int expected, std::string_view words) const {
  return status == expected && std::ranges::count(err, '\n') == 1 &&
         err.contains(words);
}

std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
  return out << "exit status " << outcome.status
             << "\nout: " << outcome.out.substr(0, 2000)
             << "\nerr: " << outcome.err;
}

Workspace::Workspace() : folder_(fs::temp_directory_path() / "pith-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) {
    throw std::runtime_error("cannot make " + folder_);
  }
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Workspace::Path(std::string_view name) const {
  return fs::path(folder_) / name;
}

std::string Workspace::Write(std::string_view name,
                             std::string_view bytes) const {
  const fs::path path = Path(name);
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string Workspace::Read(std::string_view name) const {
  return ReadFile(Path(name));
}

Outcome Workspace::Pith(Arguments arguments, const Setting& setting) const {
  arguments.insert(arguments.begin(), "pith");
  return Run(arguments, setting);
}

Outcome Workspace::Run(const Arguments& command, const Setting& setting) const {
  return Process(*this, command, setting).Wait();
}

Process::Process(const Workspace& work, const Arguments& command,
                 const Setting& setting) {
  static std::atomic<int> count = 0;
  streams_ = work.Write(".streams/" + std::to_string(++count), setting.input);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, streams_.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, (streams_ + ".out").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams_ + ".err").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  Arguments line = Wrapped(work, command, setting);
  std::vector<char*> words(line.size() + 1);
  std::ranges::transform(line, words.begin(),
                         [](std::string& word) { return word.data(); });
  const int error =
      posix_spawnp(&pid_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + line.front());
}

Process::~Process() {
  if (!Running()) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool Process::Running() {
  int ending = 0;
  if (status_ < 0 && waitpid(pid_, &ending, WNOHANG) == pid_) {
    status_ = ExitStatus(ending);
  }
  return status_ < 0;
}

void Process::Signal(int signal) {
  if (Running()) kill(pid_, signal);
}

Outcome Process::Wait() {
  int ending = 0;
  if (status_ < 0 && waitpid(pid_, &ending, 0) == pid_) {
    status_ = ExitStatus(ending);
  }
  return {status_, out(), err()};
}

std::string Process::out() const { return ReadFile(streams_ + ".out"); }
std::string Process::err() const { return ReadFile(streams_ + ".err"); }

Daemon::Daemon(const Workspace& work, Arguments flags)
    : work_(work), command_(std::move(flags)) {
  if (!std::ranges::contains(command_, "--listen")) {
    command_.insert(command_.end(), {"--listen", "127.0.0.1:0"});
  }
  command_.insert(command_.begin(), "pithd");
  Start();
}

void Daemon::Start() {
  process_ = std::make_unique<Process>(work_, command_);
  Await("pithd to listen", [this] {
    if (!process_->Running()) {
      throw std::runtime_error("pithd ended: " + process_->err());
    }
    address_ = LoggedAddress("listening");
    return !address_.empty();
  });
}

std::string Daemon::LoggedAddress(std::string_view event) const {
  const std::string quoted = R"("event":")" + std::string(event) + '"';
  std::istringstream log(process_->err());
  for (std::string line; std::getline(log, line) && !log.eof();) {
    if (line.contains(quoted)) return Json(line)["address"].string();
  }
  return "";
}

std::string Daemon::Metrics() const {
  return work_
      .Run({"curl", "--silent", "--noproxy", "*",
            LoggedAddress("metrics") + "/metrics"})
      .ok();
}

void Daemon::Reload() {
  const size_t logged = process_->err().size();
  process_->Signal(SIGHUP);
  Await("pithd to reload", [&] {
    return process_->err().find(R"("reloaded")", logged) != std::string::npos;
  });
}

Outcome Daemon::Stop(int signal) {
  process_->Signal(signal);
  return process_->Wait();
}

Outcome Daemon::Pith(Arguments arguments, const Setting& setting) const {
  arguments.insert(arguments.begin(), {"--server", address_});
  return work_.Pith(std::move(arguments), setting);
}

std::string SourcePath(std::string_view name) { return fs::absolute(name); }

std::string ReadFile(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return (std::ostringstream() << file.rdbuf()).str();
}

void Await(std::string_view what, const std::function<bool()>& condition) {
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("waited in vain for " + std::string(what));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace pith::testing
