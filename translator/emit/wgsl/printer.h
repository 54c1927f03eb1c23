#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "translator/base/diagnostics.h"
#include "translator/ir/fresh_names.h"
#include "translator/ir/module.h"
#include "translator/link/stage_layout.h"
#include "translator/target/text.h"

namespace esslc::wgsl {

// From the loosest to the tightest. WGSL lets few operators meet without brackets.
enum class Precedence : std::uint8_t { any, relation, sum, product, prefix, postfix };

// Integers are only ever fetched.
constexpr bool needs_sampler(Type texture) {
  return sampler_traits(texture.base()).texel == Base::floating;
}

constexpr bool is_pointer(const ir::Variable& variable) {
  return variable.storage == ir::Storage::parameter_out ||
         variable.storage == ir::Storage::parameter_inout;
}

// A built-in input that is an int in ESSL, and unsigned in WGSL.
constexpr bool is_counter(const ir::Variable& variable) {
  return variable.builtin != BuiltinVariable::none && variable.type == int_type;
}

// Writes one module. It prints the functions first, since they decide what else is declared.
class Printer {
 public:
  Printer(ir::Module& module, const link::StageLayout& layout, bool minify,
          Diagnostics& diagnostics);

  void print(std::string& out);

 private:
  // How the output names a variable.
  struct Spelling {
    // The buffer, `in` or `out`, if the variable is a member of one.
    NameId owner = NameId::none;
    // In `resources_`, if it is a global block or sampler, or an array of them. Else 0.
    std::uint32_t first_resource = 0;
    bool is_used = false;
  };

  struct ShortName {
    NameId name = NameId::none;  // until it is asked for
    bool is_kept = false;
  };

  // A member of the entry point's input or output.
  struct Port {
    ir::VariableId variable;
    std::uint32_t location = 0;  // unless it is built in
  };

  // The entry point's input or output.
  struct Ports {
    NameId instance;
    NameId type = NameId::none;
    std::vector<Port> members;
    bool is_used_outside_main = false;
  };

  // A large constant that the code has more than once.
  struct NamedConstant {
    NameId name;
    Type type;
    const ir::Scalar* values;
  };

  enum class StructUse : std::uint8_t { none, in_code, in_buffer };

  // writer.cpp
  void directives();
  void name(NameId id) { text_.put(module_.names()[text_.is_minified() ? minified(id) : id]); }
  // Minifying leaves members alone, and the globals that `keep` is given: reflection lists them.
  void member_name(NameId id) { text_.put(module_.names()[id]); }
  void keep(NameId id) {
    if (text_.is_minified()) short_name_of(id) = {.name = id, .is_kept = true};
  }
  NameId minified(NameId id);
  ShortName& short_name_of(NameId id);
  [[noreturn]] void pass_limit(Location location, unsigned limit, std::string_view what) const;

  // entry_point.cpp
  void gather_ports();
  bool has_second_source() const;
  void entry_point();
  void port_variable(const Ports& ports);
  void port_struct(const Ports& ports);
  void port_attributes(const Port& port, bool is_varying);

  // resources.cpp
  void name_resources();
  void name_buffer(const link::StageLayout::Buffer& buffer, std::string_view instance);
  void add_resource(ir::VariableId id, NameId name);
  void resources();
  void buffer(const link::StageLayout::Buffer& buffer);
  void textures(const link::StageLayout::Sampler& sampler);
  void binding(std::uint32_t set, std::uint32_t number, std::string_view space, NameId variable);
  NameId resource_of(const ir::Expr& reference) const;
  NameId sampler_for(NameId texture);

  // declarations.cpp
  void function(const ir::Function& declared);
  void parameter(const ir::Variable& declared);
  void sampler_type(Type texture);
  void variable(const ir::Variable& declared);
  void used_globals();
  void used_structs();
  bool needs_alignment(Type type) const;
  void use_struct(Type type, StructUse use);
  void type_name(Type type);
  void open_struct(NameId id);
  void struct_member(NameId id, Type type);
  void close_declaration();
  void attribute(std::string_view start, std::uint32_t number);
  void colon();

  // statements.cpp. Those that give a bool say whether the code always ends in a jump.
  void open_braces();
  void close_braces();
  bool braces(ir::StmtId block);
  bool dissolve(const ir::Stmt& block);
  bool statements(std::span<const ir::StmtId> list, bool is_case = false);
  bool statement(const ir::Stmt& stmt);
  void simple_statement(const ir::Stmt& stmt);
  void effect(ir::ExprId id);
  bool if_else(const ir::Stmt& stmt);
  void loop_header(const ir::Stmt& stmt);
  bool loop(const ir::Stmt& stmt);
  void continuing(const ir::Stmt& block);
  bool switch_on(const ir::Stmt& stmt);
  void nest(const ir::Stmt& stmt);

  // expressions.cpp
  void expression(ir::ExprId id, Precedence context = Precedence::any);
  void reference(ir::VariableId id, Precedence context);
  void access(const ir::Expr& expr);
  void operation(const ir::Expr& expr, ir::Op op, Precedence context);
  void argument(ir::ExprId id, bool is_last);
  void arguments(std::span<const ir::ExprId> list);
  void call(const ir::Expr& expr);
  void texture(ir::ExprId sampler, bool with_sampler);

  // builtins.cpp
  void builtin_call(const ir::Expr& call);
  void texture_size(const ir::Expr& call);
  void look_up(const ir::Expr& call);
  void nearest_layer(ir::ExprId id, unsigned extra);
  void coordinates(ir::ExprId id, unsigned extra, unsigned part, Precedence context);

  // constants.cpp
  void constant(Type type, const ir::Scalar* values);
  void literal(Type type, const ir::Scalar* values);
  void scalar(Base base, ir::Scalar value);

  Text text_;
  ir::Module& module_;
  const link::StageLayout& layout_;
  Diagnostics& diagnostics_;
  ir::FreshNames fresh_;

  std::vector<Spelling> spellings_;     // by VariableId
  std::vector<ShortName> short_names_;  // by NameId
  std::vector<NameId> samplers_;        // by the NameId of the texture that each goes with
  std::uint32_t short_name_count_ = 0;
  std::vector<NameId> resources_{NameId::none};
  Ports inputs_;
  Ports outputs_;
  std::vector<StructUse> struct_uses_;  // by StructId
  // By values and type. `none` if it has been used only once.
  std::map<std::pair<const ir::Scalar*, std::uint64_t>, NameId> large_constants_;
  std::vector<NamedConstant> named_constants_;
  bool takes_derivatives_ = false;

  bool is_in_main_ = false;
  bool is_in_loop_ = false;
  bool has_break_ = false;                   // in the innermost switch or loop, so far
  bool has_continue_ = false;                // in the innermost loop, so far
  Location last_location_ = Location::none;  // of a statement; those that passes make have none
  unsigned indentation_ = 0;
  unsigned nesting_ = 0;  // of statements, as Chromium counts it
};

}  // namespace esslc::wgsl
