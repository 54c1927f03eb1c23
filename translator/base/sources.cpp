#include "translator/base/sources.h"

#include <algorithm>

#include "translator/base/characters.h"
#include "translator/base/format.h"

namespace esslc {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::uint32_t page_size = 1024;
constexpr std::size_t max_notes_of_a_kind = 6;

std::uint32_t count_characters(std::string_view text) {
  return static_cast<std::uint32_t>(text.size() -
                                    std::ranges::count_if(text, is_utf8_continuation));
}

std::size_t rounded_up(std::size_t size, std::size_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

std::size_t line_end_length(std::string_view text) {
  if (text.starts_with("\r\n")) return 2;
  return !text.empty() && is_line_end(text.front()) ? 1 : 0;
}

// Keeps the part of a long line that is around the byte `at`.
void set_excerpt(Position& position, std::string_view line, std::size_t at) {
  constexpr std::size_t width = 160;
  constexpr std::size_t lead = 60;
  const std::size_t start = line.size() > width && at > lead ? clipped(line, at - lead).size() : 0;
  const std::string_view shown = clipped(line.substr(start), width);
  const std::string_view opening = start > 0 ? "..." : "";
  const std::string_view closing = start + shown.size() < line.size() ? "..." : "";
  position.excerpt = fmt::format("{}{}{}", opening, shown, closing);
  position.excerpt_column =
      count_characters(opening) + count_characters(shown.substr(0, at - start)) + 1;
}

// Keeps the innermost steps of a long trace, and the outermost.
void shorten(std::vector<Location>& steps) {
  if (steps.size() > max_notes_of_a_kind) {
    steps.erase(steps.begin() + max_notes_of_a_kind - 1, steps.end() - 1);
  }
}

}  // namespace

void Sources::clear() {
  size_ = 0;
  files_.clear();
  file_names_.clear();
  splices_.clear();
  expansions_.clear();
  outermost_uses_.clear();
  expansions_.reserve(128);
}

void Sources::round_text_up(std::size_t multiple) { size_ = rounded_up(size_, multiple); }

void Sources::round_expansions_up(std::size_t multiple) {
  expansions_.resize(rounded_up(expansions_.size(), multiple));
}

char* Sources::make_room(std::size_t size) {
  const std::size_t needed = size_ + 1 + size + text_padding;
  if (needed > capacity_) {
    const std::size_t capacity = std::max(needed, capacity_ * 2);
    auto larger = std::make_unique_for_overwrite<char[]>(capacity);
    std::copy_n(buffer_.get(), std::min(size_, capacity_), larger.get());
    capacity_ = capacity;
    buffer_ = std::move(larger);
  }
  buffer_[size_] = '\n';
  return &buffer_[size_ + 1];
}

Sources::Range Sources::finish_text(const char* begin, char* end) {
  std::memset(end, 0, text_padding);
  const Range range{static_cast<std::uint32_t>(begin - characters()),
                    static_cast<std::uint32_t>(end - characters())};
  size_ = range.end + text_padding;
  return range;
}

Sources::Range Sources::add_scratch(std::string_view text) {
  char* begin = make_room(text.size());
  return finish_text(begin, begin + text.copy(begin, text.size()));
}

Sources::Range Sources::add_file(std::string_view text, const Origin& origin) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  char* const begin = make_room(text.size());
  char* end = begin;
  for (std::size_t backslash = 0; (backslash = text.find('\\')) != text.npos;) {
    const std::size_t line_end = line_end_length(text.substr(backslash + 1));
    end += text.copy(end, line_end != 0 ? backslash : backslash + 1);
    if (line_end != 0) splices_.push_back(static_cast<std::uint32_t>(end - characters()));
    text.remove_prefix(backslash + 1 + line_end);
  }
  end += text.copy(end, text.size());

  const auto name_begin = static_cast<std::uint32_t>(file_names_.size());
  file_names_ += origin.name;
  files_.push_back({finish_text(begin, end),
                    {name_begin, static_cast<std::uint32_t>(file_names_.size())},
                    origin.included_at,
                    origin.first_line,
                    origin.first_column});
  return files_.back().range;
}

const Sources::File& Sources::file_at(std::uint32_t offset) const {
  const auto begin_of = [](const File& file) { return file.range.begin; };
  return std::ranges::upper_bound(files_, offset, {}, begin_of)[-1];
}

std::string_view Sources::name_of(const File& file) const {
  return std::string_view(file_names_).substr(file.name.begin, file.name.end - file.name.begin);
}

std::size_t Sources::line_index(const File& file, std::uint32_t offset) const {
  std::vector<std::uint32_t>& starts = file.line_starts;
  if (starts.empty()) {
    starts.push_back(file.range.begin);
    auto splice = std::ranges::lower_bound(splices_, file.range.begin);
    const char* const end = characters() + file.range.end;
    for (const char* at = characters() + file.range.begin; at <= end; ++at) {
      at = find_before(at, end, [](const char* text) {
        const Block block = load_block(text);
        return (block == '\n') | ((block == '\r') & ~(load_block(text + 1) == '\n'));
      });
      const auto line_end = static_cast<std::uint32_t>(at - characters());
      for (; splice != splices_.end() && *splice <= line_end; ++splice) starts.push_back(*splice);
      if (at != end) starts.push_back(line_end + 1);
    }
  }
  return static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin()) - 1;
}

// Counted by the page, because a minified shader is one long line that may have many errors.
std::uint32_t Sources::characters_before(const File& file, std::uint32_t offset) const {
  std::vector<std::uint32_t>& counts = file.characters_before_page;
  const std::string_view text(characters() + file.range.begin, offset - file.range.begin);
  const std::size_t page = text.size() / page_size;
  if (counts.empty()) counts.push_back(0);
  while (counts.size() <= page) {
    const std::size_t start = (counts.size() - 1) * page_size;
    counts.push_back(counts.back() + count_characters(text.substr(start, page_size)));
  }
  return counts[page] + count_characters(text.substr(page * page_size));
}

// Remembered, because a chain of macros may be long, and every statement may be asked about.
Location Sources::use_of(Location location) const {
  if (!is_expansion(location)) return location;
  while (outermost_uses_.size() <= expansion_index(location)) {
    const Location use = expansions_[outermost_uses_.size()].use;
    outermost_uses_.push_back(is_expansion(use) ? outermost_uses_[expansion_index(use)] : use);
  }
  return outermost_uses_[expansion_index(location)];
}

std::string_view Sources::spelling_at(Location location) const {
  if (location == Location::none) return {};
  const char* begin = characters_at(location);
  return {begin, end_of_token(begin)};
}

std::string_view Sources::file_name(Location location) const {
  return name_of(file_at(index_of(use_of(location))));
}

std::span<const std::uint32_t> Sources::splices_in(Range range) const {
  return {std::ranges::lower_bound(splices_, range.begin),
          std::ranges::lower_bound(splices_, range.end)};
}

bool Sources::is_on_first_line(Range file, Location location) const {
  const auto splice = std::ranges::lower_bound(splices_, file.begin);
  return (splice == splices_.end() || *splice > index_of(location)) &&
         std::none_of(characters() + file.begin, characters_at(location), is_line_end);
}

Sources::Line Sources::line_of(Location location) const {
  if (location == Location::none) return {};
  const std::uint32_t offset = index_of(use_of(location));
  const File& file = file_at(offset);
  return {name_of(file), file.first_line + static_cast<std::uint32_t>(line_index(file, offset))};
}

Position Sources::position_of(Location location) const {
  if (location == Location::none) return {};
  const Location use = use_of(location);
  const File& file = file_at(index_of(use));
  const std::uint32_t offset = std::min(index_of(use), file.range.end);
  const std::size_t index = line_index(file, offset);
  const std::uint32_t start = file.line_starts[index];
  const bool is_last = index + 1 == file.line_starts.size();
  std::uint32_t end = is_last ? file.range.end : file.line_starts[index + 1];
  while (end > offset && is_line_end(buffer_[end - 1])) --end;

  Position position{.file = std::string(name_of(file))};
  position.line = file.first_line + static_cast<std::uint32_t>(index);
  position.column = (index == 0 ? file.first_column : 1) + characters_before(file, offset) -
                    characters_before(file, start);
  position.length = std::max(1U, count_characters(spelling_at(use).substr(0, end - offset)));
  set_excerpt(position, {characters() + start, end - start}, offset - start);
  return position;
}

void Sources::append_trace(Location location, std::vector<Note>& notes) const {
  if (location == Location::none) return;
  std::vector<Location> steps;
  for (; is_expansion(location); location = expansion(location).use) steps.push_back(location);
  shorten(steps);
  for (const Location step : steps) {
    const auto [spelling, use] = expansion(step);
    const bool is_in_file = index_of(spelling) <= file_at(index_of(spelling)).range.end;
    if (!is_in_file) continue;
    notes.push_back({position_of(spelling), fmt::format("from the macro `{}`", spelling_at(use))});
  }

  steps.clear();
  while ((location = file_at(index_of(location)).included_at) != Location::none) {
    steps.push_back(location);
  }
  shorten(steps);
  const auto is_same_line = [this](Location a, Location b) { return line_of(a) == line_of(b); };
  steps.erase(std::unique(steps.begin(), steps.end(), is_same_line), steps.end());
  for (const Location step : steps) notes.push_back({position_of(step), "included from here"});
}

std::vector<std::uint32_t> Sources::reading_order(Location location) const {
  std::vector<std::uint32_t> order;
  for (location = use_of(location); location != Location::none;
       location = file_at(index_of(location)).included_at) {
    order.push_back(index_of(location));
  }
  std::ranges::reverse(order);
  if (order.empty()) order.push_back(UINT32_MAX);
  return order;
}

}  // namespace esslc
