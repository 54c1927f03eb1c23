#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {
namespace {

constexpr Word most_parameters = 255;

bool is_output(const ir::Variable& parameter) {
  return parameter.storage != ir::Storage::parameter_in;
}

// Samplers and `out` arguments are passed by pointer, and the rest by value.
std::optional<StorageClass> pointer_class_of(const ir::Variable& parameter) {
  if (parameter.type.is_sampler()) return StorageClass::UniformConstant;
  if (is_output(parameter)) return StorageClass::Function;
  return std::nullopt;
}

}  // namespace

std::span<const Word> Writer::write(const ir::Module& module, const link::StageLayout& layout,
                                    const TargetRow& target, bool marks_lines) {
  marks_lines_ = marks_lines;
  start(module, target);
  declare_interface(layout);
  function_id(module_->main);
  // Each function that is written may add others.
  for (std::size_t written = 0; written < called_.size();) write_function(called_[written++]);
  write_preamble();
  return builder_.finish();
}

void Writer::start(const ir::Module& module, const TargetRow& target) {
  module_ = &module;
  target_ = &target;
  builder_.clear();
  types_.start(module, target);
  glsl_import_ = builder_.new_id();
  declared_.assign(module.variables.id_limit(), {});
  function_ids_.assign(module.functions.id_limit(), Id::none);
  called_.clear();
  interface_.clear();
  if (!constant_tables_.empty()) constant_tables_.clear();
  operands_.clear();
  indices_.clear();
  out_arguments_.clear();
}

void Writer::write_preamble() {
  Section& preamble = builder_.preamble;
  const Id main = function_id(module_->main);
  preamble.add_text(Opcode::ExtInstImport, "GLSL.std.450", {}, glsl_import_);
  preamble.add(Opcode::MemoryModel, AddressingModel::Logical, MemoryModel::GLSL450);
  preamble.add_text(Opcode::EntryPoint, "main", interface_,
                    is_vertex() ? ExecutionModel::Vertex : ExecutionModel::Fragment, main);

  const auto add_mode = [&](ExecutionMode mode) {
    preamble.add(Opcode::ExecutionMode, main, mode);
  };
  if (!is_vertex()) add_mode(ExecutionMode::OriginUpperLeft);
  if (module_->active_builtin(BuiltinVariable::frag_depth) != ir::VariableId::none) {
    add_mode(ExecutionMode::DepthReplacing);
    switch (module_->depth_layout) {
      case ir::DepthLayout::greater: add_mode(ExecutionMode::DepthGreater); break;
      case ir::DepthLayout::less: add_mode(ExecutionMode::DepthLess); break;
      case ir::DepthLayout::unchanged: add_mode(ExecutionMode::DepthUnchanged); break;
      default: break;
    }
  }
  preamble.add(Opcode::Source, module_->is_desktop() ? SourceLanguage::GLSL : SourceLanguage::ESSL,
               module_->version);
}

Id Writer::function_id(ir::FunctionId id) {
  Id& known = function_ids_[index_of(id)];
  if (known == Id::none) {
    known = builder_.new_id();
    called_.push_back(id);
  }
  return known;
}

void Writer::write_function(ir::FunctionId id) {
  function_ = &(*module_)[id];
  const Id result = types_.of(function_->return_type);
  for (const ir::VariableId parameter : function_->parameters) {
    push(parameter_type((*module_)[parameter]));
  }
  if (operands_.size() > most_parameters) {
    throw OverLimit{"parameters in a function, with one for each sampler", most_parameters};
  }
  const Id type = builder_.type_list(Opcode::TypeFunction, operands_, result);
  operands_.clear();

  Section& out = builder_.functions;
  mark_line(out, function_->location);
  out.add(Opcode::Function, result, function_id(id), no_control, type);
  describe(function_id(id), module_->text(function_->name), function_->return_precision);
  for (const ir::VariableId parameter : function_->parameters) declare_parameter(parameter);
  label_ = builder_.new_id();
  out.add(Opcode::Label, label_);
  body_.truncate(0);
  unnamed_result_ = Id::none;

  for (const ir::VariableId parameter : function_->parameters) {
    const ir::Variable& variable = (*module_)[parameter];
    DeclaredVariable& declared = declared_[index_of(parameter)];
    if (declared.storage || !needs_variable(variable)) continue;
    const Id copy =
        declare_local({variable.type, variable.precision}, module_->text(variable.name));
    body_.add(Opcode::Store, copy, declared.id);
    declared = {copy, StorageClass::Function};
  }

  write(function_->body);
  if (is_reachable()) write_return({});
  out.append(body_.words());
  out.add(Opcode::FunctionEnd);
}

Id Writer::parameter_type(const ir::Variable& parameter) {
  const Id type = types_.of(parameter.type);
  const std::optional<StorageClass> storage = pointer_class_of(parameter);
  return storage ? types_.pointer_to(type, *storage) : type;
}

void Writer::declare_parameter(ir::VariableId id) {
  const ir::Variable& parameter = (*module_)[id];
  const Id declared = builder_.new_id();
  builder_.functions.add(Opcode::FunctionParameter, parameter_type(parameter), declared);
  describe(declared, module_->text(parameter.name), parameter.precision);
  declared_[index_of(id)] = {declared, pointer_class_of(parameter)};
}

Id Writer::call(const ir::Expr& expr) {
  const ir::Function& callee = (*module_)[expr.function()];
  const std::size_t first_operand = operands_.size();
  const std::size_t first_out = out_arguments_.size();
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    const ir::Variable& parameter = (*module_)[callee.parameters[i]];
    if (is_output(parameter)) {
      const Place place = settled_place_of(expr.operand(i));
      const Id temporary = declare_local({parameter.type, parameter.precision});
      if (parameter.storage == ir::Storage::parameter_inout) {
        body_.add(Opcode::Store, temporary, load(place));
      }
      out_arguments_.push_back({place, temporary});
      push(temporary);
    } else if (parameter.type.is_sampler()) {
      push(settled_place_of(expr.operand(i)).base);
    } else {
      push(evaluate(expr.operand(i)));
    }
  }

  const Id result =
      emit_list(Opcode::FunctionCall, typed(expr), first_operand, function_id(expr.function()));
  std::size_t next_out = first_out;
  for (const ir::VariableId id : callee.parameters) {
    const ir::Variable& parameter = (*module_)[id];
    if (!is_output(parameter)) continue;
    const OutArgument argument = out_arguments_[next_out++];
    store(argument.place,
          emit(Opcode::Load, {parameter.type, parameter.precision}, argument.temporary));
  }
  out_arguments_.resize(first_out);
  return result;
}

Id Writer::declare_variable(StorageClass storage, Id type, Id initialiser) {
  const Id pointer = types_.pointer_to(type, storage);
  const Id id = builder_.new_id();
  Section& section = storage == StorageClass::Function ? builder_.functions : builder_.globals;
  if (initialiser == Id::none) {
    section.add(Opcode::Variable, pointer, id, storage);
  } else {
    section.add(Opcode::Variable, pointer, id, storage, initialiser);
  }
  if (storage == StorageClass::Input || storage == StorageClass::Output) interface_.push_back(id);
  return id;
}

Id Writer::declare_local(Typed typed, std::string_view name) {
  const Id id = declare_variable(StorageClass::Function, types_.of(typed.type));
  describe(id, name, typed.precision);
  return id;
}

void Writer::describe(Id id, std::string_view name, Precision precision) {
  builder_.name(id, name);
  if (types_.is_relaxed(precision)) builder_.decorate(id, Decoration::RelaxedPrecision);
}

std::uint32_t Writer::part_count(Type type) const {
  if (!type.is_struct()) return type.index_limit();
  return static_cast<std::uint32_t>((*module_)[type.structure()].fields.size());
}

Type Writer::part_of(Type type, std::uint32_t index) const {
  return type.is_struct() ? (*module_)[type.structure()].fields[index].type : type.indexed();
}

}  // namespace esslc::spirv
