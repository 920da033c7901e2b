// bench_terms < WORDS
//
// Prints the hash of each English word's stem, one a line.

#include <iostream>
#include <string>

#include "bench/frame/cases.h"

int main() {
  for (std::string word; std::cin >> word;) {
    const pith::Document document = pith::bench::OrExit(
        pith::Analyze({.texts = {{word}}, .language = "en"}));
    std::cout << document.terms.at(0).hash << '\n';
  }
}
