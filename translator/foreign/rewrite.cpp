#include "translator/foreign/rewrite.h"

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

void Rewrite::write(std::size_t index, std::string& text) const {
  const auto found = edits_.find(index);
  if (found == edits_.end()) {
    text += shader[index];
    return;
  }
  const Edit& edit = found->second;
  if (!edit.lines_before.empty() && !text.ends_with('\n')) text += '\n';
  text += edit.lines_before + edit.before + edit.replacement.value_or(std::string(shader[index])) +
          edit.after;
}

std::string Rewrite::text() const {
  std::string text;
  for (std::size_t index = 0; index < shader.size(); ++index) {
    text += shader.space_before(index);
    write(index, text);
  }
  return text + '\n' + tail_;
}

Listing Rewrite::listing() const {
  Listing listing;
  std::string& text = listing.text;
  listing.lines.reserve(shader.size());
  auto next_edit = edits_.begin();
  for (std::size_t index = 0; index < shader.size(); ++index) {
    if (next_edit == edits_.end() || next_edit->first != index) {
      text.append(shader[index]).push_back('\n');
      listing.lines.push_back(shader.location(index));
      continue;
    }
    ++next_edit;
    const std::size_t start = text.size();
    write(index, text);
    text += '\n';
    const auto count = std::ranges::count(std::string_view(text).substr(start), '\n');
    listing.lines.insert(listing.lines.end(), static_cast<std::size_t>(count),
                         shader.location(index));
  }
  text += tail_;
  return listing;
}

}  // namespace esslc::foreign
