#include "translator/passes/row_major_matrices.h"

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
#include "translator/rules/bridge.h"

namespace esslc::passes {

using namespace ir;

namespace {

constexpr std::uint32_t most_structs = std::numeric_limits<std::underlying_type_t<StructId>>::max();

// A value's stored form is what a row-major member holds of it: each matrix in it is transposed.
class Transposer {
 public:
  Transposer(Module& module, Diagnostics& diagnostics)
      : module_(module), diagnostics_(diagnostics) {}

  void run() {
    for_each_reachable(module_, [&](const Function& function) {
      for_each_stmt(module_, function.body, [&](const Stmt& stmt) {
        for_each_root(module_, stmt, [&](ExprId root) { rewrite(root); });
      });
    });
    for (const StructId id : module_.structs.ids()) {
      for (Field& field : module_[id].fields) {
        if (field.is_row_major) field.type = stored_type(field.type).value_or(field.type);
        field.is_row_major = false;
      }
    }
  }

 private:
  // Nothing if the type has no matrix in it.
  std::optional<Type> stored_type(Type type) {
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
    const auto has_matrix = [&](const Field& field) { return stored_type(field.type).has_value(); };
    if (std::ranges::none_of(structure.fields, has_matrix)) return StructId::none;
    structure.name =
        module_.names().intern(std::string(module_.text(structure.name)) + "_row_major");
    structure.fields = module_.arena.copy(std::span<const Field>(structure.fields));
    for (Field& field : structure.fields) field.type = stored_type(field.type).value_or(field.type);
    if (module_.structs.id_limit() > most_structs) {
      diagnostics_.abandon(rules::spirv_limit, structure.location, most_structs, "structs");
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
    const bool is_element = expr.op == Op::index && module_[expr.operand(0)].type.is_array();
    if (expr.op != Op::field && !is_element) {
      for (const ExprId operand : expr.operands()) rewrite(operand);
      return false;
    }

    Expr& whole = module_[expr.operand(0)];
    bool is_stored = rewrite_access(whole);
    if (is_element) {
      rewrite(expr.operand(1));
    } else {
      is_stored |= module_[whole.type.structure()].fields[expr.field_index()].is_row_major;
    }
    const std::optional<Type> stored = is_stored ? stored_type(expr.type) : std::nullopt;
    if (stored) expr.type = *stored;
    return stored.has_value();
  }

  // The value of type `type` whose stored form is `stored`.
  ExprId restored(ExprId stored, Type type) {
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
    return function.finish("esslc_Transpose" + std::to_string(functions_.size() + 1), result);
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
  Diagnostics& diagnostics_;
  std::unordered_map<StructId, StructId> stored_structs_;    // `none` for one without a matrix
  std::unordered_map<std::uint64_t, FunctionId> functions_;  // by the type that each gives
};

}  // namespace

void transpose_row_major_matrices(Module& module, Diagnostics& diagnostics) {
  for (const StructId id : module.structs.ids()) {
    if (module[id].is_block && std::ranges::any_of(module[id].fields, &Field::is_row_major)) {
      return Transposer(module, diagnostics).run();
    }
  }
}

}  // namespace esslc::passes
