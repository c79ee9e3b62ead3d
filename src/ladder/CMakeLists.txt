gladder_add_part(gladder_word_table lexicon/table_builder.cpp lexicon/word_table.cpp)
target_link_libraries(gladder_word_table PUBLIC gladder_support)

add_executable(gladder_embed_english lexicon/embed_english.cpp)
target_include_directories(gladder_embed_english PRIVATE . ../support)
target_link_libraries(gladder_embed_english PRIVATE gladder_word_table fmt::fmt)
gladder_set_warnings(gladder_embed_english)

set(english ${CMAKE_CURRENT_BINARY_DIR}/english_table.cpp)
add_custom_command(OUTPUT ${english}
  COMMAND gladder_embed_english ${GLADDER_ENGLISH_WORDS} ${GLADDER_SCOWL_DIR} ${english}
  DEPENDS gladder_embed_english ${GLADDER_ENGLISH_WORDS}
  COMMENT "Packing the built-in word list")
set_source_files_properties(${english} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

gladder_add_part(gladder_ladder
  ${english}
  find_ladders.cpp
  graph/adjacency.cpp
  graph/change_links.cpp
  graph/diameter.cpp
  graph/distance_search.cpp
  graph/graph_index.cpp
  graph/moves.cpp
  graph/multi_search.cpp
  graph/statistics.cpp
  lexicon/columns.cpp
  lexicon/entry_collector.cpp
  lexicon/fields.cpp
  lexicon/frequency_column.cpp
  lexicon/headings.cpp
  lexicon/json_list.cpp
  lexicon/lexicon.cpp
  lexicon/list_formats.cpp
  lexicon/offensive_words.cpp
  lexicon/pairs_file.cpp
  lexicon/problem.cpp
  lexicon/spelling.cpp
  lexicon/suggest.cpp
  puzzle/check.cpp
  puzzle/set_puzzle.cpp
  render/markup.cpp
  render/svg.cpp
  render/write_graph.cpp
  search/batch.cpp
  search/disjoint_legs.cpp
  search/explanation.cpp
  search/ladder_set.cpp
  search/longer_ladders.cpp
  search/solve.cpp
  search/two_way_search.cpp)
target_link_libraries(gladder_ladder
  PUBLIC gladder_support
  PRIVATE gladder_word_table nlohmann_json::nlohmann_json PkgConfig::UTF8PROC)
