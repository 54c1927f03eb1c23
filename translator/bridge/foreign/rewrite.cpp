#include "translator/bridge/foreign/rewrite.h"

#include <algorithm>

namespace esslc::foreign {
namespace {

// Whether two tokens that the source keeps apart could be read as one without the space.
bool needs_space(Spelling left, Spelling right) {
  const auto stands_alone = [](Spelling token) {
    return token.is_opener() || token.is_closer() || token.is_one_of(",", ";");
  };
  if (stands_alone(left) || stands_alone(right)) return false;
  return is_digit(left.front()) || left.front() == '.' ||
         is_name(left) == is_name_character(right.front());
}

}  // namespace

void Rewrite::replace_all(std::string_view token, const std::string& text) {
  for (const std::size_t index : shader.find_all(token)) replace(index, text);
}

void Rewrite::rename(std::size_t index) {
  replace(index, std::string(renaming_prefix).append(shader[index]));
  renamed.insert(shader[index]);
}

void Rewrite::surround(std::size_t first, std::size_t last, std::string_view before,
                       std::string_view after) {
  if (last >= shader.size()) return;
  edits_[first].before.insert(0, before);
  edits_[last].after += after;
}

void Rewrite::add_directives(std::string_view lines) {
  std::string& added = edits_[1].lines_before;
  if (added.find(lines) == std::string::npos) added.insert(0, lines);
}

void Rewrite::declare_before(std::size_t index, std::string_view lines) {
  if (index >= shader.size()) return;
  std::string& added = edits_[shader.start_of_declaration(index)].lines_before;
  if (added.find(lines) == std::string::npos) added += lines;
}

std::string Rewrite::spelling(std::size_t index) const {
  const auto found = edits_.find(index);
  if (found == edits_.end()) return std::string(shader[index]);
  const Edit& edit = found->second;
  return edit.before + edit.replacement.value_or(std::string(shader[index])) + edit.after;
}

std::string_view Rewrite::lines_before(std::size_t index) const {
  const auto found = edits_.find(index);
  return found == edits_.end() ? std::string_view() : found->second.lines_before;
}

Listing Rewrite::listing() const {
  Listing listing;
  std::string& text = listing.text;
  listing.tokens.reserve(shader.size());
  auto next_edit = edits_.begin();
  for (std::size_t index = 0; index < shader.size(); ++index) {
    if (next_edit == edits_.end() || next_edit->first != index) {
      text.append(shader[index]).push_back('\n');
      listing.tokens.push_back(index);
      continue;
    }
    const std::string lines = (next_edit++)->second.lines_before + spelling(index) + '\n';
    text += lines;
    listing.tokens.insert(listing.tokens.end(),
                          static_cast<std::size_t>(std::ranges::count(lines, '\n')), index);
  }
  text += tail_;
  return listing;
}

std::string Rewrite::tight_text() const {
  std::string text;
  text.reserve(shader.text_of(0, shader.size() - 1).size());
  auto next_edit = edits_.begin();
  for (std::size_t index = 0; index < shader.size(); ++index) {
    const Spelling token = shader[index];
    const bool is_edited = next_edit != edits_.end() && next_edit->first == index;
    if (is_edited || token.is_directive()) {
      if (index != 0) text += '\n';
      if (is_edited) text += (next_edit++)->second.lines_before;
      text += spelling(index) + '\n';
      continue;
    }
    if (!shader.space_before(index).empty() && needs_space(shader[index - 1], token)) text += ' ';
    token.size() == 1 ? text += token.front() : text += token;
  }
  return std::move(text.append("\n").append(tail_));
}

std::size_t Rewrite::place_of(std::string_view name) const {
  const std::string_view old = name.substr(std::min(renaming_prefix.size(), name.size()));
  return shader.find(name.starts_with(renaming_prefix) && renamed.contains(old) ? old : name);
}

}  // namespace esslc::foreign
