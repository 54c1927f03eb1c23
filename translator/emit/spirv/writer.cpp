#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {
namespace {

constexpr Word most_parameters = 255;

bool is_output(const ir::Variable& parameter) {
  return parameter.storage != ir::Storage::parameter_in;
}

}  // namespace

std::span<const Word> Writer::write(const link::StageToBind& stage, const link::Bindings& bindings,
                                    const Options& options) {
  start(stage, bindings, options);
  declare_interface();
  function_id(module_->main);
  // Each function that is written may add others.
  for (std::size_t written = 0; written < called_.size();) write_function(called_[written++]);
  write_preamble();
  return builder_.finish();
}

void Writer::start(const link::StageToBind& stage, const link::Bindings& bindings,
                   const Options& options) {
  module_ = stage.module;
  diagnostics_ = stage.diagnostics;
  bindings_ = &bindings;
  options_ = &options;
  builder_.clear();
  types_.start(*module_, *stage.std140, options.target);
  glsl_import_ = builder_.new_id();
  homes_.assign(module_->variables.id_limit(), {});
  function_ids_.assign(module_->functions.id_limit(), Id::none);
  called_.clear();
  samplers_.clear();
  interface_.clear();
  split_varyings_.clear();
  colour_copies_.clear();
  detours_.clear();
  if (!constant_tables_.empty()) constant_tables_.clear();
  base_instance_ = Id::none;
  has_fetched_nearest_ = false;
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
  if (written_builtin(BuiltinVariable::frag_depth) != Id::none) {
    add_mode(ExecutionMode::DepthReplacing);
    switch (module_->depth_layout) {
      case ir::DepthLayout::greater: add_mode(ExecutionMode::DepthGreater); break;
      case ir::DepthLayout::less: add_mode(ExecutionMode::DepthLess); break;
      case ir::DepthLayout::unchanged: add_mode(ExecutionMode::DepthUnchanged); break;
      default: break;
    }
  }
  preamble.add(Opcode::Source, SourceLanguage::ESSL, module_->version);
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
    push_parameter_types((*module_)[parameter]);
  }
  if (operands_.size() > most_parameters) {
    throw OverLimit{"parameters in a function, with one for each sampler", most_parameters};
  }
  const Id type = builder_.type_list(Opcode::TypeFunction, operands_, result);
  operands_.clear();

  Section& out = builder_.functions;
  out.add(Opcode::Function, result, function_id(id), no_control, type);
  describe(function_id(id), module_->text(function_->name), function_->return_precision);
  for (const ir::VariableId parameter : function_->parameters) declare_parameter(parameter);
  label_ = builder_.new_id();
  out.add(Opcode::Label, label_);
  body_.truncate(0);
  unnamed_result_ = Id::none;

  for (const ir::VariableId parameter : function_->parameters) {
    const ir::Variable& variable = (*module_)[parameter];
    Home& home = homes_[index_of(parameter)];
    if (home.id == Id::none || is_output(variable) || !needs_variable(variable)) continue;
    const Id copy =
        declare_local({variable.type, variable.precision}, module_->text(variable.name));
    body_.add(Opcode::Store, copy, home.id);
    home.id = copy;
    home.storage = StorageClass::Function;
  }

  if (id == module_->main) enter_main();
  write(function_->body);
  if (is_reachable()) write_return({});
  out.append(body_);
  out.add(Opcode::FunctionEnd);
}

// Visits the type of each sampler in a value, in order.
template <class Visit>
void Writer::for_each_sampler(Type type, const Visit& visit) {
  if (!module_->has_sampler(type)) return;
  for (std::uint32_t i = 0; i < type.element_count(); ++i) {
    if (type.holds_sampler()) {
      visit(type.element());
    } else {
      for (const Type field : types_.sampler_fields(type.structure()).types) {
        for_each_sampler(field, visit);
      }
    }
  }
}

// SPIR-V keeps samplers out of structs, and cannot point to a part of an array of them. So a
// parameter becomes one for its data, if it has any, and one for each of its samplers.
// The index of a sampler's state, if that is read, follows the sampler.
void Writer::push_parameter_types(const ir::Variable& parameter) {
  if (types_.has_data(parameter.type)) {
    const Id type = types_.of(parameter.type);
    push(is_output(parameter) ? types_.pointer_to(type, StorageClass::Function) : type);
  }
  for_each_sampler(parameter.type, [this](Type sampler) {
    push(types_.pointer_to(types_.of(sampler), StorageClass::UniformConstant));
    if (reads_state_of(sampler)) push(types_.of(int_type));
  });
}

void Writer::declare_parameter(ir::VariableId id) {
  const ir::Variable& parameter = (*module_)[id];
  Home& home = homes_[index_of(id)];
  home.first_sampler = static_cast<std::uint32_t>(samplers_.size());
  if (is_output(parameter)) home.storage = StorageClass::Function;

  push_parameter_types(parameter);
  auto type = operands_.begin();
  const auto declare_next = [&] {
    const Id part = builder_.new_id();
    builder_.functions.add(Opcode::FunctionParameter, *type++, part);
    describe(part, module_->text(parameter.name), parameter.precision);
    return part;
  };
  if (types_.has_data(parameter.type)) home.id = declare_next();
  for_each_sampler(parameter.type, [&](Type sampler) {
    samplers_.push_back({declare_next()});
    if (reads_state_of(sampler)) samplers_.back().state = declare_next();
  });
  operands_.clear();
}

Id Writer::call(const ir::Expr& expr) {
  const ir::Function& callee = (*module_)[expr.function()];
  const std::size_t first_operand = operands_.size();
  const std::size_t first_out = out_arguments_.size();
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    const ir::Variable& parameter = (*module_)[callee.parameters[i]];
    if (is_output(parameter)) {
      const Place place = target_of(expr.operand(i));
      const Id temporary = declare_local({parameter.type, parameter.precision});
      if (parameter.storage == ir::Storage::parameter_inout) {
        body_.add(Opcode::Store, temporary, load(place));
      }
      out_arguments_.push_back({place, temporary});
      push(temporary);
    } else if (module_->has_sampler(parameter.type)) {
      const Place place = walk(expr.operand(i));
      if (place.base != Id::none) push(load(place));
      std::uint32_t next = place.first_sampler;
      for_each_sampler(parameter.type, [&](Type sampler) {
        push(sampler_pointer(next, sampler));
        if (reads_state_of(sampler)) push(samplers_[next].state);
        ++next;
      });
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
