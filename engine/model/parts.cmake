pith_embed(pith_engine Classic1 ${PROJECT_SOURCE_DIR}/models/classic-1.pith)
pith_embed(pith_engine Default1 ${PROJECT_SOURCE_DIR}/models/default-1.pith)
pith_embed(pith_engine Default2 ${PROJECT_SOURCE_DIR}/models/default-2.pith)
pith_embed(pith_engine WordVectors ${PROJECT_SOURCE_DIR}/models/word-vectors.bin)
