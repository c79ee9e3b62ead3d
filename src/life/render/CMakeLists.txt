find_package(GIF REQUIRED)
find_package(PNG REQUIRED)

target_sources(gladder_life PRIVATE
  picture_layout.cpp gif.cpp palette.cpp period_key.cpp plot.cpp png.cpp png_encoder.cpp sample.cpp
  svg.cpp)
target_link_libraries(gladder_life PRIVATE GIF::GIF PNG::PNG)
