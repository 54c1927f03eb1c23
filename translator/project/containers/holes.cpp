#include "translator/project/containers/holes.h"

#include <algorithm>
#include <map>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/base/text.h"
#include "translator/project/containers/glsl_text.h"

namespace esslc::project {
namespace {

constexpr std::size_t longest_quotation = 48;
constexpr std::size_t bytes_looked_at = 256;  // on each side of a hole

std::string_view last_line_of(std::string_view text) {
  return trim_start(text.substr(text.rfind('\n') + 1));
}

bool is_among_statements(std::string_view before, std::string_view after) {
  if (last_line_of(before).starts_with('#')) return false;
  before = trim_end(before);
  const bool starts_statement = before.empty() || last_line_of(before).starts_with('#') ||
                                contains(";{}", before.substr(before.size() - 1));
  const std::string_view rest_of_line = trim_start(take_until(after, '\n'));
  std::string_view rest = rest_of_line;
  // In `${type} name` it starts a declaration, but not in `${head}uniform vec2 name`.
  const bool precedes_declaration = !take_word(rest).empty() && is_letter(rest_of_line[0]) &&
                                    !trim_start(rest).empty() &&
                                    is_name_character(trim_start(rest)[0]);
  return starts_statement && (rest_of_line.empty() || contains("#}", rest_of_line.substr(0, 1)) ||
                              precedes_declaration);
}

// The size of the `.0` in `${count}.0`.
std::uint32_t fraction_size(std::string_view after) {
  if (!after.starts_with('.') || (after.size() > 1 && is_letter(after[1]))) return 0;
  return static_cast<std::uint32_t>(
      std::min(after.find_first_not_of("0123456789", 1), after.size()));
}

Doubt doubt_about(const FileRange& expression, const FileRange& home) {
  std::string_view spelling = expression.file->text(expression.bytes);
  const bool is_short = spelling.size() <= longest_quotation && !contains(spelling, "\n");
  const bool is_at_home =
      expression.file == home.file && home.bytes.contains(expression.bytes.begin);
  return {is_at_home ? expression : home,
          fmt::format("{} is known only when the script runs",
                      is_short ? fmt::format("`{}`", spelling) : "a part of the text"),
          "a constant string or number is filled in, also through a relative import", false, true};
}

}  // namespace

void fill_holes(Embedding& embedding) {
  const MappedText holed = std::exchange(embedding.text, {});
  const std::string code = without_comments(holed.text());
  Doubt doubt = doubt_about(holed.holes()[0].expression, embedding.home);
  std::map<std::string_view, std::size_t> numbers;
  std::uint32_t copied = 0;
  for (const auto& [offset, expression] : holed.holes()) {
    const std::string_view before = std::string_view(code).substr(0, offset).substr(
        offset - std::min<std::size_t>(offset, bytes_looked_at));
    const std::string_view after = std::string_view(code).substr(offset, bytes_looked_at);
    if (offset > copied) embedding.text.append(holed, {copied, offset});
    copied = std::max(copied, offset);
    if (is_among_statements(before, after)) {
      doubt.hides_declarations = true;
      continue;
    }
    // `u_${name}` may make any name, and `#include <${chunk}>` or `#if ${flag}` bring any.
    const std::string_view line = last_line_of(before);
    doubt.hides_declarations |= (!before.empty() && is_name_character(before.back())) ||
                                (!after.empty() && is_name_character(after[0])) ||
                                (line.starts_with('#') && !contains(line, "define "));
    // `uniform vec4 ${name}` declares its stand-in, so each expression has one of its own.
    const auto number =
        numbers.try_emplace(expression.file->text(expression.bytes), numbers.size());
    embedding.text.append(fmt::format("{}{}", unknown_value, number.first->second), expression);
    copied = std::max(copied, offset + fraction_size(after));
  }
  embedding.text.append(holed, {copied, holed.size()});
  embedding.doubt = std::move(doubt);
}

}  // namespace esslc::project
