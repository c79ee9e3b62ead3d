// Gzip, zip and PNG. Random bytes never pass their checksums, so the input is packed here. Its
// first byte picks the container, and the next three say which byte to damage afterwards, and how.

#include <fmt/format.h>
#include <zlib.h>
#include <algorithm>

#include "gladder/life/document.h"
#include "harness.h"
#include "targets.h"

namespace gladder::fuzz {
namespace {

std::string low_first(std::size_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
  return text;
}

std::string high_first(std::size_t value) {
  const std::string text = low_first(value, 4);
  return {text.rbegin(), text.rend()};
}

std::string as_zlib(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

std::string deflated(std::string_view bytes) {
  const std::string framed = as_zlib(bytes);
  return framed.substr(2, framed.size() - 6);
}

std::string as_gzip(std::string_view bytes) {
  return "\x1f\x8b\x08" + std::string(7, '\0') + deflated(bytes) + low_first(crc_of(bytes), 4) +
         low_first(bytes.size(), 4);
}

/// Takes the text up to `mark`, and the mark.
std::string_view take_part(std::string_view& text, char mark) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// Form feeds divide the entries, and the first line of each is its name.
std::string as_zip(std::string_view entries) {
  std::string files;
  std::string directory;
  std::size_t count = 0;
  for (; !entries.empty(); ++count) {
    std::string_view content = take_part(entries, '\f');
    const std::string_view name = take_part(content, '\n');
    const std::string packed = deflated(content);
    const std::string facts = low_first(20, 4) + low_first(Z_DEFLATED, 6) +
                              low_first(crc_of(content), 4) + low_first(packed.size(), 4) +
                              low_first(content.size(), 4) + low_first(name.size(), 4);
    directory += fmt::format("PK\1\2{}{}{}{}{}", low_first(20, 2), facts, std::string(10, '\0'),
                             low_first(files.size(), 4), name);
    files += fmt::format("PK\3\4{}{}{}", facts, name, packed);
  }
  return files + directory + "PK\5\6" + low_first(0, 4) + low_first(count, 2) +
         low_first(count, 2) + low_first(directory.size(), 4) + low_first(files.size(), 6);
}

/// Form feeds divide the chunks, each of which starts with its type.
std::string as_png(std::string_view chunks) {
  std::string file = "\x89PNG\r\n\x1A\n";
  while (!chunks.empty()) {
    std::string chunk(take_part(chunks, '\f'));
    if (chunk.size() < 4) continue;
    if (chunk.starts_with("IDAT")) chunk = "IDAT" + as_zlib(chunk.substr(4));
    file += high_first(chunk.size() - 4) + chunk + high_first(crc_of(chunk));
  }
  return file;
}

std::optional<life::Pattern> cells_in(std::string bytes) {
  return unless_refused([&] { return life::read_document(std::move(bytes)).pattern; });
}

}  // namespace

void fuzz_container(std::string_view input) {
  if (input.size() < 4 || has_long_live_run(input.substr(4))) return;
  const std::string_view content = input.substr(4);
  const bool is_gzip = input[0] != 'z' && input[0] != 'p';
  std::string file = is_gzip           ? as_gzip(content)
                     : input[0] == 'z' ? as_zip(content)
                                       : as_png(content);
  const auto whole = cells_in(file);
  if (is_gzip && !content.starts_with("\x1f\x8b")) {
    require(whole == cells_in(std::string(content)), "gzip changes nothing");
    const std::size_t half = content.size() / 2;
    require(whole == cells_in(as_gzip(content.substr(0, half)) + as_gzip(content.substr(half))),
            "the members of a gzip file are joined");
  }

  // The signature stays, or the file would be of another format.
  const auto byte = [&](int at) { return static_cast<unsigned char>(input[at]); };
  const std::size_t place = 4 + (byte(1) * 256U + byte(2)) % (file.size() - 4);
  if (input[3] == '\0') {
    file.resize(place);
  } else {
    file[place] = static_cast<char>(file[place] ^ input[3]);
  }
  const auto damaged = cells_in(file);
  // No checksum covers the names in a zip, or the lack of a PNG's optional chunks.
  require(!is_gzip || !damaged || damaged == whole, "damage is refused, or changes no cell");
}

}  // namespace gladder::fuzz
