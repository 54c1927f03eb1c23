#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>

#include "translator/front/preprocess/token.h"

namespace esslc::pp {

// A vector of tokens whose spare room the lexer may write to. It grows in place where it can.
class TokenList {
 public:
  TokenList() = default;
  TokenList(const TokenList&) = delete;
  TokenList& operator=(const TokenList&) = delete;
  ~TokenList() { std::free(begin_); }

  std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  bool empty() const { return end_ == begin_; }
  Token& operator[](std::size_t index) const { return begin_[index]; }
  Token& back() const { return end_[-1]; }
  std::span<const Token> from(std::size_t index) const { return {begin_ + index, end_}; }

  void push(Token token) {
    make_room(1);
    *end_++ = token;
  }
  void append(std::span<const Token> tokens) {
    end_ = std::ranges::copy(tokens, make_room(tokens.size())).out;
  }
  // Copied as bytes, or GCC takes the token apart and stalls on putting it together.
  Token pop() {
    Token token;
    std::memcpy(&token, --end_, sizeof token);
    return token;
  }
  void truncate(std::size_t size) { end_ = begin_ + size; }

  // Gives the end, after which `count` tokens may be written. `set_end` takes them in.
  Token* make_room(std::size_t count) {
    if (static_cast<std::size_t>(limit_ - end_) < count) [[unlikely]] {
      grow(count);
    }
    return end_;
  }
  void set_end(Token* end) { end_ = end; }

 private:
  [[gnu::noinline]] void grow(std::size_t count) {
    const std::size_t used = size();
    const std::size_t capacity = std::max<std::size_t>(used + used / 2 + count, 256);
    auto* tokens = static_cast<Token*>(std::realloc(begin_, capacity * sizeof(Token)));
    if (tokens == nullptr) throw std::bad_alloc();
    begin_ = tokens;
    end_ = tokens + used;
    limit_ = tokens + capacity;
  }

  Token* begin_ = nullptr;
  Token* end_ = nullptr;
  Token* limit_ = nullptr;
};

}  // namespace esslc::pp
