#pragma once

#include <span>
#include <string>
#include <string_view>

// Spells data so that C99 and C++ read it alike. An initialiser is what follows the `=`.
namespace esslc::project {

std::string string_literal(std::string_view text);
void append_string_literal(std::string& code, std::string_view text);

void append_text_initialiser(std::string& code, std::string_view text);
void append_words_initialiser(std::string& code, std::string_view bytes);
void append_list_initialiser(std::string& code, std::span<const std::string> items);

}  // namespace esslc::project
