#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <vector>

#include <esslc/enums.h>
#include <esslc/limits.h>

#include "builtins/language/extensions.h"
#include "translator/base/arena.h"
#include "translator/base/name_table.h"
#include "translator/base/pool.h"
#include "translator/ir/nodes.h"

namespace esslc::ir {

enum class DepthLayout : std::uint8_t { unspecified, any, greater, less, unchanged };

// `uniform float gain = 0.5;`. It is no `initialiser`, since the host may set another value.
struct UniformDefault {
  VariableId uniform;
  const Scalar* values;
};

// What holds for a shader as a whole.
struct Properties {
  Stage stage = Stage::vertex;
  int version = 100;
  Profile profile = Profile::webgl1;  // never `automatic`
  Limits limits;                      // as this shader sees them
  ExtensionSet extensions;            // enabled at some point
  bool is_invariant_all = false;      // #pragma STDGL invariant(all)
  GlProfile gl_profile = GlProfile::unnamed;
  bool has_upper_left_origin = false;  // of gl_FragCoord, as is the next
  bool has_integer_pixel_centres = false;
  int view_count = 0;  // layout(num_views = N)
  DepthLayout depth_layout = DepthLayout::unspecified;
  Features features;  // of the reachable functions and the global initialisers
  FunctionId main = FunctionId::none;
  // The built-in variables that the shader names or redeclares. They are not in `declarations`.
  std::array<VariableId, index_of(BuiltinVariable::depth_range) + 1> builtins{};

  bool is_desktop() const { return is_desktop_version(version); }
  VariableId builtin(BuiltinVariable which) const { return builtins[index_of(which)]; }
};

// All of a module but its arena. With the arena's contents, a copy of this can restore the module.
struct Contents : Properties {
  explicit Contents(Arena* arena)
      : exprs(arena), stmts(arena), variables(arena), functions(arena), structs(arena) {}

  Pool<ExprId, Expr> exprs;
  Pool<StmtId, Stmt> stmts;
  Pool<VariableId, Variable> variables;
  Pool<FunctionId, Function> functions;
  Pool<StructId, Struct> structs;
  // In the order of the source. A block is a variable; its struct is not listed.
  std::vector<Declaration> declarations;

  // Of desktop GLSL alone.
  std::vector<UniformDefault> uniform_defaults;  // in the order of their ids
  // The compatibility profile's variables that the shader names. `ftransform()` is one of them.
  std::vector<VariableId> fixed_function;
  // The instances of `in` and `out` blocks, which nothing declares or reads. Each member is a
  // varying of its own, named like "Block.member", and their ids follow the instance's.
  std::vector<VariableId> varying_blocks;
  std::vector<VariableId> implicitly_sized;  // arrays that are as long as their indices need
};

// One shader. nodes.h has the invariants. Nothing in it can be changed through a const reference.
class Module : public Contents {
 public:
  explicit Module(NameTable& names) : Contents(&arena), names_(names) {}
  void clear();

  Expr& operator[](ExprId id) { return exprs[id]; }
  Stmt& operator[](StmtId id) { return stmts[id]; }
  Variable& operator[](VariableId id) { return variables[id]; }
  Function& operator[](FunctionId id) { return functions[id]; }
  Struct& operator[](StructId id) { return structs[id]; }
  const Expr& operator[](ExprId id) const { return exprs[id]; }
  const Stmt& operator[](StmtId id) const { return stmts[id]; }
  const Variable& operator[](VariableId id) const { return variables[id]; }
  const Function& operator[](FunctionId id) const { return functions[id]; }
  const Struct& operator[](StructId id) const { return structs[id]; }
  NameTable& names() { return names_; }
  const NameTable& names() const { return names_; }
  std::string_view text(NameId name) const { return names_.text(name); }

  // Adds a node above `operands`, from which it takes its depth and side effects. Nothing is
  // folded.
  ExprId add(Op op, Type type, Precision precision, Location location,
             std::span<const ExprId> operands, std::uint32_t detail = 0) {
    const std::span<ExprId> kept = arena.allocate<ExprId>(operands.size());
    bool has_side_effects = is_assignment(op) || is_increment(op);
    std::uint16_t depth = 0;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const Expr& operand = exprs[kept[i] = operands[i]];
      has_side_effects |= operand.has_side_effects;
      depth = std::max(depth, operand.depth);
    }
    return exprs.add_made([&] {
      return Expr{.op = op,
                  .precision = precision,
                  .has_side_effects = has_side_effects,
                  .depth = static_cast<std::uint16_t>(depth + 1),
                  .location = location,
                  .type = type,
                  .detail = detail,
                  .operand_count = static_cast<std::uint32_t>(kept.size()),
                  .operand_ids = kept.data()};
    });
  }

  ExprId add(Op op, Type type, Precision precision, Location location,
             std::initializer_list<ExprId> operands, std::uint32_t detail = 0) {
    return add(op, type, precision, location, std::span(operands), detail);
  }

  // `values` must live in the arena.
  ExprId add_constant(Type type, Precision precision, Location location, const Scalar* values) {
    return exprs.add_made([&] {
      return Expr{.precision = precision,
                  .is_constant = true,
                  .location = location,
                  .type = type,
                  .values = values};
    });
  }

  ExprId add_scalar(Type type, Scalar value, Location location = Location::none) {
    Scalar* kept = arena.allocate<Scalar>(1).data();
    *kept = value;
    return add_constant(type, Precision::none, location, kept);
  }

  ExprId add_reference(VariableId id, Location location = Location::none) {
    const Variable& variable = variables[id];
    return exprs.add_made([&] {
      return Expr{.op = Op::variable,
                  .precision = variable.precision,
                  .is_constant = variable.values != nullptr,
                  .location = location,
                  .type = variable.type,
                  .detail = index_of(id),
                  .values = variable.values};
    });
  }

  StmtId add_block(std::span<const StmtId> statements, Location location = Location::none) {
    const std::span<StmtId> kept = arena.copy(statements);
    return stmts.add_made([&] { return Stmt{.location = location, .statements = kept}; });
  }

  // The front end refuses types for which this would overflow.
  std::uint32_t scalar_count(Type type) const {
    const std::uint32_t each =
        type.holds_struct() ? structs[type.structure()].scalar_count : type.components();
    return each * type.element_count();
  }
  // Counts the scalars of a type whose size the front end has not yet checked.
  std::uint64_t wide_scalar_count(Type type) const {
    return std::uint64_t{scalar_count(type.element())} * type.element_count();
  }
  std::span<const Scalar> values_of(const Expr& constant) const {
    return {constant.values, scalar_count(constant.type)};
  }

  bool has_sampler(Type type) const {
    return type.holds_struct() ? structs[type.structure()].has_sampler : type.holds_sampler();
  }
  bool has_array(Type type) const {
    return type.is_array() || (type.holds_struct() && structs[type.structure()].has_array);
  }
  bool is_block(Type type) const {
    return type.holds_struct() && structs[type.structure()].is_block;
  }

  // `none` unless what `main` reaches names it.
  VariableId active_builtin(BuiltinVariable which) const {
    const VariableId id = builtin(which);
    return id != VariableId::none && variables[id].is_active ? id : VariableId::none;
  }

  // The variable that a chain of fields, swizzles and indices starts from, or `none`.
  VariableId root_variable(ExprId id) const;

  // Null if the uniform has none.
  const Scalar* default_of(VariableId uniform) const;
  // Gives each reference the type that its variable has now.
  void retype_references();

  // As a user would write it: "vec3", "Light[4]".
  std::string spell(Type type) const;

  // One block holds nearly any shader. Having freed a block this large, glibc also stops giving a
  // short-lived compiler's pages back to the system, only to fault them in again for the next.
  Arena arena{std::size_t{256} * 1024};

 private:
  NameTable& names_;  // shared by the stages of a program
};

// "+", "<<=", "++"; empty for a node that has no operator of its own.
std::string_view spelling_of(Op op, Op compound_op = Op::add);

}  // namespace esslc::ir
