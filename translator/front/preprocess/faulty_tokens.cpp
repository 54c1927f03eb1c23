#include "translator/front/preprocess/faulty_tokens.h"

#include "translator/base/characters.h"
#include "translator/front/preprocess/numbers.h"

namespace esslc::pp {
namespace {

std::string describe_character(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first > ' ' && first < 0x7F) return fmt::format("`{}`", text);
  const std::optional<char32_t> code = code_point_of(text);
  if (!code || text.size() == 1) return fmt::format("the byte 0x{:02X}", first);
  return fmt::format("the character U+{:04X}", std::uint32_t{*code});
}

void report_character(Context& context, const Token& token) {
  const std::string_view text = context.spelling(token);
  if (text.front() == '#') {
    context.shader.is_incomplete = true;
    context.report(rules::stray_hash, token)
        .help(Sources::is_expansion(token.location) ? "ESSL has no `#` or `##` operator in macros"
                                                    : "start a directive on a line of its own");
    return;
  }
  const auto report = context.report(rules::invalid_character, token, describe_character(text));
  if (text == "\\") report.help("to continue a line, make `\\` its very last character");
  if (text == "\xC2\xA0") report.help("this is a no-break space; replace it with a plain one");
}

}  // namespace

Token diagnose(Context& context, Token token) {
  if (token.kind != TokenKind::number) {
    report_character(context, token);
    token.kind = TokenKind::invalid;
    return token;
  }

  const std::string_view text = context.spelling(token);
  const Number number = read_number(text);
  const bool clamps_integers = context.shader.version < 130;
  const bool is_float = number.kind == TokenKind::float_literal;
  token.kind = number.kind;
  token.value = number.bits;
  if (number.kind == TokenKind::invalid) {
    context.report(rules::invalid_number, token, text);
  } else if (lacks_suffix(number, context.shader.version)) {
    const std::string_view glsl = is_float ? "GLSL 1.20" : "GLSL 1.30";
    context.report(rules::literal_suffix, token, text, context.shader.is_es ? "ESSL 3.00" : glsl)
        .help(fmt::format("write `{}`", text.substr(0, text.size() - 1)));
    if (!is_float) token.kind = TokenKind::invalid;
  } else if (is_float) {
    context.report(rules::float_too_large, token, text);
  } else {
    context.report(clamps_integers ? rules::integer_clamped : rules::integer_too_large, token,
                   text);
  }
  return token;
}

}  // namespace esslc::pp
