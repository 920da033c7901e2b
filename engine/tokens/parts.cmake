find_package(simdjson CONFIG REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
target_link_libraries(pith_engine PRIVATE PkgConfig::PCRE2 simdjson::simdjson)
