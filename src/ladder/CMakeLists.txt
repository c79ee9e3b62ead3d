gladder_add_part(gladder_word_table
  language/graphemes.cpp
  language/language.cpp
  language/letters.cpp
  language/speller.cpp
  lexicon/packed_words.cpp
  lexicon/table_builder.cpp
  lexicon/word_table.cpp)
target_link_libraries(gladder_word_table
  PUBLIC gladder_support
  PRIVATE PkgConfig::ICU PkgConfig::UTF8PROC)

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
  cluster/assigned_reads.cpp
  cluster/assignments.cpp
  cluster/closest_pairs.cpp
  cluster/cluster.cpp
  cluster/correct.cpp
  cluster/keyed_words.cpp
  cluster/near_search.cpp
  find_ladders.cpp
  graph/adjacency.cpp
  graph/change_links.cpp
  graph/diameter.cpp
  graph/distance_search.cpp
  graph/graph_index.cpp
  graph/moves.cpp
  graph/multi_search.cpp
  graph/neighbourhood.cpp
  graph/statistics.cpp
  hunspell/affix_file.cpp
  hunspell/dictionary.cpp
  lexicon/entry_collector.cpp
  lexicon/fields.cpp
  lexicon/frequency_column.cpp
  lexicon/glossary.cpp
  lexicon/headings.cpp
  lexicon/json_list.cpp
  lexicon/lexicon.cpp
  lexicon/list_file.cpp
  lexicon/list_formats.cpp
  lexicon/offensive_words.cpp
  lexicon/pairs_file.cpp
  lexicon/problem.cpp
  lexicon/sample_sheet.cpp
  lexicon/sequence_formats.cpp
  lexicon/suggest.cpp
  lexicon/table_cut.cpp
  lexicon/table_layout.cpp
  lexicon/table_rows.cpp
  puzzle/check.cpp
  puzzle/dates.cpp
  puzzle/difficulty.cpp
  puzzle/puzzle_search.cpp
  puzzle/series.cpp
  puzzle/set_puzzle.cpp
  puzzle/setting.cpp
  render/markup.cpp
  render/svg.cpp
  render/worksheet.cpp
  render/write_graph.cpp
  render/write_puzzles.cpp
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
