find_package(PNG REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)

target_sources(gladder_life PRIVATE
  apgcode.cpp board_rows.cpp built_in.cpp choice.cpp comments.cpp fields.cpp grid_game_input.cpp
  json_matrix.cpp life_10x.cpp picture_row.cpp rle_lines.cpp
  load.cpp macrocell_reader.cpp macrocell_writer.cpp mcell.cpp pbm.cpp placement.cpp
  plaintext.cpp png.cpp recognise.cpp rle.cpp run_decoder.cpp run_encoder.cpp save.cpp soup.cpp
  text_matrix.cpp writing.cpp xlife.cpp zip.cpp)
target_link_libraries(gladder_life PRIVATE PNG::PNG PkgConfig::LIBZIP)
