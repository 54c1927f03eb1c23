#pragma once

#include <vector>

#include "translator/front/bundle/scopes.h"
#include "translator/front/bundle/text.h"

namespace esslc::bundle {

// The statements of a text that has not been preprocessed. It has only what is so under all
// definitions; a statement that macros or conditions make unclear is left out, and exposes its
// scope.
struct Outline {
  // A statement or a directive of the global scope.
  struct Item {
    TokenRange tokens;
    bool is_removable = false;  // if nothing uses what it declares
    bool exposes_globals = false;
  };
  // Of variables that are no part of the interface. It ends with its `;`.
  struct Declaration {
    TokenRange tokens;
    TokenIndex first_name = 0;
  };
  struct Expression {
    TokenRange tokens;
    bool is_plain = false;  // it has no directive, and no name that may be a macro
  };

  std::vector<Item> items;  // these cover the text
  std::vector<Declaration> declarations;
  std::vector<Expression> expressions;
  // The braces around one statement, the `in` of a parameter, and the `void` in `f(void)`.
  std::vector<TokenIndex> needless_tokens;
  std::vector<TokenRange> main_headers;  // void main() {
};

// Also resolves the names, in `scopes`.
Outline read_outline(const Text& text, Scopes& scopes);

}  // namespace esslc::bundle
