find_package(OpenSSL REQUIRED)
target_link_libraries(pith_server PRIVATE OpenSSL::Crypto)

pith_embed(pith_server DefaultModel ${PROJECT_SOURCE_DIR}/models/default.pith)
pith_embed(pith_server ClassicModel ${PROJECT_SOURCE_DIR}/models/classic.pith)
