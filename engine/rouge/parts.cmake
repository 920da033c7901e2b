pith_embed(pith_engine RougeIrregularForms ${CMAKE_CURRENT_LIST_DIR}/irregular_forms.tsv)
pith_embed(pith_engine RougeStopWords ${CMAKE_CURRENT_LIST_DIR}/stop_words.txt)
