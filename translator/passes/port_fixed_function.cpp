// Turns the compatibility profile's variables into ordinary uniforms, attributes and varyings.

#include <algorithm>
#include <string>
#include <vector>

#include "builtins/language/variables.h"
#include "translator/passes/build.h"
#include "translator/passes/port.h"
#include "translator/passes/terms.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

class FixedFunctionPorter {
 public:
  FixedFunctionPorter(Module& module, const TargetRow& target, Diagnostics& diagnostics)
      : module_(module), target_(target), diagnostics_(diagnostics) {}

  void run() {
    for (const StructId id : module_.structs.ids()) {
      const std::string_view name = module_.text(module_[id].name);
      if (name.starts_with("gl_") && name != "gl_DepthRangeParameters") {
        declarations_.push_back(Declaration::of(id));
      }
    }
    // In the order of the language's table, so that gl_Vertex is the first attribute.
    std::ranges::sort(module_.fixed_function, {}, [&](VariableId id) {
      return module_.names()[module_[id].name].builtin_variable;
    });
    for (const VariableId id : module_.fixed_function) {
      if (module_[id].is_active) port_variable(id);
    }
    module_.fixed_function.clear();
    module_.declarations.insert(module_.declarations.begin(), declarations_.begin(),
                                declarations_.end());
    run_before_main(module_, prologue_);
    run_as_main_returns(module_, epilogue_);
  }

 private:
  void port_variable(VariableId id) {
    Variable& variable = module_[id];
    const std::string_view name = module_.text(variable.name);
    variable.builtin = BuiltinVariable::none;
    if (name == fixed_transform_name) return expand_transform(id);
    if (name == "gl_TexCoord") return split_coordinates(id);
    declarations_.push_back(Declaration::of(id));
    if (name == "gl_ClipVertex" ||
        (name.starts_with("gl_Back") && variable.storage == Storage::output)) {
      variable.storage = Storage::global;
      diagnostics_.report(rules::fixed_function_ignored, variable.location, language_of(target_),
                          name == "gl_ClipVertex" ? "clipping planes" : "two-sided lighting", name);
    } else if (name.ends_with("Color") && variable.storage == Storage::output) {
      // OpenGL clamps these, unless the host turns that off.
      const Term colour(module_, id);
      epilogue_.push_back(colour.assign(colour.call(Builtin::clamp, 0.0F, 1.0F)));
    } else if (name.ends_with("Color") && variable.storage == Storage::input &&
               module_.stage == Stage::fragment) {
      variable.name = module_.names().intern("gl_Front" + std::string(name.substr(3)));
    }
  }

  Term named(std::string_view name) const {
    const auto has_name = [&](VariableId id) { return module_.text(module_[id].name) == name; };
    return {module_, *std::ranges::find_if(module_.fixed_function, has_name)};
  }

  bool reads(ExprId id, VariableId variable) const {
    return module_[id].op == Op::variable && module_[id].variable() == variable;
  }

  void expand_transform(VariableId transform) {
    for (const ExprId id : module_.exprs.ids()) {
      if (!reads(id, transform)) continue;
      module_[id] = module_[named("gl_ModelViewProjectionMatrix")
                                .apply(Op::multiply, module_[id].type, {named("gl_Vertex")})
                                .take()];
    }
  }

  // Each stage gives the array a length of its own, so each element becomes a varying:
  // gl_TexCoord0.
  void split_coordinates(VariableId array) {
    std::vector<Expr*> elements;
    std::size_t uses = 0;
    for (const ExprId id : module_.exprs.ids()) {
      Expr& expr = module_[id];
      if (reads(id, array)) ++uses;
      if (expr.op == Op::index && reads(expr.operand(0), array) &&
          module_[expr.operand(1)].is_constant) {
        elements.push_back(&expr);
      }
    }
    if (elements.size() < uses) return copy_coordinates(array);
    VariableId varyings[fixed_function_count] = {};
    for (Expr* element : elements) {
      const std::uint32_t index = module_[element->operand(1)].values->as_uint();
      if (varyings[index] == VariableId::none) varyings[index] = add_coordinates(array, index);
      *element = module_[module_.add_reference(varyings[index], element->location)];
    }
    for (const VariableId id : varyings) {
      if (id != VariableId::none) declarations_.push_back(Declaration::of(id));
    }
  }

  void copy_coordinates(VariableId array) {
    for (std::uint32_t index = 0; index < module_[array].type.length(); ++index) {
      const VariableId id = add_coordinates(array, index);
      declarations_.push_back(Declaration::of(id));
      const Term varying(module_, id);
      const Term element(
          module_, make_index(module_, module_.add_reference(array), make_int(module_, index)));
      if (module_.stage == Stage::vertex) {
        epilogue_.push_back(varying.assign(element));
      } else {
        prologue_.push_back(element.assign(varying));
      }
    }
    module_[array].storage = Storage::global;
    declarations_.push_back(Declaration::of(array));
  }

  VariableId add_coordinates(VariableId array, std::uint32_t index) {
    Variable varying = module_[array];
    varying.name = module_.names().intern("gl_TexCoord" + std::to_string(index));
    varying.type = varying.type.element();
    return module_.variables.add(varying);
  }

  Module& module_;
  const TargetRow& target_;
  Diagnostics& diagnostics_;
  std::vector<Declaration> declarations_;
  std::vector<StmtId> prologue_;
  std::vector<StmtId> epilogue_;
};

}  // namespace

void declare_fixed_function(Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  FixedFunctionPorter(module, target, diagnostics).run();
}

void supply_fixed_function_varyings(Module& vertex, const Module& fragment) {
  for (const Declaration line : fragment.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    Variable varying = fragment[line.variable()];
    if (varying.storage != Storage::input || !fragment.text(varying.name).starts_with("gl_")) {
      continue;
    }
    const auto output = std::ranges::find_if(vertex.declarations, [&](Declaration each) {
      return each.kind == Declaration::Kind::variable &&
             vertex[each.variable()].name == varying.name;
    });
    if (output != vertex.declarations.end()) {
      vertex[output->variable()].interpolation = varying.interpolation;
      continue;
    }
    varying.storage = Storage::output;
    varying.is_used = varying.is_active = false;
    declare_first(vertex, vertex.variables.add(varying));
  }
}

}  // namespace esslc::passes
