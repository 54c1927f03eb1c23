// Variables and their parts. A chain of fields, indices and swizzles gathers its indices on a
// stack, and becomes one instruction when it is read or written.

#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {

using ir::Op;

// The caller takes the indices off the stack, with `load` or `settle`.
Writer::Place Writer::walk(ir::ExprId id) {
  const ir::Expr& expr = (*module_)[id];
  if (expr.op == Op::variable && !expr.is_constant) return place_of(expr.variable());
  if (expr.op == Op::sequence && expr.type.holds_sampler()) {
    evaluate_for_effect(expr.operand(0));
    return walk(expr.operand(1));
  }
  if (!is_access(expr.op)) return {.base = evaluate(id), .type = expr.type};

  const ir::Expr& whole = (*module_)[expr.operand(0)];
  Place place =
      whole.is_constant && !whole.type.is_vector() ? constant_table(whole) : walk(expr.operand(0));
  if (expr.op == Op::field) {
    step_to_field(place, expr);
  } else if (expr.op == Op::index) {
    step_to_element(place, expr);
  } else {
    step_to_components(place, expr);
  }
  return place;
}

Writer::Place Writer::place_of(ir::VariableId id) {
  const DeclaredVariable& declared = declared_[index_of(id)];
  if (declared.id == Id::none) declare(id);
  Place place{.base = declared.id, .storage = declared.storage, .type = (*module_)[id].type};
  if (declared.storage == StorageClass::Uniform) place.layout = Layout::std140;
  if (declared.member) step(place, types_.integer(*declared.member), place.type);
  return place;
}

void Writer::step(Place& place, Id index, Type part) {
  indices_.push_back(index);
  ++place.index_count;
  place.type = part;
}

void Writer::step_to_part(Place& place, std::uint32_t index, Typed part) {
  if (place.storage) return step(place, types_.integer(index), part.type);
  place.base = extract(place.base, index, part);
  place.type = part.type;
}

void Writer::step_to_field(Place& place, const ir::Expr& field) {
  const StructId id = place.type.structure();
  const ir::Struct& structure = (*module_)[id];
  const std::uint32_t index = field.field_index();
  step_to_part(place, types_.member_index(id, index, place.layout), typed(field));
  place.layout = types_.layout_of_field(structure.fields[index], place.layout);
}

void Writer::step_to_element(Place& place, const ir::Expr& element) {
  const ir::Expr& index = (*module_)[element.operand(1)];
  if (index.is_constant) {
    std::uint32_t position = index.values->bits;
    if (place.swizzle_size != 0) position = place.swizzle[position];
    place.swizzle_size = 0;
    if (module_->is_block(element.type)) {
      place.base = place.base + position;
      place.type = element.type;
    } else {
      step_to_part(place, position, typed(element));
    }
    return;
  }

  if (!place.storage && !place.type.is_vector()) place = spill({place.base, place.type});
  Id position = evaluate(element.operand(1));
  if (place.swizzle_size != 0) {
    const auto& [x, y, z, w] = place.swizzle;
    const ir::Scalar components[] = {{x}, {y}, {z}, {w}};
    const Id table = types_.constant(Type::vector(Base::integer, place.swizzle_size), components);
    position = emit(Opcode::VectorExtractDynamic, {int_type}, table, position);
    place.swizzle_size = 0;
  }
  if (place.storage) return step(place, position, element.type);
  place.base = emit(Opcode::VectorExtractDynamic, typed(element), place.base, position);
  place.type = element.type;
}

void Writer::step_to_components(Place& place, const ir::Expr& swizzle) {
  const unsigned size = swizzle.type.rows();
  std::array<std::uint8_t, 4> components{};
  bool is_whole = size == place.type.rows();
  for (unsigned i = 0; i < size; ++i) {
    const unsigned component = swizzle.swizzle_component(i);
    components[i] = place.swizzle_size != 0 ? place.swizzle[component] : component;
    is_whole &= components[i] == i;
  }
  place.swizzle = components;
  place.swizzle_size = is_whole || size == 1 ? 0 : size;
  if (size == 1 && !is_whole) step_to_part(place, components[0], typed(swizzle));
}

// Stores a value in a new variable, since only a variable can take a dynamic index.
Writer::Place Writer::spill(Value value) {
  const Id variable = declare_local({value.type});
  body_.add(Opcode::Store, variable, value.id);
  return {.base = variable, .storage = StorageClass::Function, .type = value.type};
}

// Gives the global that holds a constant, so that it can take a dynamic index.
Writer::Place Writer::constant_table(const ir::Expr& constant) {
  const Id value = types_.constant(constant.type, constant.values);
  Id& table = constant_tables_[value];
  if (table == Id::none) {
    table = declare_variable(StorageClass::Private, types_.of(constant.type), value);
    if (constant.op == Op::variable) {
      builder_.name(table, module_->text((*module_)[constant.variable()].name));
    }
  }
  return {.base = table, .storage = StorageClass::Private, .type = constant.type};
}

// The pointer to a place. In a block, it must be a scalar, a vector or a matrix.
Id Writer::chain(const Place& place) {
  if (place.index_count == 0) return place.base;
  const Id pointee = types_.of(Types::stored(place.type, place.layout));
  const Id type = types_.pointer_to(pointee, *place.storage);
  const Id id = builder_.new_id();
  body_.add_list(Opcode::AccessChain, std::span(indices_).last(place.index_count), type, id,
                 place.base);
  return id;
}

// Turns the indices of a place into a pointer, and takes them off the stack.
Writer::Place Writer::settle(Place place) {
  place.base = chain(place);
  pop_to(indices_, indices_.size() - place.index_count);
  place.index_count = 0;
  return place;
}

// Most expressions are a whole variable that lies in no block, and these need no Place.
Id Writer::read(const ir::Expr& variable) {
  const DeclaredVariable& declared = declared_[index_of(variable.variable())];
  if (declared.id == Id::none || declared.member || declared.storage == StorageClass::Uniform) {
    return load(place_of(variable.variable()), variable.precision);
  }
  return declared.storage ? emit(Opcode::Load, typed(variable), declared.id) : declared.id;
}

Id Writer::load(const Place& place, Precision precision) {
  Id whole = place.base;
  if (place.layout != Layout::none) {
    whole = load_laid_out(place, precision);
  } else if (place.storage) {
    whole = emit(Opcode::Load, {place.type, precision}, chain(place));
  }
  pop_to(indices_, indices_.size() - place.index_count);
  return place.swizzle_size == 0 ? whole : swizzled(whole, place, precision);
}

// A struct or an array has another type in a block than outside, so it is read part by part.
Id Writer::load_laid_out(const Place& place, Precision precision) {
  const Type type = place.type;
  if (type.is_basic()) {
    const Type stored = Types::stored(type, place.layout);
    const Id value = emit(Opcode::Load, {stored, precision}, chain(place));
    return convert({value, stored}, type.base(), precision);
  }

  const auto load_part = [&](Id index, Type part, Layout layout) {
    Place inner = place;
    inner.layout = layout;
    step(inner, index, part);
    const Id value = load_laid_out(inner, precision);
    indices_.pop_back();
    return value;
  };
  if (type.is_array() && module_->scalar_count(type) > most_unrolled_scalars) {
    const Place copy{.base = declare_local({type, precision}), .storage = StorageClass::Function};
    repeat(type.length(), [&](Id index) {
      const Id value = load_part(index, type.element(), place.layout);
      Place element = copy;
      step(element, index, type.element());
      store(settle(element), value);
    });
    return emit(Opcode::Load, {type, precision}, copy.base);
  }

  const std::size_t first = operands_.size();
  for (std::uint32_t i = 0; i < part_count(type); ++i) {
    if (type.is_array()) {
      push(load_part(types_.integer(i), type.element(), place.layout));
    } else {
      const ir::Field& field = (*module_)[type.structure()].fields[i];
      const Id index = types_.integer(types_.member_index(type.structure(), i, place.layout));
      push(load_part(index, field.type, types_.layout_of_field(field, place.layout)));
    }
  }
  return compose({type, precision}, first);
}

Id Writer::swizzled(Id vector, const Place& place, Precision precision) {
  const std::size_t first = operands_.size();
  for (unsigned i = 0; i < place.swizzle_size; ++i) push(Id{place.swizzle[i]});
  const Typed result{Type::vector(place.type.base(), place.swizzle_size), precision};
  return emit_list(Opcode::VectorShuffle, result, first, vector, vector);
}

// The place must be settled.
void Writer::store(const Place& place, Id value) {
  if (place.swizzle_size != 0) {
    const Id old = emit(Opcode::Load, {place.type}, place.base);
    const std::size_t first = operands_.size();
    const unsigned rows = place.type.rows();
    for (unsigned i = 0; i < rows; ++i) push(Id{i});
    for (unsigned i = 0; i < place.swizzle_size; ++i) {
      operands_[first + place.swizzle[i]] = Id{rows + i};
    }
    value = emit_list(Opcode::VectorShuffle, {place.type}, first, old, value);
  }
  body_.add(Opcode::Store, place.base, value);
}

}  // namespace esslc::spirv
