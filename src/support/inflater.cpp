#include "inflater.h"

#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <utility>

#include "gladder/error.h"
#include "read_budget.h"
#include "text_input.h"

namespace gladder {
namespace {

constexpr std::size_t kMaxInflatedBytes = std::size_t{1} << 30;
constexpr std::size_t kInflatedBlock = std::size_t{1} << 17;

}  // namespace

Inflater::Inflater(std::function<std::string_view()> more)
    : more_(std::move(more)), block_(kInflatedBlock, '\0'), stream_(std::make_unique<z_stream>()) {
  constexpr int kGzipWindow = MAX_WBITS + 16;
  if (inflateInit2(stream_.get(), kGzipWindow) != Z_OK) throw std::bad_alloc();
}

Inflater::~Inflater() { inflateEnd(stream_.get()); }

bool Inflater::refill() {
  if (input_.empty()) input_ = more_();
  return !input_.empty();
}

// `cat a.gz b.gz` and bgzip make one file of several members. Tapes pad the last with zeros, and
// editors end it with a line. Anything else must be another member.
bool Inflater::find_next_member() {
  constexpr std::string_view kPadding("\0\r\n ", 4);
  while (refill()) {
    input_.remove_prefix(std::min(input_.find_first_not_of(kPadding), input_.size()));
    if (!input_.empty()) return inflateReset(stream_.get()) == Z_OK;
  }
  return false;
}

std::string_view Inflater::next_block() {
  z_stream& stream = *stream_;
  stream.next_out = reinterpret_cast<Bytef*>(block_.data());
  stream.avail_out = kInflatedBlock;
  while (stream.avail_out > 0 && !has_ended_) {
    refill();
    const auto offered = static_cast<uInt>(std::min(input_.size(), kInflatedBlock));
    stream.next_in = reinterpret_cast<const Bytef*>(input_.data());
    stream.avail_in = offered;
    const int status = inflate(&stream, Z_NO_FLUSH);
    input_.remove_prefix(offered - stream.avail_in);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_STREAM_END) {
      has_ended_ = !find_next_member();
    } else if (status != Z_OK) {
      damage_ = fmt::format("the gzip data is damaged ({}); get a fresh copy",
                            stream.msg != nullptr ? stream.msg : "it ends too soon");
      has_ended_ = true;
    }
  }
  return {block_.data(), kInflatedBlock - stream.avail_out};
}

std::string gunzip_if_needed(std::string bytes, ReadBudget& budget) {
  if (!is_gzip(bytes)) return bytes;
  Inflater inflater([rest = std::string_view(bytes)]() mutable { return std::exchange(rest, {}); });
  std::string text;
  for (std::string_view block; !(block = inflater.next_block()).empty();) {
    if (text.size() + block.size() > kMaxInflatedBytes) {
      throw LimitError(fmt::format("{}: inflates to more than {} GiB; unpack it first",
                                   budget.name(), kMaxInflatedBytes >> 30));
    }
    budget.claim_append(text, block.size());
    budget.note_progress(block.size());
    text += block;
  }
  if (!inflater.damage().empty()) {
    throw InputError(fmt::format("{}: {}", budget.name(), inflater.damage()));
  }
  budget.release(static_cast<double>(bytes.size()));
  return text;
}

}  // namespace gladder
