#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "translator/emit/spirv/builder.h"
#include "translator/emit/spirv/types.h"
#include "translator/ir/look_up.h"
#include "translator/link/stage_layout.h"

namespace esslc::spirv {

// The operand of a merge or a function that gives the driver no hints.
inline constexpr Word no_control = 0;

// Prints one lowered stage as SPIR-V 1.3, in one walk from `main`. It picks instructions and
// nothing else: the passes have already made the shader mean the same in the target's API. It keeps
// its memory between calls.
class Writer {
 public:
  // The words are valid until the next call. Throws OverLimit.
  std::span<const Word> write(const ir::Module& module, const link::StageLayout& layout,
                              const TargetRow& target, bool marks_lines);

 private:
  // A result, with what instructions need to know of it.
  struct Value {
    Id id = Id::none;
    Type type;
  };
  struct Typed {
    Type type;
    Precision precision = Precision::none;
  };

  // Where a variable, or a part of one, is.
  struct Place {
    Id base = Id::none;
    // The storage class of the pointer `base`. Without one, `base` is the value itself.
    std::optional<StorageClass> storage;
    Layout layout = Layout::none;
    Type type;                      // of what the indices reach
    std::uint32_t index_count = 0;  // the last of `indices_` lead from `base` to it
    std::uint8_t swizzle_size = 0;  // 0, or from 2 to 4
    std::array<std::uint8_t, 4> swizzle{};
  };

  // What has been declared for a variable of the IR.
  struct DeclaredVariable {
    Id id = Id::none;                     // the blocks of an array have consecutive ids
    std::optional<StorageClass> storage;  // without one, `id` is the variable's value
    std::optional<Word> member;           // its index, if `id` is the buffer that it is in
  };

  // A block that jumps may lead to.
  struct Jump {
    Id label = Id::none;
    bool is_reached = false;
  };

  // writer.cpp: the module and its functions.
  void start(const ir::Module& module, const TargetRow& target);
  void write_preamble();
  Id function_id(ir::FunctionId id);
  void write_function(ir::FunctionId id);
  Id parameter_type(const ir::Variable& parameter);
  void declare_parameter(ir::VariableId id);
  Id call(const ir::Expr& expr);
  Id declare_variable(StorageClass storage, Id type, Id initialiser = Id::none);
  Id declare_local(Typed typed, std::string_view name = {});
  void describe(Id id, std::string_view name, Precision precision);

  // interface.cpp: inputs, outputs and resources.
  void declare_interface(const link::StageLayout& layout);
  Id declare_global(ir::VariableId id, StorageClass storage, Id initialiser = Id::none);
  void declare_varying(const link::StageLayout::Located& varying);
  void declare_buffer(const link::StageLayout::Buffer& buffer);
  void declare_block(const link::StageLayout::Block& block);
  void bind(Id id, link::StageLayout::BindingPoint point);
  void declare(ir::VariableId id);
  void declare_fragment_output(ir::VariableId id);
  void declare_builtin(ir::VariableId id);

  // statements.cpp
  void write(ir::StmtId id);
  void write_declaration(ir::VariableId id);
  void write_if(const ir::Stmt& stmt);
  void write_loop(const ir::Stmt& stmt);
  void write_switch(const ir::Stmt& stmt);
  void write_return(const ir::Stmt& stmt);
  void write_discard();
  // The form of OpLine that debug_info.h takes.
  void mark_line(Section& section, Location location) const {
    if (marks_lines_) [[unlikely]] {
      section.add(Opcode::Line, Id::none, location, 0);
    }
  }
  void begin_block(Id label);
  void begin_block(const Jump& jump);
  void branch(Id label);
  void branch(Jump& jump);
  template <class Body>
  void repeat(std::uint32_t count, const Body& body);

  // places.cpp: variables and their parts.
  Place walk(ir::ExprId id);
  Place settled_place_of(ir::ExprId id) { return settle(walk(id)); }
  Place place_of(ir::VariableId id);
  void step(Place& place, Id index, Type part);
  void step_to_part(Place& place, std::uint32_t index, Typed part);
  void step_to_field(Place& place, const ir::Expr& field);
  void step_to_element(Place& place, const ir::Expr& element);
  void step_to_components(Place& place, const ir::Expr& swizzle);
  Place spill(Value value);
  Place constant_table(const ir::Expr& constant);
  Id chain(const Place& place);
  Place settle(Place place);
  Id read(const ir::Expr& variable);
  Id load(const Place& place, Precision precision = Precision::none);
  Id load_laid_out(const Place& place, Precision precision);
  Id swizzled(Id vector, const Place& place, Precision precision);
  void store(const Place& place, Id value);

  // expressions.cpp: operators.
  Id evaluate(ir::ExprId id);
  Value value_of(ir::ExprId id) { return {evaluate(id), (*module_)[id].type}; }
  void evaluate_for_effect(ir::ExprId id);
  Id unary(Opcode opcode, Value operand, Precision precision);
  Id arithmetic(ir::Op op, Value left, Value right, Typed result);
  Id componentwise(Opcode opcode, Value left, Value right, Typed result);
  Id compare(ir::Op op, Value left, Value right);
  Id compare_wholes(ir::Op op, Value left, Value right);
  Id are_equal_long_arrays(Value left, Value right);
  Id assign(const ir::Expr& expr);
  Id increment(const ir::Expr& expr);
  Id short_circuit(const ir::Expr& expr);
  Id select(const ir::Expr& expr);
  bool is_cheap(ir::ExprId id) const;

  // constructors.cpp
  Id construct(const ir::Expr& expr);
  enum class Pieces : std::uint8_t { vectors, scalars };
  void push_components(const ir::Expr& expr, Pieces pieces);
  Id matrix_from_scalar(Id scalar, Typed result);
  Id matrix_from_matrix(Value source, Typed result);
  Id convert(Value value, Base base, Precision precision);
  Id widen(Value value, unsigned rows, Precision precision = Precision::none);
  Id truncate(Value vector, unsigned rows, Precision precision = Precision::none);
  Id extract(Id whole, Word index, Typed part);
  Id compose(Typed result, std::size_t first_operand);

  // builtins.cpp
  Id call_builtin(const ir::Expr& expr);
  Id call_extended(GlslFunction function, const ir::Expr& expr);
  Id call_modf(const ir::Expr& expr);
  Id call_interpolation(GlslFunction function, const ir::Expr& expr);

  // textures.cpp
  Id call_texture(const ir::Expr& expr);
  Id count_levels(const ir::Expr& expr);
  void push_image_operands(const ir::LookUp& look_up, Id default_lod);
  Id load_image(const Place& sampler);

  // The types of the parts of a struct, an array or a matrix.
  std::uint32_t part_count(Type type) const;
  Type part_of(Type type, std::uint32_t index) const;

  // Adds an instruction that has a result to the current block.
  template <class... Operands>
  Id emit(Opcode opcode, Typed result, Operands... operands) {
    const Id type = types_.of(result.type);
    const Id id = new_result(result);
    body_.add(opcode, type, id, operands...);
    return id;
  }
  // Adds such an instruction, whose last operands are taken off `operands_`.
  template <class... Operands>
  Id emit_list(Opcode opcode, Typed result, std::size_t first_operand, Operands... head) {
    const Id type = types_.of(result.type);
    const Id id = new_result(result);
    body_.add_list(opcode, std::span(operands_).subspan(first_operand), type, id, head...);
    pop_to(operands_, first_operand);
    return id;
  }
  template <class... Operands>
  Id extended(GlslFunction function, Typed result, Operands... operands) {
    return emit(Opcode::ExtInst, result, glsl_import_, function, operands...);
  }
  Id new_result(Typed result) {
    const Id id = unnamed_result_ = builder_.new_id();
    if (types_.is_relaxed(result.precision) && result.type.holds_number()) {
      builder_.decorate(id, Decoration::RelaxedPrecision);
    }
    return id;
  }
  void push(Id operand) { operands_.push_back(operand); }
  static Typed typed(const ir::Expr& expr) { return {expr.type, expr.precision}; }

  // A value cannot be changed, nor its arrays indexed by a variable.
  bool needs_variable(const ir::Variable& variable) const {
    return variable.is_written || module_->has_array(variable.type);
  }
  bool is_vertex() const { return module_->stage == Stage::vertex; }
  bool is_reachable() const { return label_ != Id::none; }

  // Longer arrays are copied and compared by a loop.
  static constexpr std::uint32_t most_unrolled_scalars = 64;

  const ir::Module* module_ = nullptr;
  const TargetRow* target_ = nullptr;
  bool marks_lines_ = false;

  Builder builder_;
  Types types_{builder_};
  Id glsl_import_ = Id::none;

  std::vector<DeclaredVariable> declared_;  // by VariableId
  std::vector<Id> function_ids_;            // by FunctionId
  std::vector<ir::FunctionId> called_;
  std::vector<Id> interface_;
  std::unordered_map<Id, Id> constant_tables_;

  // The state of the function that is being written. Its variables do not go into `body_` but
  // straight to the builder, as they must come first.
  Section body_;
  const ir::Function* function_ = nullptr;
  Id label_ = Id::none;           // of the current block; `none` after a jump
  Id unnamed_result_ = Id::none;  // the latest, until a declaration names it
  Jump* break_ = nullptr;
  Jump* continue_ = nullptr;

  // Stacks.
  std::vector<Id> operands_;
  std::vector<Id> indices_;
  struct OutArgument {
    Place place;
    Id temporary;
  };
  std::vector<OutArgument> out_arguments_;
};

// Runs `body(index)` for each index from 0 to `count`.
template <class Body>
void Writer::repeat(std::uint32_t count, const Body& body) {
  const Id counter = declare_local({int_type});
  const Id header = builder_.new_id();
  const Id test = builder_.new_id();
  const Id inside = builder_.new_id();
  const Id next = builder_.new_id();
  const Id merge = builder_.new_id();
  body_.add(Opcode::Store, counter, types_.integer(0));
  branch(header);
  begin_block(header);
  body_.add(Opcode::LoopMerge, merge, next, no_control);
  branch(test);
  begin_block(test);
  const auto index = [&] { return emit(Opcode::Load, {int_type}, counter); };
  const Id limit = types_.integer(count);
  const Id goes_on = emit(Opcode::SLessThan, {bool_type}, index(), limit);
  body_.add(Opcode::BranchConditional, goes_on, inside, merge);
  begin_block(inside);
  body(index());
  branch(next);
  begin_block(next);
  const Id current = index();
  body_.add(Opcode::Store, counter, emit(Opcode::IAdd, {int_type}, current, types_.integer(1)));
  branch(header);
  begin_block(merge);
}

}  // namespace esslc::spirv
