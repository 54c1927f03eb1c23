#include "translator/passes/stored_forms.h"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/terms.h"
#include "translator/target/output_limit.h"

namespace esslc::passes {

using namespace ir;

namespace {

constexpr std::uint32_t most_structs = std::numeric_limits<std::underlying_type_t<StructId>>::max();

// How the matrices, vectors and scalars in a value differ in its stored form.
enum class StoredForm : std::uint8_t { transposed, widened };

Type widened(Type type) {
  const Base base = type.base() == Base::boolean ? Base::unsigned_integer : type.base();
  const bool is_padded = type.rows() < 3 && (type.is_array() || type.columns() > 1);
  const unsigned rows = is_padded ? 4 : type.rows();
  return (type.columns() > 1 ? Type::matrix(type.columns(), rows) : Type::vector(base, rows))
      .array_of(type.length());
}

class FormChanger {
 public:
  FormChanger(Module& module, StoredForm form, const TargetRow& target, Diagnostics& diagnostics)
      : module_(module),
        is_widening_(form == StoredForm::widened),
        target_(target),
        diagnostics_(diagnostics) {}

  void run() {
    if (!has_work()) return;
    for_each_reachable(module_, [&](const Function& function) {
      for_each_stmt(module_, function.body, [&](const Stmt& stmt) {
        for_each_root(module_, stmt, [&](ExprId root) { rewrite(root); });
      });
    });
    for (const StructId id : module_.structs.ids()) {
      for (Field& field : module_[id].fields) {
        if (is_stored(module_[id], field)) {
          field.type = stored_type(field.type).value_or(field.type);
        }
        field.is_row_major = false;
      }
    }
    for_each_stored_uniform([](Variable& uniform, Type stored) { uniform.type = stored; });
  }

 private:
  // These two tell where stored forms start.
  bool is_stored(const Struct& owner, const Field& field) const {
    return is_widening_ ? owner.is_block : field.is_row_major;
  }
  bool is_stored(const Variable& variable) const {
    return is_widening_ && variable.storage == Storage::uniform && !module_.is_block(variable.type);
  }

  template <class Visit>
  void for_each_stored_uniform(const Visit& visit) {
    for (const VariableId id : module_.variables.ids()) {
      if (!module_[id].is_active || !is_stored(module_[id])) continue;
      if (const std::optional<Type> stored = stored_type(module_[id].type)) {
        visit(module_[id], *stored);
      }
    }
  }

  bool has_work() {
    bool is_found = false;
    for (const StructId id : module_.structs.ids()) {
      if (!module_[id].is_block) continue;
      for (const Field& field : module_[id].fields) {
        is_found |= is_stored(module_[id], field) && (!is_widening_ || stored_type(field.type));
      }
    }
    if (is_widening_) for_each_stored_uniform([&](const Variable&, Type) { is_found = true; });
    return is_found;
  }

  // Nothing if values of the type are stored as they are.
  std::optional<Type> stored_type(Type type) {
    if (is_widening_ && type.holds_basic()) {
      return widened(type) == type ? std::nullopt : std::optional(widened(type));
    }
    if (type.columns() > 1) {
      return Type::matrix(type.rows(), type.columns()).array_of(type.length());
    }
    if (!type.holds_struct()) return std::nullopt;
    if (!stored_structs_.contains(type.structure())) {
      const StructId stored = make_stored_struct(module_[type.structure()]);
      stored_structs_[type.structure()] = stored;
    }
    const StructId stored = stored_structs_[type.structure()];
    if (stored == StructId::none) return std::nullopt;
    return Type::of(stored).array_of(type.length());
  }

  StructId make_stored_struct(Struct structure) {
    const auto differs = [&](const Field& field) { return stored_type(field.type).has_value(); };
    if (std::ranges::none_of(structure.fields, differs)) return StructId::none;
    structure.name = module_.names().intern(std::string(module_.text(structure.name)) +
                                            (is_widening_ ? "_std140" : "_row_major"));
    structure.fields = module_.arena.copy(std::span<const Field>(structure.fields));
    for (Field& field : structure.fields) field.type = stored_type(field.type).value_or(field.type);
    if (module_.structs.id_limit() > most_structs) {
      diagnostics_.abandon(output_limit(target_), structure.location, most_structs, "structs");
    }
    const StructId id = module_.structs.add(structure);
    module_.declarations.push_back(Declaration::of(id));
    return id;
  }

  // Afterwards the expression has the value that it has in the source.
  void rewrite(ExprId id) {
    Expr& expr = module_[id];
    const Type type = expr.type;
    if (rewrite_access(expr)) expr = module_[restored(module_.exprs.add(expr), type)];
  }

  // Whether the expression now gives a stored form. A chain of fields and array indices stays in
  // that form to its end, so that no more is read than the source reads.
  bool rewrite_access(Expr& expr) {
    if (expr.op == Op::variable) {
      return is_stored(module_[expr.variable()]) && take_stored_type(expr);
    }
    const bool is_element = expr.op == Op::index && module_[expr.operand(0)].type.is_array();
    if (expr.op != Op::field && !is_element) {
      for (const ExprId operand : expr.operands()) rewrite(operand);
      return false;
    }

    Expr& whole = module_[expr.operand(0)];
    const bool is_inside = rewrite_access(whole);
    if (is_element) {
      rewrite(expr.operand(1));
      expr.type = whole.type.element();
      return is_inside;
    }
    const Struct& owner = module_[whole.type.structure()];
    return (is_inside || is_stored(owner, owner.fields[expr.field_index()])) &&
           take_stored_type(expr);
  }

  bool take_stored_type(Expr& expr) {
    const std::optional<Type> stored = stored_type(expr.type);
    if (stored) expr.type = *stored;
    return stored.has_value();
  }

  // The value of type `type` whose stored form is `stored`.
  ExprId restored(ExprId stored, Type type) {
    if (is_widening_ && type.is_basic()) {
      return module_[stored].type == type ? stored : make_conversion(module_, type, stored);
    }
    if (!stored_type(type)) return stored;
    if (type.is_matrix()) {
      return module_.add(Op::builtin, type, module_[stored].precision, {}, {stored},
                         index_of(Builtin::transpose));
    }
    if (!functions_.contains(type.bits())) {
      const FunctionId function = make_function(type);
      functions_[type.bits()] = function;
    }
    return make_call(module_, functions_[type.bits()], std::array{stored});
  }

  FunctionId make_function(Type type) {
    HelperFunction function(module_);
    const Term stored = function.parameter("stored", *stored_type(type));
    const Term result =
        type.is_array() ? restore_elements(function, stored, type) : restore_fields(stored, type);
    return function.finish(
        (is_widening_ ? "esslc_Unpack" : "esslc_Transpose") + std::to_string(functions_.size() + 1),
        result);
  }

  Term restore_fields(const Term& stored, Type type) {
    std::vector<ExprId> fields;
    for (const Field& field : module_[type.structure()].fields) {
      const auto index = static_cast<std::uint32_t>(fields.size());
      fields.push_back(restored(make_field(module_, stored.take(), index), field.type));
    }
    return {module_, module_.add(Op::construct, type, Precision::none, {}, fields)};
  }

  Term restore_elements(HelperFunction& function, const Term& stored, Type type) {
    const Term result = function.variable("result", type);
    function.repeat(type.length(), [&](const Term& i) {
      const ExprId element = restored(make_index(module_, stored.take(), i.take()), type.element());
      return result.apply(Op::index, type.element(), {i}).assign({module_, element});
    });
    return result;
  }

  Module& module_;
  bool is_widening_;
  const TargetRow& target_;
  Diagnostics& diagnostics_;
  std::unordered_map<StructId, StructId> stored_structs_;    // `none` for one stored as it is
  std::unordered_map<std::uint64_t, FunctionId> functions_;  // by the type that each gives
};

}  // namespace

void transpose_row_major_matrices(Module& module, const TargetRow& target,
                                  Diagnostics& diagnostics) {
  FormChanger(module, StoredForm::transposed, target, diagnostics).run();
}

void widen_uniforms(Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  FormChanger(module, StoredForm::widened, target, diagnostics).run();
}

}  // namespace esslc::passes
