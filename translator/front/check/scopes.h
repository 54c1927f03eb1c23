#pragma once

#include <array>
#include <vector>

#include "translator/base/name_table.h"
#include "translator/ir/nodes.h"

namespace esslc::check {

struct Symbol {
  enum class Kind : std::uint8_t {
    variable,
    function,  // the first of its overloads
    structure,
    block_name,
    block_member,  // of a block without an instance name
    reported,      // undeclared, or badly declared: its uses are not reported again
  };

  Kind kind = Kind::reported;
  NameId name = NameId::none;
  Location location = Location::none;
  std::uint32_t id = 0;
  std::uint32_t field_index = 0;
  SymbolId hidden = SymbolId::none;

  ir::VariableId variable() const { return ir::VariableId{id}; }
  ir::FunctionId function() const { return ir::FunctionId{id}; }
  StructId structure() const { return static_cast<StructId>(id); }
};

// The declarations and default precisions in force. A name's entry in the name table points at its
// innermost symbol, so a look-up is no search.
class Scopes {
 public:
  // Desktop GLSL has no use for these.
  using Precisions = std::array<Precision, index_of(Base::sampler_external) + 1>;

  // Keeps a scope open for as long as it lives.
  class Scope {
   public:
    explicit Scope(Scopes& scopes)
        : scopes_(scopes), outer_start_(scopes.start_), outer_precisions_(scopes.precisions_) {
      scopes.start_ = scopes.symbols_.size();
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      scopes_.forget_innermost();
      scopes_.start_ = outer_start_;
      scopes_.precisions_ = outer_precisions_;
    }

   private:
    Scopes& scopes_;
    std::size_t outer_start_;
    Precisions outer_precisions_;
  };

  explicit Scopes(NameTable& names) : names_(names) {}

  const NameTable& names() const { return names_; }

  // The pointer lasts until the next `add`.
  const Symbol* find(NameId name) const {
    const SymbolId id = names_[name].symbol;
    return id == SymbolId::none ? nullptr : &symbols_[index_of(id) - 1];
  }

  const Symbol* find_in_innermost(NameId name) const {
    return index_of(names_[name].symbol) > start_ ? find(name) : nullptr;
  }

  void add(const Symbol& symbol) {
    SymbolId& innermost = names_[symbol.name].symbol;
    symbols_.emplace_back(symbol).hidden = innermost;
    innermost = static_cast<SymbolId>(symbols_.size());
  }

  void reserve(std::size_t count) { symbols_.reserve(count); }
  std::span<const Symbol> symbols() const { return symbols_; }

  // Of the global scope, while it is the only one.
  struct Saved {
    std::vector<Symbol> symbols;
    Precisions precisions;
  };
  Saved saved() const { return {symbols_, precisions_}; }
  void restore(const Saved& saved) {
    for (const Symbol& symbol : saved.symbols) add(symbol);
    precisions_ = saved.precisions;
  }

  // `uint` shares the default of `int`.
  Precision& default_precision(Base base) {
    return precisions_[index_of(base == Base::unsigned_integer ? Base::integer : base)];
  }

 private:
  void forget_innermost() {
    for (; symbols_.size() > start_; symbols_.pop_back()) {
      names_[symbols_.back().name].symbol = symbols_.back().hidden;
    }
  }

  NameTable& names_;
  std::vector<Symbol> symbols_;
  std::size_t start_ = 0;
  Precisions precisions_{};
};

}  // namespace esslc::check
