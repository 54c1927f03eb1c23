#include "translator/bridge/foreign/shader.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace esslc::foreign {

Shader::Shader(Stage shader_stage, std::string text, const std::vector<TextToken>& tokens)
    : stage(shader_stage),
      text_(std::move(text)),
      size_(static_cast<std::uint32_t>(tokens.size())),
      first_uses_{size_} {
  tokens_.reserve(tokens.size());
  for (const TextToken& token : tokens) tokens_.push_back({token, size_});
  version = std::stoi(std::string(version_line()));
  is_es = version_line().ends_with("es");
  match_brackets();
  link_tokens();
}

void Shader::match_brackets() {
  std::vector<std::uint32_t> open;
  std::uint32_t declaration = 0;
  for (std::uint32_t i = 0; i < size(); ++i) {
    const Spelling token = (*this)[i];
    if (i != 0 && token.is_directive()) directives_.push_back(i);
    tokens_[i].declaration = declaration;
    tokens_[i].is_in_layout = !open.empty() && (*this)[open.back() - 1] == "layout";
    bool ends_declaration = token == ";" || (token.is_directive() && i == declaration);
    if (token.is_opener()) {
      open.push_back(i);
    } else if (token.is_closer() && !open.empty()) {
      tokens_[open.back()].closer = i;
      ends_declaration = token == "}" && (*this)[open.back() - 1] == ")";
      open.pop_back();
    }
    if (ends_declaration && open.empty()) declaration = i + 1;
  }
}

// From the end, so that each token finds those that follow it done.
void Shader::link_tokens() {
  for (std::uint32_t i = size_; i-- > 0;) {
    const Spelling text = (*this)[i];
    Token& token = tokens_[i];
    token.next = static_cast<std::uint32_t>(first_inside(text.is_opener() ? token.closer : i));
    if (!is_name(text)) continue;
    token.word = find_word(text);
    if (token.word == WordId::none) {
      token.word = static_cast<WordId>(first_uses_.size());
      words_.add(std::hash<std::string_view>()(text), token.word);
      first_uses_.push_back(size_);
    }
    token.next_use = std::exchange(first_uses_[index_of(token.word)], i);
  }
}

WordId Shader::find_word(std::string_view name) const {
  const auto is_it = [&](WordId word) { return (*this)[first_use(word)] == name; };
  return words_.find(std::hash<std::string_view>()(name), is_it).value_or(WordId::none);
}

std::vector<Spelling> Shader::words() const {
  std::vector<Spelling> words;
  words.reserve(first_uses_.size());
  for (std::size_t id = 1; id < first_uses_.size(); ++id) words.push_back((*this)[first_uses_[id]]);
  return words;
}

std::string_view Shader::text_of(std::size_t first, std::size_t last) const {
  const std::size_t start = tokens_[first].offset;
  return {text_.data() + start, tokens_[last].offset + tokens_[last].length - start};
}

std::vector<std::size_t> Shader::find_all(std::string_view name) const {
  std::vector<std::size_t> found;
  for (std::size_t i = find(name); i < size(); i = tokens_[i].next_use) found.push_back(i);
  return found;
}

std::size_t Shader::find_in_layout(std::string_view qualifier) const {
  std::size_t index = find(qualifier);
  while (index < size() && !is_layout_qualifier(index)) index = tokens_[index].next_use;
  return index;
}

std::size_t Shader::first_inside(std::size_t opener) const {
  return (*this)[opener + 1].is_directive() ? next(opener + 1) : std::min(opener + 1, size());
}

std::size_t Shader::past_subscripts(std::size_t index) const {
  while ((*this)[index] == "[") index = next(index);
  return index;
}

std::size_t Shader::end_of_expression(std::size_t first) const {
  std::size_t index = first;
  for (; index < size(); index = next(index)) {
    const Spelling token = (*this)[index];
    if (token == "," || token == ";" || token.is_closer()) break;
  }
  return index;
}

bool Shader::follows_type(std::size_t index) const {
  const Spelling before = (*this)[index - 1];
  return is_name(before) && !before.is_one_of("return", "else", "do", "case");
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
