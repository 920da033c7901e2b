# pith_fuzzer(NAME LIBRARY...) makes the libFuzzer program fuzz_NAME of NAME.cc. It links only with
# Clang, as tests/long/fuzz builds it.
function(pith_fuzzer name)
  add_executable(fuzz_${name} ${name}.cc)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

pith_fuzzer(corpus_file pith_client_io)
pith_fuzzer(requests pith_compat pith_grpc)
pith_fuzzer(text pith_engine)
pith_fuzzer(model_file pith_engine)
pith_fuzzer(documents pith_client_io pith_engine)
pith_fuzzer(http pith_http)
pith_fuzzer(tokenizer pith_engine)
