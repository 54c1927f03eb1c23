#include "translator/project/containers/glsl_text.h"

#include <algorithm>
#include <array>

#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr std::size_t longest_gap = 64;  // between `void` and `main`
constexpr std::size_t longest_parameters = 256;

// Calls `test` with each directive, from its name on, until that gives true.
template <typename Test>
bool any_directive(std::string_view code, const Test& test) {
  while (!code.empty()) {
    const std::string_view line = trim_start(take_until(code, '\n'));
    if (line.starts_with('#') && test(trim_start(line.substr(1)))) return true;
  }
  return false;
}

// What the body's text starts with is its `{`.
bool is_closed(std::string_view body) {
  std::size_t depth = 0;
  return std::ranges::any_of(body, [&](char c) {
    if (c == '{') ++depth;
    return c == '}' && --depth == 0;
  });
}

bool are_shadertoys(std::string_view parameters) {
  const std::string_view colour = take_until(parameters, ',');
  return contains(colour, "out") && contains(colour, "vec4") && contains(parameters, "vec2") &&
         !contains(parameters, ",");
}

// After `void`.
std::optional<EntryPoint::Kind> take_signature(std::string_view& code) {
  code = trim_start(code);
  if (!code.starts_with("main")) return std::nullopt;
  const std::string_view name = take_word(code);
  code = trim_start(code);
  const std::size_t end = code.substr(0, longest_parameters).find(')');
  if (!code.starts_with('(') || end == code.npos) return std::nullopt;
  const std::string_view parameters = trim_start(trim_end(code.substr(1, end - 1)));
  code = trim_start(code.substr(end + 1));
  if (!code.starts_with('{')) return std::nullopt;
  if (name == "mainImage") {
    return are_shadertoys(parameters) ? EntryPoint::Kind::shadertoy
                                      : EntryPoint::Kind::other_main_image;
  }
  if (name != "main" || (!parameters.empty() && parameters != "void")) return std::nullopt;
  return EntryPoint::Kind::main;
}

}  // namespace

bool mentions_main(std::string_view text) {
  constexpr std::string_view name = "main";
  for (std::size_t at = text.find(name); at != std::string_view::npos;
       at = text.find(name, at + 1)) {
    if (trim_end(text.substr(0, at)).ends_with("void") &&
        trim_start(text.substr(at + name.size())).starts_with('(')) {
      return true;
    }
  }
  return false;
}

bool may_hold_shader(std::string_view script) {
  constexpr std::string_view type = "void";
  for (std::size_t at = script.find(type); at != script.npos; at = script.find(type, at + 1)) {
    std::string_view rest = script.substr(at + type.size(), longest_gap);
    while (!rest.empty() && (rest[0] <= ' ' || contains("\\'\"`,+", rest.substr(0, 1)))) {
      rest.remove_prefix(rest[0] == '\\' && rest.size() > 1 ? 2 : 1);
    }
    if (rest.starts_with("main")) return true;
  }
  return false;
}

std::string without_comments(std::string_view text) {
  std::string code(text);
  for (std::size_t at = text.find('/'); at != text.npos; at = text.find('/', at + 1)) {
    const bool is_block = text.substr(at).starts_with("/*");
    if (!is_block && !text.substr(at).starts_with("//")) continue;
    const std::size_t found = is_block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
    const std::size_t end = found == text.npos ? text.size() : found + (is_block ? 2 : 0);
    for (; at < end; ++at) {
      if (text[at] != '\n' && text[at] != '\r') code[at] = ' ';
    }
    --at;
  }
  return code;
}

std::optional<EntryPoint> find_entry_point(std::string_view code) {
  constexpr std::string_view type = "void";
  std::optional<EntryPoint::Kind> found;
  std::string_view body;
  for (std::size_t at = code.find(type); at != code.npos; at = code.find(type, at + 1)) {
    std::string_view rest = code.substr(at + type.size());
    const auto kind = take_signature(rest);
    // The last counts, since conditions may give one body several heads.
    if (!kind || (found == EntryPoint::Kind::main && kind != found)) continue;
    found = kind;
    body = rest;
  }
  if (!found) return std::nullopt;
  return EntryPoint{*found, is_closed(body)};
}

bool looks_like_glsl(std::string_view code) {
  constexpr auto words = std::to_array<std::string_view>(
      {"vec2", "vec3", "vec4", "mat2", "mat3", "mat4", "ivec2", "ivec4", "uvec4", "sampler2D",
       "attribute", "varying", "precision", "highp", "mediump", "lowp", "discard"});
  if (contains(code, "#version")) return true;
  while (!code.empty()) {
    const std::string_view word = take_word(code);
    if (word.starts_with("gl_") || std::ranges::count(words, word) != 0) return true;
  }
  return false;
}

bool has_quotes(std::string_view code) {
  while (!code.empty()) {
    const std::string_view line = trim_start(take_until(code, '\n'));
    if (!line.starts_with('#') && line.find_first_of("\"'`") != line.npos) return true;
  }
  return false;
}

std::optional<Stage> StageSigns::stage() const {
  if (of_vertex == of_fragment) return std::nullopt;
  return of_vertex ? Stage::vertex : Stage::fragment;
}

StageSigns stage_signs_in(std::string_view code) {
  constexpr auto vertex_words = std::to_array<std::string_view>(
      {"gl_Position", "gl_PointSize", "gl_VertexID", "gl_InstanceID", "attribute"});
  constexpr auto fragment_words =
      std::to_array<std::string_view>({"gl_PointCoord", "gl_FrontFacing", "discard", "mainImage"});
  StageSigns signs;
  while (!code.empty()) {
    const std::string_view word = take_word(code);
    if (word == "shader_stage") {
      const std::string_view stage = take_word(code);
      return {stage == "vertex", stage == "fragment"};
    }
    signs.of_vertex |= std::ranges::count(vertex_words, word) != 0;
    signs.of_fragment |=
        word.starts_with("gl_Frag") || std::ranges::count(fragment_words, word) != 0;
  }
  return signs;
}

bool has_host_conditions(std::string_view code) {
  return any_directive(code, [](std::string_view directive) {
    if (!directive.starts_with("if") && !directive.starts_with("elif")) return false;
    for (take_word(directive); !directive.empty();) {
      const std::string_view word = take_word(directive);
      if (is_identifier(word) && word != "defined" && !word.starts_with("GL_")) return true;
    }
    return false;
  });
}

bool has_host_pragmas(std::string_view code) {
  return any_directive(code, [](std::string_view directive) {
    return take_word(directive) == "pragma" &&
           !contains("optimize debug STDGL once shader_stage", take_word(directive));
  });
}

}  // namespace esslc::project
