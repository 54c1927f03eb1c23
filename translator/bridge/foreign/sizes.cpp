#include "translator/bridge/foreign/sizes.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>
#include <vector>

#include "translator/base/format.h"

namespace esslc::foreign {
namespace {

using Kind = Declaration::Kind;

// Sizes are doubles so that they cannot wrap. A part is a scalar or a vector.
constexpr double max_members = 65'536;
constexpr double max_parts = 1U << 28U;
constexpr double max_parts_used = 262'144;

struct Size {
  double parts = 1;
  bool is_known = true;  // else `parts` is the least that it can be
};

// The type of a declaration.
struct Shape {
  double members = 1;  // at every depth
  Size element;
  std::vector<double> lengths;  // 0 for one that is not known
  double initialiser_parts = 0;
  bool is_sized_by_subscripts = false;

  Size after(std::size_t subscripts) const {
    Size size = element;
    for (std::size_t i = subscripts; i < lengths.size(); ++i) {
      size.parts *= std::max(lengths[i], 1.0);
      size.is_known &= lengths[i] != 0;
    }
    return size;
  }
};

class SizeCheck {
 public:
  SizeCheck(const Declarations& declarations, const ComputedLengths& lengths, bool makes_spirv)
      : declarations_(declarations),
        shader_(declarations.shader),
        lengths_(lengths),
        makes_spirv_(makes_spirv),
        parts_before_(shader_.size() + 1) {}

  std::optional<Excess> run() && {
    std::vector<const Declaration*> by_end;
    for (const Declaration& declared : declarations_.all()) by_end.push_back(&declared);
    std::ranges::stable_sort(by_end, {}, &Declaration::end);
    auto next = by_end.begin();
    for (std::size_t i = 0; i < shader_.size() && !excess_; ++i) {
      for (; next != by_end.end() && (*next)->end <= i && !excess_; ++next) measure(**next);
      parts_before_[i + 1] = parts_before_[i] + (is_name(shader_[i]) ? use(i) : 1);
    }
    return excess_;
  }

 private:
  void measure(const Declaration& declared) {
    Shape shape = declared.kind >= Kind::structure ? sum_of_members(declared) : shape_of(declared);
    if (shape.members > max_members) {
      excess_ = {
          declared.name,
          fmt::format("this struct has more than {} members, nested ones included", max_members)};
    } else if (shape.lengths.size() > max_dimensions ||
               (declared.kind < Kind::structure && shape.after(0).parts > max_parts)) {
      excess_ = {declared.name, fmt::format("this array has more than {} elements or {} dimensions",
                                            max_parts, max_dimensions)};
    }
    if (declared.initialiser && is_null_initialiser(shader_, *declared.initialiser)) {
      spend(*declared.initialiser, shape.after(0).parts, shape.members);
    }
    // The tokens do not tell which overload is called, or what a cast to a reference points at.
    if (declared.kind == Kind::function) keep_largest(results_, declared, shape);
    if (declared.owner != nullptr && is_reference(*declared.owner)) {
      keep_largest(referenced_members_, declared, shape);
    }
    shapes_[declared.number] = std::move(shape);
  }

  Shape sum_of_members(const Declaration& structure) {
    if (is_reference(structure)) return {};
    Shape sum{.members = 0, .element = {.parts = 0}};
    for (const Declaration* member : structure.members) {
      const Shape& shape = shapes_[member->number];
      sum.members += shape.members;
      sum.element.parts += shape.after(0).parts;
      sum.element.is_known &= shape.after(0).is_known;
    }
    return sum;
  }

  Shape shape_of(const Declaration& declared) {
    Shape shape = declared.structure == nullptr ? Shape{} : shapes_[declared.structure->number];
    if (declared.structure == nullptr &&
        shader_[declared.type].find("mat") != std::string_view::npos) {
      shape.element.parts = 4;
    }
    for (const std::size_t opener : declared.lengths) {
      const auto computed = lengths_.find(opener);
      shape.lengths.push_back(
          computed != lengths_.end()
              ? computed->second
              : declarations_.plain_integer(opener + 1, shader_.closer_of(opener)).value_or(0));
    }
    if (declared.initialiser) {
      shape.initialiser_parts = parts_before_[declared.end] - parts_before_[*declared.initialiser];
    } else {
      shape.is_sized_by_subscripts = is_sized_by_subscripts(declared);
    }
    return shape;
  }

  bool is_sized_by_subscripts(const Declaration& declared) const {
    if (declared.lengths.empty() || shader_[declared.lengths[0] + 1] != "]") return false;
    const Declaration& outer = declared.owner == nullptr ? declared : *declared.owner;
    const bool has_vertices_out =
        shader_.stage == Stage::tess_control || shader_.stage == Stage::mesh;
    const bool is_by_vertex = declared.owner == nullptr &&
                              (declarations_.has_qualifier(declared, "in") ||
                               (has_vertices_out && declarations_.has_qualifier(declared, "out")));
    return !is_by_vertex && !declarations_.has_qualifier(outer, "buffer");
  }

  bool is_reference(const Declaration& structure) const {
    return declarations_.find_layout(structure, "buffer_reference").has_value();
  }

  using ShapesByName = std::unordered_map<std::string_view, Shape>;

  void keep_largest(ShapesByName& shapes, const Declaration& declared, const Shape& shape) const {
    Shape& largest = shapes[shader_[declared.name]];
    if (shape.after(0).parts >= largest.after(0).parts) largest = shape;
  }

  // Counts the value that starts at this name, such as `lights[i].colours`, and gives its parts.
  double use(std::size_t index) {
    const Declaration* declared = declarations_.referent(index);
    const bool is_selected = shader_[index - 1] == ".";
    if (declared == nullptr) {
      if (!is_selected) return 1;
      const auto member = referenced_members_.find(shader_[index]);
      return member != referenced_members_.end() ? use(index, member->second) : 1;
    }
    if (is_selected || declared->name == index) return 0;
    if (declared->kind == Kind::function) return use(index, results_[shader_[index]]);
    if (makes_spirv_ && is_table_look_up(index, *declared)) {
      // glslang makes the table anew, and searches its list of constants for each element.
      const Shape& table = shapes_[declared->number];
      const double parts =
          table.after(0).is_known ? table.after(0).parts : table.initialiser_parts / 2;
      spend(index, parts / 16 + parts * parts / 8192, 0);
    }
    if (declared->kind < Kind::structure) return use(index, shapes_[declared->number]);
    return spend(index, 0, shapes_[declared->number].members);
  }

  bool is_table_look_up(std::size_t index, const Declaration& declared) const {
    return shader_[index + 1] == "[" && declared.initialiser &&
           declarations_.has_qualifier(declared, "const") &&
           !declarations_.plain_integer(index + 2, shader_.closer_of(index + 1));
  }

  double use(std::size_t index, const Shape& root) {
    const Shape* shape = &root;
    std::size_t subscripts = 0;
    for (std::size_t i = shader_.next(index); shader_[i] == "[" || shader_[i] == ".";
         i = shader_.next(i)) {
      ++subscripts;
      if (shader_[i] == "[") continue;
      i = shader_.next(i);
      const Declaration* member = declarations_.referent(i);
      if (member == nullptr) return spend(index, 1, root.members);  // a swizzle, or `length`
      shape = &shapes_[member->number];
      subscripts = 0;
    }
    Size size = shape->after(subscripts);
    if (!size.is_known) size.parts = std::max(size.parts, root.initialiser_parts);
    // GLSL does not let such an array be used whole, but glslang does.
    if (shape->is_sized_by_subscripts && subscripts == 0) size.parts = max_parts;
    return spend(index, size.parts, root.members);
  }

  double spend(std::size_t index, double parts, double members) {
    // Walking a type is cheaper than copying a value, and small things cost what their tokens do.
    const double cost = parts + members / 64;
    if (cost > 64) parts_used_ += cost;
    if (parts_used_ > max_parts_used && !excess_) {
      excess_ = {
          index,
          fmt::format("the large arrays and structs that are used whole have more than {} elements",
                      max_parts_used)};
    }
    return parts;
  }

  const Declarations& declarations_;
  const Shader& shader_;
  const ComputedLengths& lengths_;
  bool makes_spirv_;
  std::vector<Shape> shapes_ = std::vector<Shape>(declarations_.all().size());  // by number
  ShapesByName results_;
  ShapesByName referenced_members_;
  std::vector<double> parts_before_;  // of all the values that come before each token
  double parts_used_ = 0;
  std::optional<Excess> excess_;
};

}  // namespace

ComputedLengths find_computed_lengths(const Declarations& declarations) {
  ComputedLengths lengths;
  for (const Declaration& declared : declarations.all()) {
    for (const std::size_t opener : declared.lengths) {
      const std::size_t closer = declarations.shader.closer_of(opener);
      if (closer != opener + 1 && !declarations.plain_integer(opener + 1, closer)) {
        lengths.emplace(opener, 0);
      }
    }
  }
  return lengths;
}

std::optional<Excess> find_large_value(const Declarations& declarations,
                                       const ComputedLengths& lengths, bool makes_spirv) {
  return SizeCheck(declarations, lengths, makes_spirv).run();
}

void ask_for_lengths(Rewrite& rewrite, const ComputedLengths& lengths) {
  const Shader& shader = rewrite.shader;
  for (std::size_t i = 0; i < shader.size(); ++i) {
    // glslang complains of an unknown qualifier, and reads on.
    if (shader.is_layout_qualifier(i) && shader[i].ends_with("_id")) rewrite.rename(i);
  }
  for (const auto& [opener, length] : lengths) {
    const std::size_t closer = shader.closer_of(opener);
    std::string question = "[ivec2(0)[-int(";
    for (std::size_t i = opener + 1; i < closer; ++i) {
      if (!shader[i].is_directive()) question.append(rewrite.spelling(i)).push_back(' ');
    }
    rewrite.replace(opener, question + ")] + int(");
    rewrite.replace(closer, ")]");
  }
}

std::optional<std::uint32_t> length_in(const GlslangMessage& message) {
  constexpr std::string_view start = "index out of range '-";
  const std::string& text = message.text;
  const std::size_t at = text.find(start);
  if (at == std::string::npos) return std::nullopt;
  std::uint32_t length = 0;
  std::from_chars(text.data() + at + start.size(), text.data() + text.size(), length);
  return length;
}

}  // namespace esslc::foreign
