#include "translator/project/base/mapped_text.h"

#include <algorithm>
#include <utility>

#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr std::size_t page_size = 4096;
constexpr std::size_t excerpt_width = 160;
constexpr std::size_t excerpt_lead = 60;

std::uint32_t characters_in(std::string_view text) {
  return static_cast<std::uint32_t>(text.size() -
                                    std::ranges::count_if(text, is_utf8_continuation));
}

std::size_t start_of_character(std::string_view text, std::size_t at) {
  for (int step = 0; step < 3 && at > 0 && at < text.size(); ++step) {
    if (is_utf8_continuation(text[at])) --at;
  }
  return at;
}

// Keeps the part of a long line that is around the byte `at`.
void set_excerpt(Position& position, std::string_view text, std::size_t at) {
  std::string_view before = text.substr(0, at).substr(at - std::min(at, excerpt_width + 1));
  before.remove_prefix(before.find_last_of("\r\n") + 1);
  std::string_view after = text.substr(at, excerpt_width + 1);
  after = after.substr(0, after.find_first_of("\r\n"));
  if (before.size() + after.size() > excerpt_width && before.size() > excerpt_lead) {
    before.remove_prefix(start_of_character(before, before.size() - excerpt_lead));
    position.excerpt = "...";
  }
  position.excerpt += before;
  position.excerpt_column = characters_in(position.excerpt) + 1;
  const std::size_t room = start_of_character(after, excerpt_width - before.size());
  position.excerpt.append(after.substr(0, room)).append(after.size() > room ? "..." : "");
}

std::size_t skip_characters(std::string_view text, std::size_t at, std::uint32_t count) {
  for (; count > 0 && at < text.size(); --count) {
    for (++at; at < text.size() && is_utf8_continuation(text[at]);) ++at;
  }
  return at;
}

bool ends_line(std::string_view text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'));
}

bool is_javascript_blank(char32_t c) {
  constexpr std::u32string_view others = U" \u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF";
  return (c >= '\t' && c <= '\r') || (c >= 0x2000 && c <= 0x200A) || others.find(c) != others.npos;
}

}  // namespace

std::size_t leading_blanks(std::string_view text) {
  std::size_t size = 0;
  for (auto rest = text; !rest.empty() && is_javascript_blank(take_code_point(rest));) {
    size = text.size() - rest.size();
  }
  return size;
}

SourceFile::SourceFile(std::string path, std::string_view text)
    : path_(std::move(path)), text_(without_byte_order_mark(text)) {}

ByteRange SourceFile::range_of(std::string_view part) const {
  const auto begin = static_cast<std::uint32_t>(part.data() - text_.data());
  return {begin, begin + static_cast<std::uint32_t>(part.size())};
}

SourceFile::LineAndColumn SourceFile::advance(LineAndColumn start, std::size_t from,
                                              std::size_t to) const {
  for (; from < to; ++from) {
    const char c = text_[from];
    if (c <= '\r' && ends_line(text_, from)) {
      start = {.line = start.line + 1};
    } else if (!is_utf8_continuation(c)) {
      ++start.column;
    }
  }
  return start;
}

// Counted by the page, because a minified bundle is one long line that may hold many shaders.
Position SourceFile::position_of(ByteRange range) const {
  const std::size_t page = range.begin / page_size;
  const std::lock_guard lock(mutex_);
  if (page_starts_.empty()) page_starts_.emplace_back();
  for (std::size_t next = page_starts_.size(); next <= page; ++next) {
    page_starts_.push_back(advance(page_starts_.back(), (next - 1) * page_size, next * page_size));
  }
  const auto [line, column] = advance(page_starts_[page], page * page_size, range.begin);
  const std::string_view marked = text(range).substr(0, excerpt_width);
  Position position{
      .file = path_,
      .line = line,
      .column = column,
      .length = std::max(1U, characters_in(marked.substr(0, marked.find_first_of("\r\n"))))};
  set_excerpt(position, text_, range.begin);
  return position;
}

std::size_t MappedText::memory_size() const {
  return text_.size() + spans_.size() * sizeof(Span) + holes_.size() * sizeof(Hole);
}

void MappedText::append(const FileRange& origin) {
  if (origin.bytes.begin == origin.bytes.end) return;
  spans_.push_back({size(), true, origin});
  text_ += origin.file->text(origin.bytes);
}

void MappedText::append(std::string_view text, const FileRange& origin) {
  if (text.empty()) return;
  spans_.push_back({size(), false, origin});
  text_ += text;
}

std::vector<MappedText::Span>::const_iterator MappedText::span_at(std::uint32_t offset) const {
  return std::ranges::upper_bound(spans_, offset, {}, &Span::offset) - 1;
}

void MappedText::append(const MappedText& other, ByteRange part) {
  for (auto hole = std::ranges::lower_bound(other.holes_, part.begin, {}, &Hole::offset);
       hole != other.holes_.end() && hole->offset <= part.end; ++hole) {
    holes_.push_back({size() + hole->offset - part.begin, hole->expression});
  }
  if (part.begin == part.end) return;
  for (auto span = other.span_at(part.begin); span != other.spans_.end() && span->offset < part.end;
       ++span) {
    const std::uint32_t start = std::max(span->offset, part.begin);
    Span& copy =
        spans_.emplace_back(Span{size() + start - part.begin, span->is_verbatim, span->origin});
    if (!copy.is_verbatim) continue;
    ByteRange& bytes = copy.origin.bytes;
    bytes = {bytes.begin + start - span->offset,
             std::min(bytes.end, bytes.begin + part.end - span->offset)};
  }
  text_.append(other.text_, part.begin, part.end - part.begin);
}

MappedText MappedText::trimmed() const {
  ByteRange kept{static_cast<std::uint32_t>(leading_blanks(text_)), size()};
  while (kept.end > kept.begin) {
    const std::size_t last = start_of_character(text_, kept.end - 1);
    if (leading_blanks(std::string_view(text_).substr(last, kept.end - last)) == 0) break;
    kept.end = std::max(kept.begin, static_cast<std::uint32_t>(last));
  }
  if (!holes_.empty()) {
    kept = {std::min(kept.begin, holes_.front().offset), std::max(kept.end, holes_.back().offset)};
  }
  MappedText result;
  result.append(*this, kept);
  return result;
}

std::optional<FileRange> MappedText::verbatim_origin() const {
  if (spans_.size() != 1 || !spans_[0].is_verbatim) return std::nullopt;
  return spans_[0].origin;
}

FileRange MappedText::origin_of(ByteRange part) const {
  const Span& span = *span_at(part.begin);
  if (!span.is_verbatim) return span.origin;
  const auto [begin, end] = span.origin.bytes;
  return {span.origin.file,
          {begin + part.begin - span.offset, std::min(end, begin + part.end - span.offset)}};
}

Position MappedText::relocate(const Position& position) const {
  std::size_t at = 0;
  for (std::uint32_t line = 1; line < position.line && at < text_.size(); ++at) {
    if (text_[at] <= '\r' && ends_line(text_, at)) ++line;
  }
  at = skip_characters(text_, at, std::max(position.column, 1U) - 1);
  const std::size_t end = skip_characters(text_, at, position.length);
  return origin_of({static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)}).position();
}

}  // namespace esslc::project
