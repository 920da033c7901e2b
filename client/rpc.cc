#include "client/rpc.h"

#include <algorithm>
#include <chrono>
#include <random>
#include <thread>

namespace pith::client {

bool BackOff(int attempt) {
  if (attempt >= 40) return false;
  std::random_device random;
  const int most = 8 << std::min(attempt, 8);
  std::this_thread::sleep_for(std::chrono::milliseconds(
      std::uniform_int_distribution(1, most)(random)));
  return true;
}

}  // namespace pith::client
