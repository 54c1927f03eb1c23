#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <esslc/options.h>

#include "translator/emit/spirv/builder.h"
#include "translator/emit/spirv/types.h"
#include "translator/link/bindings.h"
#include "translator/link/generated_names.h"

namespace esslc::spirv {

// The operand of a merge or a function that gives the driver no hints.
inline constexpr Word no_control = 0;

// The other names that the writer adds to a shader's interface.
inline constexpr std::string_view draw_block_name = "esslc_Draw";
inline constexpr std::string_view state_block_name = "esslc_Samplers";
inline constexpr std::string_view state_array_name = "esslc_States";

// What a uniform is called in its block: gl_DepthRange is esslc_DepthRange.
std::string_view member_name(const ir::Module& module, const ir::Variable& uniform);

// Writes one lowered stage as SPIR-V 1.3, in one walk from `main`. For HLSL and MSL it writes what
// SPIRV-Cross can turn into those. It keeps its memory between calls.
class Writer {
 public:
  // The words are valid until the next call. Throws OverLimit or Abandoned.
  std::span<const Word> write(const link::StageToBind& stage, const link::Bindings& bindings,
                              const Options& options);

  // Of the last module.
  std::span<const Capability> capabilities() const { return builder_.capabilities(); }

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

  // Where a variable, or a part of one, is. Samplers inside it are apart from the rest.
  struct Place {
    Id base = Id::none;  // `none` if there are only samplers
    // Of the pointer `base`; without one, `base` is the value itself.
    std::optional<StorageClass> storage;
    Layout layout = Layout::none;
    Type type;                        // of what the indices reach
    std::uint32_t index_count = 0;    // the last of `indices_` lead from `base` to it
    std::uint32_t first_sampler = 0;  // in `samplers_`
    std::uint32_t detour = 0;  // one more than its index in `detours_`, if `base` is that of one
    std::uint8_t swizzle_size = 0;  // 0, or from 2 to 4
    std::array<std::uint8_t, 4> swizzle{};
  };

  enum class Access : std::uint8_t { read, write };

  // Direct3D's compiler cannot write to a component or a column that a variable picks. Such a write
  // goes to a copy of the part, and from there to the whole.
  struct Detour {
    Place whole;
    Id index;
    Id copy;
  };

  // What has been declared for a variable of the IR.
  struct Home {
    Id id = Id::none;  // the blocks of an array have consecutive ids
    std::optional<StorageClass> storage;
    std::uint32_t member = 0;  // one more than its index, if `id` is the block that it is in
    std::uint32_t first_sampler = 0;
  };

  struct Sampler {
    Id pointer;
    std::optional<std::uint32_t> element;  // of the array that it points to
    Id state = Id::none;  // its index among the SamplerStates, if the stage reads its state
  };

  // The arguments of a texture function. Those that it lacks are `none`.
  struct LookUp {
    Value coordinates;  // after any projection
    Id lod = Id::none;
    Id gradients[2] = {};
    Id offset = Id::none;
    Id bias = Id::none;

    bool is_explicit() const { return lod != Id::none || gradients[0] != Id::none; }
  };

  // What a look-up that HLSL cannot make is worked out from.
  struct IntegerTexture {
    Id state;
    Id image;
    Type size_type;
    Value place;  // the coordinates without a layer
  };

  // A varying that the shader works on in private, as its target takes only vectors.
  struct SplitVarying {
    Id whole;
    Type type;
    std::size_t first_part;  // in `interface_`
  };

  // A block that jumps may lead to.
  struct Jump {
    Id label = Id::none;
    bool is_reached = false;
  };

  // writer.cpp: the module and its functions.
  void start(const link::StageToBind& stage, const link::Bindings& bindings,
             const Options& options);
  void write_preamble();
  Id function_id(ir::FunctionId id);
  void write_function(ir::FunctionId id);
  void push_parameter_types(const ir::Variable& parameter);
  void declare_parameter(ir::VariableId id);
  template <class Visit>
  void for_each_sampler(Type type, const Visit& visit);
  Id call(const ir::Expr& expr);
  Id declare_variable(StorageClass storage, Id type, Id initialiser = Id::none);
  Id declare_local(Typed typed, std::string_view name = {});
  void describe(Id id, std::string_view name, Precision precision);

  // interface.cpp: inputs, outputs and resources.
  void declare_interface();
  Id declare_located(StorageClass storage, Typed typed, std::string_view name, Word location);
  void declare_varying(const link::PlacedVarying& varying);
  void declare_parts(const link::PlacedVarying& varying, Typed typed, const std::string& name,
                     Word& location);
  void qualify(Id id, const link::PlacedVarying& varying);
  void declare_loose_uniforms();
  void declare_draw_constants();
  Id declare_members(std::string_view block, std::string_view instance, StorageClass storage);
  void declare_blocks();
  void declare_samplers();
  void declare_sampler_states();
  void bind(Id id, Word set, Word binding);
  Home declare(ir::VariableId id);
  Id declare_fragment_output(const ir::Variable& output);
  Id declare_builtin(const ir::Variable& variable);
  Id declare_builtin(BuiltIn builtin, StorageClass storage, Typed typed, std::string_view name);

  // conventions.cpp: what makes another API draw as OpenGL does.
  Id corrected_input(const ir::Variable& variable, Id pointer);
  Id corrected_offset(Value offset);
  Id replace_y(Value vector, Id minuend);
  void enter_main();
  void leave_main();
  void correct_position();
  void broadcast_colour();
  void clamp_depth();
  Id join_parts(Type type, std::size_t& next_part);
  void store_parts(Value value, std::size_t& next_part);
  Id written_builtin(BuiltinVariable which) const;

  // statements.cpp
  void write(ir::StmtId id);
  void write_declaration(ir::VariableId id);
  void write_if(const ir::Stmt& stmt);
  void write_loop(const ir::Stmt& stmt);
  void write_switch(const ir::Stmt& stmt);
  void write_return(const ir::Stmt& stmt);
  void write_discard();
  void begin_block(Id label);
  void begin_block(const Jump& jump);
  void branch(Id label);
  void branch(Jump& jump);
  template <class Body>
  void repeat(std::uint32_t count, const Body& body);

  // places.cpp: variables and their parts.
  Place walk(ir::ExprId id, Access access = Access::read);
  Place target_of(ir::ExprId id) { return settle(walk(id, Access::write)); }
  Place place_of(ir::VariableId id);
  Place place_of(const Home& home, Type type);
  void step(Place& place, Id index, Type part);
  void step_to_part(Place& place, std::uint32_t index, Typed part);
  void step_to_field(Place& place, const ir::Expr& field);
  void step_to_element(Place& place, const ir::Expr& element, Access access);
  void step_to_components(Place& place, const ir::Expr& swizzle);
  Place spill(Value value);
  Place constant_table(const ir::Expr& constant);
  Id chain(const Place& place);
  Place settle(Place place);
  Id load(const Place& place, Precision precision = Precision::none);
  Id load_laid_out(const Place& place, Precision precision);
  Id swizzled(Id vector, const Place& place, Precision precision);
  void store(const Place& place, Id value);
  void enter_detour(const Place& place);
  void leave_detour(const Place& place);
  Id sampler_pointer(std::uint32_t index, Type type);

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
  Id inverse_hyperbolic(const ir::Expr& expr);

  // textures.cpp
  Id call_texture(const ir::Expr& expr);
  LookUp evaluate_look_up(const ir::Expr& expr, SamplerTraits traits);
  void push_image_operands(const LookUp& look_up);
  Id load_sampler(const Place& sampler);
  Id load_image(const Place& sampler);
  Id size_of(Id image, Id level, Type size);
  Id project(Value coordinates, unsigned rows);

  // hlsl_textures.cpp: the look-ups that shader model 5 lacks.
  void require_level_zero(const ir::Expr& expr, LookUp& look_up);
  Id fetch_nearest(const ir::Expr& expr, const Place& sampler, const LookUp& look_up);
  Id nearest_level(const IntegerTexture& texture, const LookUp& look_up);
  Id level_of_detail(const IntegerTexture& texture, const LookUp& look_up);
  Id nearest_texel(const IntegerTexture& texture, Value size, Id offset);
  Id extent_of(const IntegerTexture& texture, Value size);
  Id clamped_index(Value position, Id count);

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
  // The same, whose last operands are taken off `operands_`.
  template <class... Operands>
  Id emit_list(Opcode opcode, Typed result, std::size_t first_operand, Operands... head) {
    const Id type = types_.of(result.type);
    const Id id = new_result(result);
    body_.add_list(opcode, std::span(operands_).subspan(first_operand), type, id, head...);
    operands_.resize(first_operand);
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
  bool reads_state_of(Type sampler) const {
    return bindings_->sampler_states.is_read_by[index_of(module_->stage)] &&
           link::has_state(sampler);
  }
  bool is_vertex() const { return module_->stage == Stage::vertex; }
  bool is_reachable() const { return label_ != Id::none; }

  // Longer arrays are copied and compared by a loop.
  static constexpr std::uint32_t most_unrolled_scalars = 64;

  const ir::Module* module_ = nullptr;
  const link::Bindings* bindings_ = nullptr;
  const Options* options_ = nullptr;
  Diagnostics* diagnostics_ = nullptr;

  Builder builder_;
  Types types_{builder_};
  Id glsl_import_ = Id::none;

  std::vector<Home> homes_;       // by VariableId
  std::vector<Id> function_ids_;  // by FunctionId
  std::vector<ir::FunctionId> called_;
  std::vector<Sampler> samplers_;
  std::vector<Id> interface_;
  std::vector<SplitVarying> split_varyings_;
  std::vector<Id> colour_copies_;
  std::unordered_map<Id, Id> constant_tables_;
  std::vector<Detour> detours_;
  std::vector<Member> members_;
  Home height_;
  Home first_vertex_;
  Home sampler_states_;
  Id base_instance_ = Id::none;
  bool has_fetched_nearest_ = false;

  // Of the function that is being written. Its variables go straight to the builder, as they must
  // come first.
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
