#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "builtins/language/availability.h"
#include "builtins/language/keywords.h"
#include "translator/base/hash_index.h"
#include "translator/front/check/hazard_notes.h"
#include "translator/front/check/limits.h"
#include "translator/front/check/scopes.h"
#include "translator/front/preprocess/preprocessed.h"
#include "translator/ir/module.h"
#include "translator/rules/language.h"

// The language's rules. The parser calls them as it goes, and each returns a checked, folded node.
// A faulty expression is reported once and gets the error type, which later rules accept silently.
namespace esslc::check {

using ir::Expr;
using ir::ExprId;
using ir::FunctionId;
using ir::Op;
using ir::StmtId;
using ir::Storage;
using ir::VariableId;

// Room that a new compiler makes at once, as growing a list by steps would allocate five times.
inline constexpr std::size_t usual_list_size = 32;

struct Identifier {
  NameId name = NameId::none;
  Location location = Location::none;
};

// What one function, or the global initialisers together, refer to.
struct Uses {
  std::vector<VariableId> globals;
  std::vector<FunctionId> callees;
  ir::Features features;
  bool has_side_effects = false;

  void clear();
};

// A use of gl_ClipDistance or gl_CullDistance before it has a size.
struct UnsizedUse {
  ExprId reference;
  std::uint32_t length_needed = 0;  // 0 until it is given a constant index
  ExprId length = ExprId::none;     // for `.length()`: the constant to set once the size is known
};

// A loop with no way out, unless something assigns to the variable that is its condition.
struct LoopOnVariable {
  Location location;
  VariableId condition;
};

// What the checker has learnt of a shader so far, beside the module and the scopes. A copy can
// restore it for another shader that starts alike, so nothing here may point at a token.
class Progress {
 public:
  // Where the parser is.
  FunctionId function = FunctionId::none;  // whose body this is
  bool has_returned = false;
  std::uint32_t tree_depth = 0;
  std::vector<VariableId> loop_indices;  // of the enclosing loops, under Appendix A
  Uses uses;                             // of this function, or of this global's initialiser

  // What the declarations so far have settled.
  bool is_row_major_default = false;
  ir::BlockLayout default_block_layout = ir::BlockLayout::std140;
  EnumSet<BuiltinVariable> redeclared;
  std::vector<bool> prototyped;                 // by function
  std::vector<std::uint32_t> struct_registers;  // by struct
  std::uint64_t private_bytes_used = 0;

  // These tokens are invalid as GLSL 1.10: they have a precision statement, a name that no version
  // declares, or no `main`.
  bool rules_out_glsl110 = false;

  // Of desktop GLSL.
  Referral referral = Referral::never;
  std::map<VariableId, std::uint32_t> needed_lengths;  // by the arrays that have no size yet
  std::map<std::uint64_t, Type> inner_arrays;          // their structs, by the arrays' types
  std::array<Type, index_of(BuiltinStruct::fog) + 1> builtin_structs;

  // For the rules that need the whole shader.
  Uses global_uses;
  std::vector<VariableId> variables_with_locations;  // vertex inputs, or fragment outputs
  std::vector<UnsizedUse> unsized_uses;
  std::vector<LoopOnVariable> loops_on_variables;
  HazardNotes hazards;
  bool has_run_time_constants = false;  // local constants that are not folded

  // Errors that have been reported, so that follow-on errors can be suppressed.
  EnumSet<Base> missing_precisions;
  std::unordered_set<NameId> functions_with_bad_parameters;  // functions, by a parameter's type

  // The module has a name that no token gave it, whose id may differ for another shader.
  bool has_made_names = false;

  // Hash indices for look-ups where a linear search would be slow: every overload of a name but the
  // first, by its name and parameter types, and the fields of large structs.
  HashIndex<FunctionId> overloads;
  HashIndex<std::uint32_t> field_indices;

 protected:
  // The function that last used each global, and that last called each function.
  std::vector<FunctionId> last_user_by_global_;
  std::vector<FunctionId> last_caller_by_function_;
  std::vector<FunctionId> next_overloads_;
  std::uint64_t folded_scalars_ = 0;
};

// The state of checking one shader. Its memory is reused for the next shader.
class Context : public Progress {
 public:
  Context(ir::Module& target, Diagnostics& sink)
      : module(target), diagnostics(sink), scopes(target.names()) {}

  // Resets the state for a new shader. The caller has opened the global scope.
  void start(const Preprocessed& preprocessed);

  bool is_essl100() const { return module.version == 100; }
  bool is_desktop() const { return intersect(version_, Versions::desktop); }
  bool is_webgl() const { return module.profile != Profile::gles; }
  // Appendix A of ESSL 1.00, which limits loops and indices.
  bool has_appendix_a() const { return is_essl100() && is_webgl(); }
  bool is_vertex() const { return module.stage == Stage::vertex; }
  bool is_global_scope() const { return function == FunctionId::none; }
  // Whether this version and stage have a built-in, whatever extension it needs.
  bool has(Availability availability) const {
    return intersect(availability.versions, version_) && availability.has_stage(module.stage);
  }
  bool has(Construct construct) const {
    return intersect(construct.versions, version_) ||
           (construct.extension != Extension::none && is_enabled(construct.extension));
  }

  std::string_view text(NameId name) const { return module.text(name); }
  NameId intern(std::string_view text) {
    has_made_names = true;
    return module.names().intern(text);
  }
  std::string spell(Type type) const { return module.spell(type); }

  template <class... Args>
  Diagnostics::Report report(const Rule& rule, Location location, const Args&... args) {
    return diagnostics.report(rule, location, args...);
  }
  // For a rule that only WebGL has.
  template <class... Args>
  Diagnostics::Report report_webgl(const Rule& rule, Location location, const Args&... args) {
    return report(rule, location, args...).help("this rule is WebGL's; `--profile gles` lifts it");
  }
  // Each reports an error if the shader lacks the version or the extension that `what` needs.
  void require(Construct construct, Location location, std::string_view what) {
    if (!has(construct)) [[unlikely]] {
      report_missing(construct, location, what);
    }
  }
  void require(Extension extension, Location location, std::string_view what);
  // The page makes an extension available, and an #extension line then enables it.
  bool is_available(Extension extension) const;
  bool is_enabled(Extension extension) const;

  // For desktop GLSL that may be right, but that the IR cannot hold.
  void leave_to_glslang(Location location, std::string_view what);
  // For a qualifier that only glslang keeps.
  void prefer_glslang(Location location, std::string_view qualifier);

  // A placeholder for an expression whose error has been reported.
  ExprId error(Location location) {
    return module.add(Op::construct, error_type, Precision::none, location, {});
  }

  // Adds a node with these operands, without folding it.
  ExprId node(Op op, Type type, Precision precision, Location location,
              std::span<const ExprId> operands, std::uint32_t detail = 0) {
    const ExprId id = module.add(op, type, precision, location, operands, detail);
    const Expr& added = module[id];
    if (added.has_side_effects) note_side_effects(added);
    require_depth(added.depth, location);
    return id;
  }
  // Adds a node, or the folded constant if all its operands are constant.
  ExprId fold_or_node(Op op, Type type, Precision precision, Location location,
                      std::span<const ExprId> operands, std::uint32_t detail = 0) {
    for (const ExprId operand : operands) {
      if (!module[operand].is_constant) {
        return node(op, type, precision, location, operands, detail);
      }
    }
    return fold(op, type, precision, location, operands, detail);
  }

  // Adds a constant that shares the values of a larger one. It still counts against the folding
  // limit, since a writer will print them all.
  ExprId part_of_constant(Type type, Precision precision, Location location,
                          const ir::Scalar* values) {
    spend_folding(module.scalar_count(type), location);
    return module.add_constant(type, precision, location, values);
  }
  void spend_folding(std::uint64_t scalars, Location location);

  // Abandons the shader if a subtree of this depth, in the current statement, nests too deep.
  void require_depth(std::uint32_t depth, Location location) {
    if (tree_depth + depth > max_tree_depth) [[unlikely]] {
      refuse_depth(location);
    }
  }

  void note_use(VariableId global);
  void note_call(FunctionId callee);

  // From a name's symbol, this leads through all its overloads. Only desktop GLSL keeps it up.
  FunctionId& next_overload(FunctionId id) {
    if (index_of(id) >= next_overloads_.size()) next_overloads_.resize(module.functions.id_limit());
    return next_overloads_[index_of(id)];
  }

  ir::Module& module;
  Diagnostics& diagnostics;
  Scopes scopes;
  const Preprocessed* input = nullptr;
  const Token* next_token =
      nullptr;  // the parser's position, which decides the extensions in force

  std::vector<Type> scratch_types;  // of one call's arguments, or one function's parameters

 private:
  ExprId fold(Op op, Type type, Precision precision, Location location,
              std::span<const ExprId> operands, std::uint32_t detail);
  void note_side_effects(const Expr& node);
  void report_missing(Construct construct, Location location, std::string_view what);
  [[noreturn]] void refuse_depth(Location location);
  ExtensionState extensions_in_force() const;

  Versions version_ = Versions::essl100;
};

}  // namespace esslc::check
