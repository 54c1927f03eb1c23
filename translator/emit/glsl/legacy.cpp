#include "translator/emit/glsl/legacy.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/emit/glsl/emulation.h"
#include "translator/emit/glsl/printer.h"
#include "translator/ir/counted_loop.h"
#include "translator/ir/walk.h"

namespace esslc::glsl {

using namespace ir;

namespace {

std::string with_code(std::string_view start, std::string_view name) {
  return std::string(start) + '`' + std::string(name) + '`';
}

bool is_integer_operator(Op op) {
  return op == Op::bit_not || (op >= Op::remainder && op <= Op::bit_or);
}

class LegacyCheck {
 public:
  LegacyCheck(const Module& module, Dialect dialect, Needs& needs)
      : module_(module), dialect_(dialect), needs_(needs), is_checked_(module.structs.id_limit()) {}

  void run() {
    for (const Declaration line : module_.declarations) {
      if (line.kind == Declaration::Kind::variable) check_global(module_[line.variable()]);
      if (line.kind == Declaration::Kind::function) check_function(module_[line.function()]);
    }
  }

 private:
  void check_type(Type type, Location location) {
    if (type.holds_struct()) {
      if (is_checked_[index_of(type.structure())]) return;
      is_checked_[index_of(type.structure())] = true;
      for (const Field& field : module_[type.structure()].fields) {
        check_type(field.type, field.location);
      }
    } else if (!has_type(type)) {
      needs_.refuse(with_code("the type ", keyword_of(type)), location);
    }
  }

  bool has_type(Type type) const {
    if (type.columns() > 1) return type.columns() == type.rows() || !dialect_.is_es;
    if (!type.holds_sampler()) return type.base() != Base::unsigned_integer;
    const SamplerTraits sampler = sampler_traits(type.base());
    return sampler.texel == Base::floating && !is_layered(sampler.shape) &&
           sampler.shape <= SamplerShape::rectangle &&
           (!sampler.is_shadow || sampler.shape != SamplerShape::cube);
  }

  void check_array_value(Type type, std::string_view construct, Location location) {
    if (!dialect_.has_array_values() && module_.has_array(type)) needs_.refuse(construct, location);
  }

  void check_variable(const Variable& variable) {
    check_type(variable.type, variable.location);
    if (variable.initialiser == ExprId::none) return;
    check_array_value(variable.type, "an array's initialiser", variable.location);
  }

  void check_global(const Variable& global) {
    if (!is_declared_in_output(module_, global)) return;
    check_variable(global);
    const Location location = global.location;
    if (module_.is_block(global.type)) return needs_.refuse("a uniform block", location);
    if (global.storage != Storage::input && global.storage != Storage::output) return;

    if (global.type.base() != Base::floating) {
      needs_.refuse(
          with_code(global.storage == Storage::input ? "an input of type " : "an output of type ",
                    module_.spell(global.type)),
          location);
    } else if (global.interpolation == Interpolation::flat) {
      needs_.refuse("`flat`", location);
    } else if (global.sampling == Sampling::centroid && dialect_.is_es) {
      needs_.refuse("`centroid`", location);
    }
  }

  void check_function(const Function& function) {
    if (!function.is_reachable) return;
    check_type(function.return_type, function.location);
    check_array_value(function.return_type, "a function that returns an array", function.location);
    for (const VariableId id : function.parameters) check_variable(module_[id]);
    check_stmt(function.body);
  }

  void check_stmt(StmtId id) {
    const Stmt& stmt = module_[id];
    if (stmt.kind == StmtKind::declaration) check_variable(module_[stmt.variable]);
    if (stmt.kind == StmtKind::switch_on) needs_.refuse("`switch`", stmt.location);
    const std::size_t outer_count = loop_indices_.size();
    if (needs_.descends_to_webgl1()) check_loop(stmt);
    for_each_root(module_, stmt, [&](ExprId root) {
      for_each_expr(module_, root, [&](const Expr& expr) { check_expr(expr); });
    });
    for_each_child(stmt, [&](StmtId child) { check_stmt(child); });
    loop_indices_.resize(outer_count);
  }

  void check_loop(const Stmt& stmt) {
    if (stmt.kind == StmtKind::while_loop) {
      needs_.refuse_for_webgl1("a `while` loop", stmt.location);
    }
    if (stmt.kind == StmtKind::do_loop) needs_.refuse_for_webgl1("a `do` loop", stmt.location);
    if (stmt.kind != StmtKind::for_loop) return;
    if (const auto loop = as_counted_loop(module_, stmt)) {
      loop_indices_.push_back(loop->index);
    } else {
      needs_.refuse_for_webgl1("a loop whose start, limit or step varies", stmt.location);
    }
  }

  void check_expr(const Expr& expr) {
    check_type(expr.type, expr.location);
    switch (expr.op) {
      case Op::construct:
        if (!expr.type.is_array()) return;
        [[fallthrough]];
      case Op::constant: return check_array_value(expr.type, "an array constructor", expr.location);
      case Op::assign:
        return check_array_value(expr.type, "an assignment of a whole array", expr.location);
      case Op::equal:
      case Op::not_equal:
        return check_array_value(module_[expr.operand(0)].type, "a comparison of arrays",
                                 expr.location);
      case Op::index: return check_index(expr);
      case Op::builtin:
        if (!is_texture_function(expr.builtin()) || has_look_up(expr)) return;
        return needs_.refuse(with_code("this form of ", name_of(expr.builtin())), expr.location);
      default:
        if (!is_integer_operator(expr.op == Op::compound_assign ? expr.compound_op() : expr.op)) {
          return;
        }
        return needs_.refuse(with_code("the operator ", spelling_of(expr.op, expr.compound_op())),
                             expr.location);
    }
  }

  bool has_look_up(const Expr& call) const {
    const SamplerTraits sampler = sampler_traits(module_[call.operand(0)].type.base());
    const bool is_plain = !sampler.is_shadow && sampler.shape != SamplerShape::volume;
    switch (call.builtin()) {
      case Builtin::texture:
      case Builtin::texture_proj:
        return !dialect_.is_es || !sampler.is_shadow || call.operand_count == 2;
      case Builtin::texture_lod:
      case Builtin::texture_proj_lod:
        if (!sampler.is_shadow && module_.stage == Stage::vertex) return true;
        [[fallthrough]];
      case Builtin::texture_grad:
      case Builtin::texture_proj_grad: return !dialect_.is_es || is_plain;
      default: return false;
    }
  }

  void check_index(const Expr& access) {
    if (!needs_.descends_to_webgl1()) return;
    if (takes_any_index(module_, module_[access.operand(0)])) return;
    // An emulated built-in function is a call in the output.
    const auto becomes_call = [&](const Expr& expr) {
      return expr.op == Op::builtin && is_emulated(module_, expr, dialect_);
    };
    if (!is_constant_when_unrolled(module_, access.operand(1), loop_indices_) ||
        any_node(module_, access.operand(1), becomes_call)) {
      needs_.refuse_for_webgl1("an index that is not made of constants and loop indices",
                               access.location);
    }
  }

  const Module& module_;
  Dialect dialect_;
  Needs& needs_;
  std::vector<bool> is_checked_;  // by StructId
  std::vector<VariableId> loop_indices_;
};

}  // namespace

void check_fits_legacy(const Module& module, Dialect dialect, Needs& needs) {
  LegacyCheck(module, dialect, needs).run();
}

}  // namespace esslc::glsl
