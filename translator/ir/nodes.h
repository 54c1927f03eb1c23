#pragma once

// The nodes of a checked shader. What every pass may assume, and must keep:
//
// - Operands are evaluated left to right, each once, and an assignment's target before its value.
//   Only `&&`, `||` and `?:` skip one. An `out` argument is written when the call returns.
// - Expressions form trees: a node has one parent, so a pass may overwrite it in place.
// - There are no implicit conversions, and every constant expression has been folded: it is a
//   `constant`, or a `variable` that names one. Like the browser, we do not count `f().length()` or
//   `gl_ClipDistance.length()` as one; the second is a `construct` of its value.
// - A constant index is in range.
// - A name means nothing: a use refers to its declaration by id.
// - Statements and expressions together nest about 256 deep at most, so walks may recurse.

#include <bit>
#include <cstdint>
#include <span>

#include "builtins/language/builtin.h"
#include "builtins/language/types.h"
#include "translator/base/enum_set.h"
#include "translator/base/ids.h"
#include "translator/ir/list.h"

namespace esslc::ir {

enum class ExprId : std::uint32_t { none };
enum class StmtId : std::uint32_t { none };
enum class VariableId : std::uint32_t { none };
enum class FunctionId : std::uint32_t { none };

// One component of a constant. A constant is its components in order: columns, fields, elements.
// A float may be infinite or NaN.
struct Scalar {
  std::uint32_t bits = 0;

  static constexpr Scalar of(bool value) { return {value ? 1U : 0U}; }
  static constexpr Scalar of(std::int32_t value) { return {static_cast<std::uint32_t>(value)}; }
  static constexpr Scalar of(std::uint32_t value) { return {value}; }
  static constexpr Scalar of(float value) { return {std::bit_cast<std::uint32_t>(value)}; }

  constexpr bool as_bool() const { return bits != 0; }
  constexpr std::int32_t as_int() const { return static_cast<std::int32_t>(bits); }
  constexpr std::uint32_t as_uint() const { return bits; }
  constexpr float as_float() const { return std::bit_cast<float>(bits); }
};

enum class Op : std::uint8_t {
  constant,
  variable,  // variable()

  field,    // one operand; field_index()
  swizzle,  // one operand; swizzle_component(i) for each of the type's rows
  index,    // an array, a matrix or a vector, then an int or a uint

  construct,  // the arguments as they were written
  call,       // function()
  builtin,    // builtin()
  // How many mipmap levels its operand, a sampler, has. ESSL cannot ask this, so only passes do.
  level_count,

  negate,  // a unary plus leaves a `construct`, or no node
  logical_not,
  bit_not,
  pre_increment,
  pre_decrement,
  post_increment,
  post_decrement,

  // One operand may be a scalar and the other not. `multiply` is the linear algebra product if one
  // is a matrix and neither a scalar.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  shift_left,
  shift_right,
  bit_and,
  bit_xor,
  bit_or,

  less,
  greater,
  less_equal,
  greater_equal,
  equal,
  not_equal,
  logical_and,
  logical_xor,
  logical_or,

  assign,
  compound_assign,  // compound_op() is one from `add` to `bit_or`
  select,           // ?:
  // The comma operator, with two operands. `f().length()` is `f(), 3`.
  sequence,
};

constexpr bool is_increment(Op op) { return op >= Op::pre_increment && op <= Op::post_decrement; }
constexpr bool is_assignment(Op op) { return op == Op::assign || op == Op::compound_assign; }
constexpr bool is_access(Op op) { return op >= Op::field && op <= Op::index; }

inline constexpr std::uint32_t old_name_flag = 1U << 8;  // above a Builtin

struct Expr {
  Op op = Op::constant;
  // The highest of the operands', or a declaration's. `none` for bools, structs and plain literals.
  Precision precision : 2 = Precision::none;
  // Here or below, something is assigned, or a function is called that may do so or discard.
  bool has_side_effects : 1 = false;
  bool is_constant : 1 = false;  // `values` is set
  std::uint16_t depth = 1;
  Location location = Location::none;
  Type type;
  std::uint32_t detail = 0;  // read through the accessors below
  std::uint32_t operand_count = 0;
  union {
    const ExprId* operand_ids = nullptr;  // in the arena; write through the accessors
    const Scalar* values;
  };

  std::span<const ExprId> operands() const { return {operand_ids, operand_count}; }
  std::span<ExprId> operands() { return {const_cast<ExprId*>(operand_ids), operand_count}; }
  ExprId operand(std::uint32_t index) const { return operand_ids[index]; }
  ExprId& operand(std::uint32_t index) { return const_cast<ExprId&>(operand_ids[index]); }

  VariableId variable() const { return VariableId{detail}; }
  FunctionId function() const { return FunctionId{detail}; }
  Builtin builtin() const { return static_cast<Builtin>(detail); }
  // Of a texture function: the source calls it by a name with the sampler in it, as `texture2D`.
  bool has_old_name() const { return (detail & old_name_flag) != 0; }
  Op compound_op() const { return static_cast<Op>(detail); }
  std::uint32_t field_index() const { return detail; }
  unsigned swizzle_component(unsigned index) const { return (detail >> (2 * index)) & 3U; }
};
static_assert(sizeof(Expr) <= 32);

enum class StmtKind : std::uint8_t {
  block,        // statements
  expression,   // value
  declaration,  // variable, with its initialiser
  if_else,      // value, body, maybe otherwise
  // Maybe init (one declaration or expression), maybe value, maybe step, body. In place of the
  // first three, a pass may give it an `otherwise`: statements that run where the step would.
  for_loop,
  while_loop,  // value, body
  do_loop,     // body, value
  switch_on,   // value, body; the labels are among the body's own statements
  case_label,  // value
  default_label,
  break_out,
  continue_loop,
  return_from,  // maybe value
  discard,
};

// `body` and `otherwise` are always blocks. Statements may follow a jump.
struct Stmt {
  StmtKind kind = StmtKind::block;
  Location location = Location::none;
  ExprId value = ExprId::none;
  ExprId step = ExprId::none;
  VariableId variable = VariableId::none;
  StmtId init = StmtId::none;
  StmtId body = StmtId::none;
  StmtId otherwise = StmtId::none;
  List<StmtId> statements;
};
static_assert(sizeof(Stmt) <= 48);

enum class Storage : std::uint8_t {
  local,
  parameter_in,
  parameter_out,
  parameter_inout,
  global,
  input,    // an attribute, or a varying in a fragment shader
  output,   // a varying in a vertex shader, or a fragment output
  uniform,  // an interface block too: one variable whose struct has `is_block`
};

enum class Interpolation : std::uint8_t { smooth, flat, noperspective };
enum class Sampling : std::uint8_t { centre, centroid, sample };

struct Variable {
  // `none` for an unnamed parameter, and for a block whose members stand at global scope.
  NameId name = NameId::none;
  Location location = Location::none;
  Type type;
  Storage storage = Storage::local;
  Precision precision = Precision::none;  // declared or default; set for every type that takes one
  Interpolation interpolation = Interpolation::smooth;
  Sampling sampling = Sampling::centre;
  BuiltinVariable builtin = BuiltinVariable::none;
  bool is_const = false;
  bool is_invariant = false;  // by a qualifier; Properties::is_invariant_all has the pragma
  // Its initialiser reads an outer thing of the same name, as in `int x = x;`.
  bool hides_what_it_reads = false;
  bool is_used = false;              // some expression names it, reachable or not
  bool is_written = false;           // some expression assigns to it, or passes it as `out`
  bool is_active = false;            // of a global: what `main` reaches names it
  bool is_location_implied = false;  // desktop GLSL leaves it to the host, and esslc has picked it
  std::int16_t layout_location = -1;
  std::int8_t layout_index = -1;
  ExprId initialiser = ExprId::none;    // a global's need not be constant
  VariableId block = VariableId::none;  // of a varying: see Module::varying_blocks
  const Scalar* values = nullptr;       // of a `const` that is no parameter

  bool is_global() const { return storage >= Storage::global; }
};

struct Field {
  NameId name = NameId::none;
  Location location = Location::none;
  Type type;
  Precision precision = Precision::none;
  bool is_row_major = false;  // of a block's own members, defaults applied; covers nested structs
  Interpolation interpolation = Interpolation::smooth;  // in a block of varyings, as is the next
  Sampling sampling = Sampling::centre;
};

enum class BlockLayout : std::uint8_t { std140, shared, packed };

struct Struct {
  NameId name = NameId::none;  // `none` if it is anonymous
  Location location = Location::none;
  List<Field> fields;
  std::uint32_t scalar_count = 0;  // a sampler counts as one
  std::uint8_t nesting = 1;
  bool has_sampler = false;  // at any depth, as is the next
  bool has_array = false;
  // In an array of arrays, each inner one is the only field of such a struct.
  bool is_inner_array = false;
  bool has_inner_array = false;
  bool is_local = false;  // declared in a function, so its name need not be unique
  bool is_block = false;
  bool is_row_major = false;  // a block's own qualifier
  BlockLayout layout = BlockLayout::std140;
};

// What a function may contain, so that a pass can leave the other functions alone.
enum class Feature : std::uint8_t {
  dynamic_index,
  uninitialised_local,
  nested_side_effect,  // an operand of a node that has several has side effects
  switch_statement,
  discard_statement,
  aggregate_choice,        // `?:` on structs or arrays
  y_derivative,            // dFdy
  interpolation_function,  // interpolateAtCentroid and its kin
  inverse_hyperbolic,      // asinh, acosh or atanh
  integer_look_up,         // `texture` or one of its kin, on an isampler or a usampler
  shadow_look_up,
  projective_look_up,  // textureProj and its kin
  texel_fetch,         // and texelFetchOffset
  modf,
  flattened_matrix,  // a matrix is an argument of a vector's or a scalar's constructor
};
using Features = EnumSet<Feature>;

struct Function {
  NameId name = NameId::none;
  Location location = Location::none;
  Type return_type;
  Precision return_precision = Precision::none;
  // The function or a callee writes a global or an `out` parameter, or discards. This is true until
  // the function is defined.
  bool has_side_effects = true;
  bool is_reachable = false;
  StmtId body = StmtId::none;
  List<VariableId> parameters;
  // What the source calls and names, each once. A pass asks uses.h instead, as rewrites leave these
  // two as they are.
  List<FunctionId> callees;
  List<VariableId> globals;
  Features features;  // may overstate, but never understates: see uses.h
};

// One line of the global scope. A local struct stands before the function that declares it.
struct Declaration {
  enum class Kind : std::uint8_t { structure, variable, prototype, function };
  Kind kind;
  std::uint32_t id;

  static Declaration of(StructId id) { return {Kind::structure, index_of(id)}; }
  static Declaration of(VariableId id) { return {Kind::variable, index_of(id)}; }
  static Declaration of(FunctionId id) { return {Kind::function, index_of(id)}; }
  static Declaration prototype_of(FunctionId id) { return {Kind::prototype, index_of(id)}; }

  StructId structure() const { return static_cast<StructId>(id); }
  VariableId variable() const { return VariableId{id}; }
  FunctionId function() const { return FunctionId{id}; }
};

}  // namespace esslc::ir
