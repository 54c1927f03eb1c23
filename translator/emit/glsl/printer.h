#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <esslc/options.h>

#include "translator/emit/glsl/capabilities.h"
#include "translator/emit/glsl/emulation.h"
#include "translator/emit/glsl/line_marker.h"
#include "translator/ir/module.h"
#include "translator/link/interface.h"
#include "translator/target/draw_parameters.h"
#include "translator/target/text.h"

namespace esslc::glsl {

// From the loosest to the tightest.
enum class Precedence : std::uint8_t {
  sequence,
  assignment,
  select,
  logical_or,
  logical_xor,
  logical_and,
  bit_or,
  bit_xor,
  bit_and,
  equality,
  relation,
  shift,
  sum,
  product,
  prefix,
  postfix,
};

// A browser ignores the unused declarations on which two stages disagree, and a driver does not, so
// most are left out. The next stage may read any output, and the host may bind any block.
inline bool is_declared_in_output(const ir::Module& module, const ir::Variable& global) {
  return global.is_active || global.storage == ir::Storage::output ||
         (module.is_block(global.type) && link::is_active_block(module, global));
}

// Writes one module. It prints the code before the header, since the code decides which extensions,
// structs and helper functions are needed.
class Printer {
 public:
  Printer(ir::Module& module, const Options& options, const Sources& sources,
          Diagnostics& diagnostics);

  void print(std::string& out);

 private:
  // A constant that the output defines above the code, as `esslc_k` and its number.
  struct NamedConstant {
    Type type;
    Precision precision;
    const ir::Scalar* values;
  };

  // writer.cpp
  void choose_default_precisions();
  std::string_view profile_word() const;
  void header();
  void version_directive();
  void stub_draw_parameters_for_glslang();
  void draw_parameter_macros(const DrawParameterRow& parameter);
  void default_precisions();

  // declarations.cpp
  void global_scope();
  void redeclare_builtins();
  void redeclare_frag_coord();
  void redeclare_fixed_function(const ir::Variable& builtin);
  void global(ir::VariableId id);
  bool shares_specifier(const ir::Variable& first, const ir::Variable& next) const;
  void continue_declaration(const ir::Variable& declared);
  void initialiser(const ir::Variable& declared);
  void stand_in(const DrawParameterRow& parameter, const ir::Variable& declared);
  void interface_qualifiers(const ir::Variable& declared);
  void interpolation_qualifiers(ir::Interpolation interpolation, ir::Sampling sampling,
                                Location location);
  void layout_qualifier(const ir::Variable& declared);
  void redeclare_invariant(const ir::Variable& declared);
  void block(const ir::Variable& declared);
  void varying_block(const ir::Variable& instance);
  void instance_name(const ir::Variable& block);
  void used_structs();
  void fields(const ir::Struct& structure);
  bool names_a_struct(NameId name);
  void signature(const ir::Function& function);
  void variable(const ir::Variable& declared);
  void declarator(Precision precision, Type type, NameId name, Location location);
  void precision_qualifier(Precision precision, Type type);
  void type_name(Type type);
  void array_size(Type type);
  void constructor_name(Type type);

  // statements.cpp
  void begin_line(Location location);
  void braces(const ir::Stmt& block);
  void statements(std::span<const ir::StmtId> list);
  void body(ir::StmtId block, bool precedes_else = false);
  bool fits_one_statement(ir::StmtId block, bool precedes_else) const;
  void leading_steps();
  void statement(const ir::Stmt& stmt);
  void expression_statement(ir::ExprId value, Location location);
  void condition(std::string_view keyword, ir::ExprId value);
  void if_else(const ir::Stmt& stmt);
  void for_loop(const ir::Stmt& stmt);
  void switch_on(const ir::Stmt& stmt);

  // expressions.cpp
  void expression(ir::ExprId id, Precedence context = Precedence::sequence);
  void variable_name(const ir::Variable& named, Location location) {
    if (named.builtin == BuiltinVariable::none ||
        named.builtin == BuiltinVariable::fixed_function) {
      return text_.put(module_.names()[named.name]);
    }
    // A use that a pass has added has no location.
    builtin_variable(named.builtin, location == Location::none ? named.location : location);
  }
  void operation(const ir::Expr& expr, Precedence own);
  void operand(const ir::Expr& parent, std::uint32_t index, Precedence context);
  void arguments(const ir::Expr& call);
  void field(const ir::Expr& access);
  void sequence(const ir::Expr& expr);

  // builtins.cpp
  void builtin_variable(BuiltinVariable which, Location location);
  void builtin_call(const ir::Expr& call);
  void legacy_look_up(const ir::Expr& call);

  // constants.cpp
  void constant(Type type, const ir::Scalar* values);
  void literal(Type type, const ir::Scalar* values);
  void aggregate(Type type, const ir::Scalar* values);
  void scalar(Base base, ir::Scalar value);
  void component(Base base, ir::Scalar value);
  void non_finite(ir::Scalar value);
  bool raises_precision(const ir::Expr& parent, const ir::Expr& folded) const;
  std::uint32_t add_named_constant(const NamedConstant& named);
  void constant_name(std::uint32_t number);
  void named_constant_definitions();

  Text text_;
  const ir::Module& module_;
  const Options& options_;
  Diagnostics& diagnostics_;
  Dialect dialect_;
  Needs needs_;
  Emulation emulation_;
  LineMarker line_marker_;
  Precision float_precision_ = Precision::high;
  Precision int_precision_ = Precision::high;
  unsigned depth_ = 0;
  bool is_in_constant_expression_ = false;
  bool is_std140_default_ = false;
  bool uses_int_precision_ = false;  // the default one; only minified text keeps track
  // In minified text: the global whose declaration ends the text so far, and the expression
  // statements that are to go, with commas, before the next statement's own expression.
  const ir::Variable* open_global_ = nullptr;
  std::span<const ir::StmtId> leading_steps_;
  std::vector<bool> is_struct_used_;            // by StructId
  std::vector<NameId> struct_names_;            // sorted; filled when first needed
  std::vector<NamedConstant> named_constants_;  // numbered from 1
  // By values and type: the number of its name, or 0 if it has been used only once.
  std::map<std::pair<const ir::Scalar*, std::uint64_t>, std::uint32_t> large_constants_;
};

// The macro that is gl_DrawID where the driver has it, and 0 elsewhere.
inline constexpr std::string_view native_draw_id_macro = "esslc_NativeDrawID";

}  // namespace esslc::glsl
