#include "translator/bridge/foreign/shader.h"

#include <algorithm>

namespace esslc::foreign {

Shader::Shader(Stage shader_stage, std::string text, const std::vector<TextToken>& tokens)
    : stage(shader_stage), text_(std::move(text)) {
  tokens_.reserve(tokens.size());
  for (const TextToken& token : tokens) {
    tokens_.push_back({token, static_cast<std::uint32_t>(tokens.size())});
  }
  version = std::stoi(std::string(version_line()));
  is_es = version_line().ends_with("es");
  match_brackets();
}

void Shader::match_brackets() {
  std::vector<std::uint32_t> open;
  std::uint32_t declaration = 0;
  for (std::uint32_t i = 0; i < size(); ++i) {
    const std::string_view token = (*this)[i];
    tokens_[i].declaration = declaration;
    tokens_[i].is_in_layout = !open.empty() && (*this)[open.back() - 1] == "layout";
    bool ends_declaration = token == ";" || (token.starts_with('#') && i == declaration);
    if (is_opener(token)) {
      open.push_back(i);
    } else if (is_closer(token) && !open.empty()) {
      tokens_[open.back()].closer = i;
      ends_declaration = token == "}" && (*this)[open.back() - 1] == ")";
      open.pop_back();
    }
    if (ends_declaration && open.empty()) declaration = i + 1;
  }
}

std::string_view Shader::space_before(std::size_t index) const {
  const std::size_t start = index == 0 ? 0 : tokens_[index - 1].offset + tokens_[index - 1].length;
  return std::string_view(text_).substr(start, tokens_[index].offset - start);
}

std::size_t Shader::find(std::string_view token, std::size_t from) const {
  for (std::size_t index = from; index < size(); ++index) {
    const Token& each = tokens_[index];
    if (each.length == token.size() && text_[each.offset] == token.front() &&
        (*this)[index] == token) {
      return index;
    }
  }
  return size();
}

std::vector<std::size_t> Shader::find_all(std::string_view token) const {
  std::vector<std::size_t> found;
  for (std::size_t index = find(token); index < size(); index = find(token, index + 1)) {
    found.push_back(index);
  }
  return found;
}

std::size_t Shader::find_in_layout(std::string_view qualifier) const {
  std::size_t index = find(qualifier);
  while (index < size() && !is_layout_qualifier(index)) index = find(qualifier, index + 1);
  return index;
}

std::size_t Shader::first_inside(std::size_t opener) const {
  std::size_t index = opener + 1;
  while ((*this)[index].starts_with('#')) ++index;
  return std::min(index, size());
}

std::size_t Shader::next(std::size_t index) const {
  return first_inside(is_opener((*this)[index]) ? closer_of(index) : index);
}

std::size_t Shader::past_subscripts(std::size_t index) const {
  while ((*this)[index] == "[") index = next(index);
  return index;
}

std::size_t Shader::end_of_expression(std::size_t first) const {
  std::size_t index = first;
  for (; index < size(); index = next(index)) {
    const std::string_view token = (*this)[index];
    if (token == "," || token == ";" || is_closer(token)) break;
  }
  return index;
}

bool Shader::follows_type(std::size_t index) const {
  const std::string_view before = (*this)[index - 1];
  return is_name(before) && !is_one_of(before, {"return", "else", "do", "case"});
}

bool Shader::declares_function(std::string_view name) const {
  return std::ranges::any_of(find_all(name), [this](std::size_t index) {
    return follows_type(index) && (*this)[index + 1] == "(";
  });
}

std::string_view extension_in(std::string_view token) {
  constexpr std::string_view start = "#extension ";
  if (!token.starts_with(start)) return {};
  token.remove_prefix(start.size());
  return token.substr(0, token.find_first_of(" :"));
}

}  // namespace esslc::foreign
