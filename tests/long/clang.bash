#!/usr/bin/env bash
# Chooses the one build that the fuzzers and the address sanitizer share: by Clang, with GCC's
# standard library.

scripts/install clang-22 libclang-rt-22-dev llvm-22
CXXFLAGS=--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")
export CC=clang-22 CXX=clang++-22 CXXFLAGS
export PITH_BUILD=build-fuzz PITH_CMAKE=-DPITH_SANITIZE=fuzzer-no-link,address,undefined
