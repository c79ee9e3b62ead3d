# Writes OUTPUT, a C++ source that defines `page_files` with the text of each of FILES.

set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" text)
  string(APPEND entries "      {\"${name}\", R\"page_file(${text})page_file\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"page_files.h\"

std::vector<gladder::web::PageFile> gladder::web::page_files() {
  return {
${entries}  };
}
")
