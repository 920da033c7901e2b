// pithd's command line.
#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "server/daemon/tls.h"
#include "server/services/limits.h"

namespace pith {

struct Flags {
  std::vector<std::string> listen = {"127.0.0.1:7484"};
  std::vector<std::string> http;
  std::filesystem::path db;
  std::filesystem::path models;
  std::vector<std::string> tokenizers;  // Each NAME=FILE.

  TlsFiles tls;
  std::filesystem::path tokens;
  bool trust_mesh = false;
  std::vector<std::string> http_hosts;
  std::vector<std::string> http_origins;

  std::string probe_listen;
  std::string metrics_listen;
  bool public_metrics = false;
  std::string log_level = "info";

  int linger_seconds = 0;
  int grace_seconds = 20;
  int connection_age_seconds = 0;

  Limits limits;
};

inline constexpr int kWrongCall = 2;  // An exit status.

// Returns an exit status instead, once it has printed help or a complaint.
std::variant<Flags, int> ParseFlags(int argc, char** argv);

}  // namespace pith
