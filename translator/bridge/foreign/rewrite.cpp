#include "translator/bridge/foreign/rewrite.h"

#include <algorithm>

namespace esslc::foreign {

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

}  // namespace esslc::foreign
