#include "translator/project/containers/html_scanner.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>

#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr std::string_view blanks = " \t\n\f\r";
constexpr std::string_view ends_of_tag_name = " \t\n\f\r/>";
constexpr std::string_view ends_of_attribute_name = " \t\n\f\r/>=";
constexpr std::string_view ends_of_bare_value = " \t\n\f\r>";

// Elements whose content is text up to their own end tag. A page that runs shaders has scripting
// on, which makes <noscript> one of them.
constexpr std::array<std::string_view, 8> text_elements{
    "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes", "noscript"};

struct NamedReference {
  std::string_view name;
  char character;
};

// Those that a type or an id has use for. Any other stays as it is written.
constexpr NamedReference named_references[] = {{"amp;", '&'},    {"lt;", '<'},    {"gt;", '>'},
                                               {"quot;", '"'},   {"apos;", '\''}, {"sol;", '/'},
                                               {"period;", '.'}, {"colon;", ':'}, {"plus;", '+'},
                                               {"num;", '#'},    {"lowbar;", '_'}};

bool skip(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

std::string_view take_first(std::string_view& text, std::size_t size) {
  const std::string_view part = text.substr(0, size);
  text.remove_prefix(part.size());
  return part;
}

void skip_past(std::string_view& text, std::string_view end) {
  take_first(text, text.find(end));
  skip(text, end);
}

// Takes what follows an `&` off the text, if that makes a character reference.
std::optional<char32_t> take_reference(std::string_view& text) {
  for (const auto& [name, character] : named_references) {
    if (skip(text, name)) return character;
  }
  std::string_view digits = text;
  if (!skip(digits, "#")) return std::nullopt;
  const int base = skip(digits, "x") || skip(digits, "X") ? 16 : 10;
  std::uint32_t code = 0;
  const char* const end =
      std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr;
  if (end == digits.data()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  skip(text, ";");
  const bool is_character = code != 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return is_character ? code : 0xFFFD;
}

std::string decode(std::string_view value) {
  std::string decoded(take_first(value, value.find('&')));
  while (skip(value, "&")) {
    append_utf8(decoded, take_reference(value).value_or('&'));
    decoded += take_first(value, value.find('&'));
  }
  return decoded;
}

bool is_name(std::string_view text, std::string_view lower_case_name) {
  return std::ranges::equal(text, lower_case_name, {}, to_lower);
}

// Whether the text starts with `opening` ("<" or "</") and then a tag of that name.
bool starts_with_tag(std::string_view text, std::string_view opening, std::string_view name) {
  return skip(text, opening) && text.size() > name.size() &&
         is_name(text.substr(0, name.size()), name) &&
         contains(ends_of_tag_name, text.substr(name.size(), 1));
}

struct Tag {
  std::string_view name;
  std::optional<std::string_view> type;
  std::optional<std::string_view> id;
  std::optional<std::string_view> source;
  bool closes_itself = false;
};

std::string_view take_value(std::string_view& html) {
  take_first(html, html.find_first_not_of(blanks));
  if (!skip(html, "=")) return {};
  take_first(html, html.find_first_not_of(blanks));
  if (skip(html, "\"")) return take_until(html, '"');
  if (skip(html, "'")) return take_until(html, '\'');
  return take_first(html, html.find_first_of(ends_of_bare_value));
}

// From the tag's name to its `>`. Nothing if the page ends first.
std::optional<Tag> take_tag(std::string_view& html) {
  Tag tag{.name = take_first(html, html.find_first_of(ends_of_tag_name))};
  while (!html.empty()) {
    tag.closes_itself = skip(html, "/>");
    if (tag.closes_itself || skip(html, ">")) return tag;
    if (contains(ends_of_tag_name, html.substr(0, 1))) {
      html.remove_prefix(1);
      continue;
    }
    const std::string_view name = take_first(html, html.find_first_of(ends_of_attribute_name, 1));
    const std::string_view value = take_value(html);
    // Of two attributes with one name, the first counts.
    if (!tag.type && is_name(name, "type")) tag.type = value;
    if (!tag.id && is_name(name, "id")) tag.id = value;
    if (!tag.source && is_name(name, "src")) tag.source = value;
  }
  return std::nullopt;
}

// After `<!--`.
void skip_comment(std::string_view& html) {
  if (skip(html, ">") || skip(html, "->")) return;
  while (!html.empty()) {
    take_first(html, html.find("--"));
    if (skip(html, "-->") || skip(html, "--!>")) return;
    take_first(html, 1);
  }
}

void skip_to_end_tag(std::string_view& html, std::string_view name) {
  while (!html.empty() && !starts_with_tag(html, "</", name)) take_first(html, html.find('<', 1));
}

// Between `<!--` and `-->` in a script, a `<script>` makes the next `</script>` mere text.
std::string_view take_script_text(std::string_view& html) {
  enum class State : std::uint8_t { plain, escaped, double_escaped } state = State::plain;
  std::size_t at = html.find('<');
  for (; at != html.npos; at = html.find_first_of(state == State::plain ? "<" : "<-", at + 1)) {
    const std::string_view rest = html.substr(at);
    if (starts_with_tag(rest, "</", "script")) {
      if (state != State::double_escaped) break;
      state = State::escaped;
    } else if (rest.starts_with("-->")) {
      state = State::plain;
    } else if (state == State::plain && rest.starts_with("<!--")) {
      state = State::escaped;
    } else if (state == State::escaped && starts_with_tag(rest, "<", "script")) {
      state = State::double_escaped;
    }
  }
  return take_first(html, at);
}

bool holds_foreign_content(const Tag& tag) {
  return is_name(tag.name, "svg") || is_name(tag.name, "math");
}

bool starts_with_letter(std::string_view text) { return !text.empty() && is_letter(text[0]); }

}  // namespace

void for_each_script(std::string_view html, Markup markup,
                     const std::function<void(const ScriptElement&)>& visit) {
  std::size_t foreign_depth = 0;  // in SVG and MathML, any tag may close itself
  for (skip_past(html, "<"); !html.empty(); skip_past(html, "<")) {
    if (skip(html, "!--")) {
      skip_comment(html);
      continue;
    }
    const bool is_end_tag = skip(html, "/");
    if (!starts_with_letter(html)) {
      if (!is_end_tag && foreign_depth > 0 && skip(html, "![CDATA[")) {
        skip_past(html, "]]>");
      } else if (is_end_tag || skip(html, "!") || skip(html, "?")) {
        skip_past(html, ">");
      }
      continue;
    }
    const std::optional<Tag> tag = take_tag(html);
    if (!tag || (!is_end_tag && is_name(tag->name, "plaintext"))) return;
    if (is_end_tag) {
      if (foreign_depth > 0 && holds_foreign_content(*tag)) --foreign_depth;
    } else if (holds_foreign_content(*tag)) {
      if (!tag->closes_itself) ++foreign_depth;
    } else if ((foreign_depth > 0 || markup == Markup::component) && tag->closes_itself) {
      continue;
    } else if (is_name(tag->name, "script")) {
      visit({decode(tag->type.value_or("")), decode(tag->id.value_or("")),
             decode(tag->source.value_or("")), take_script_text(html)});
    } else if (foreign_depth == 0) {
      for (const std::string_view name : text_elements) {
        if (is_name(tag->name, name)) skip_to_end_tag(html, name);
      }
    }
  }
}

}  // namespace esslc::project
