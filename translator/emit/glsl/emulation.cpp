#include "translator/emit/glsl/emulation.h"

#include <algorithm>

namespace esslc::glsl {
namespace {

enum class Form : std::uint8_t {
  scalar,      // the body is for scalars, and is called for each component of a vector
  of_ints,     // likewise, and the overloads for floats need none
  by_bool,     // likewise, and only an overload whose last parameter is boolean needs one
  whole,       // the body is for the only overload
  by_columns,  // a body each for two, three and four columns
};

struct Row {
  Builtin builtin;
  int core_from_glsl;  // each is core in ESSL 3.00, and none in 1.00
  Form form;
  std::array<std::string_view, 3> bodies;  // the parameters are a, b and c
};

constexpr std::string_view round_to_even = R"(
  float low = floor(a);
  float rest = a - low;
  return rest > 0.5 || (rest == 0.5 && mod(low, 2.0) == 1.0) ? low + 1.0 : low;)";

// clang-format off
constexpr Row rows[] = {
{Builtin::sinh, 130, Form::scalar, {"\n  return 0.5 * (exp(a) - exp(-a));"}},
{Builtin::cosh, 130, Form::scalar, {"\n  return 0.5 * (exp(a) + exp(-a));"}},
{Builtin::tanh, 130, Form::scalar, {R"(
  float decay = exp(-2.0 * abs(a));
  return sign(a) * (1.0 - decay) / (1.0 + decay);)"}},
{Builtin::asinh, 130, Form::scalar, {"\n  return sign(a) * log(abs(a) + sqrt(a * a + 1.0));"}},
{Builtin::acosh, 130, Form::scalar, {"\n  return log(a + sqrt(a * a - 1.0));"}},
{Builtin::atanh, 130, Form::scalar, {"\n  return 0.5 * log((1.0 + a) / (1.0 - a));"}},
{Builtin::trunc, 130, Form::scalar, {"\n  return a < 0.0 ? ceil(a) : floor(a);"}},
{Builtin::round, 130, Form::scalar, {round_to_even}},
{Builtin::round_even, 130, Form::scalar, {round_to_even}},
{Builtin::modf, 130, Form::scalar, {"\n  b = a < 0.0 ? ceil(a) : floor(a);\n  return a - b;"}},
{Builtin::isnan, 130, Form::scalar, {"\n  return !(a < 0.0 || a > 0.0 || a == 0.0);"}},
{Builtin::isinf, 130, Form::scalar, {"\n  return a != 0.0 && a * 2.0 == a;"}},
{Builtin::abs, 130, Form::of_ints, {"\n  return a < 0 ? -a : a;"}},
{Builtin::sign, 130, Form::of_ints, {"\n  return a < 0 ? -1 : int(a > 0);"}},
{Builtin::min, 130, Form::of_ints, {"\n  return b < a ? b : a;"}},
{Builtin::max, 130, Form::of_ints, {"\n  return a < b ? b : a;"}},
{Builtin::clamp, 130, Form::of_ints, {"\n  return a < b ? b : a > c ? c : a;"}},
{Builtin::mix, 130, Form::by_bool, {"\n  return c ? b : a;"}},

{Builtin::pack_unorm_2x16, 400, Form::whole, {R"(
  uvec2 halves = uvec2(round(clamp(a, 0.0, 1.0) * 65535.0));
  return halves.x | halves.y << 16;)"}},
{Builtin::unpack_unorm_2x16, 400, Form::whole, {R"(
  return vec2(a & 0xffffu, a >> 16) / 65535.0;)"}},
{Builtin::pack_snorm_2x16, 420, Form::whole, {R"(
  uvec2 halves = uvec2(ivec2(round(clamp(a, -1.0, 1.0) * 32767.0)));
  return halves.x & 0xffffu | halves.y << 16;)"}},
{Builtin::unpack_snorm_2x16, 420, Form::whole, {R"(
  return max(vec2(ivec2(a << 16, a) >> 16) / 32767.0, -1.0);)"}},
{Builtin::pack_half_2x16, 420, Form::whole, {R"(
  uvec2 bits = floatBitsToUint(a);
  uvec2 size = bits & 0x7fffffffu;
  uvec2 tiny = uvec2(roundEven(min(abs(a), 1.0) * 16777216.0));
  uvec2 normal = min(size - 0x37fff001u + (size >> 13 & 1u) >> 13, 0x7c00u);
  uvec2 halves = bits >> 16 & 0x8000u;
  halves.x |= size.x < 0x38800000u ? tiny.x : size.x > 0x7f800000u ? 0x7e00u : normal.x;
  halves.y |= size.y < 0x38800000u ? tiny.y : size.y > 0x7f800000u ? 0x7e00u : normal.y;
  return halves.x | halves.y << 16;)"}},
{Builtin::unpack_half_2x16, 420, Form::whole, {R"(
  uvec2 halves = uvec2(a, a >> 16);
  uvec2 size = halves & 0x7fffu;
  uvec2 tiny = floatBitsToUint(vec2(size) / 16777216.0);
  uvec2 bits = (halves & 0x8000u) << 16;
  bits.x |= size.x < 0x400u ? tiny.x : (size.x << 13) + (size.x < 0x7c00u ? 112u : 224u) * 0x800000u;
  bits.y |= size.y < 0x400u ? tiny.y : (size.y << 13) + (size.y < 0x7c00u ? 112u : 224u) * 0x800000u;
  return uintBitsToFloat(bits);)"}},

{Builtin::outer_product, 120, Form::by_columns, {
  "\n  return mat2(a * b.x, a * b.y);",
  "\n  return mat3(a * b.x, a * b.y, a * b.z);",
  "\n  return mat4(a * b.x, a * b.y, a * b.z, a * b.w);"}},
{Builtin::transpose, 120, Form::by_columns, {R"(
  return mat2(a[0].x, a[1].x, a[0].y, a[1].y);)", R"(
  return mat3(a[0].x, a[1].x, a[2].x, a[0].y, a[1].y, a[2].y, a[0].z, a[1].z, a[2].z);)", R"(
  return mat4(a[0].x, a[1].x, a[2].x, a[3].x, a[0].y, a[1].y, a[2].y, a[3].y,
              a[0].z, a[1].z, a[2].z, a[3].z, a[0].w, a[1].w, a[2].w, a[3].w);)"}},
{Builtin::determinant, 150, Form::by_columns, {R"(
  return a[0].x * a[1].y - a[1].x * a[0].y;)", R"(
  return dot(a[0], cross(a[1], a[2]));)", R"(
  return dot(cross(a[0].xyz, a[1].xyz), a[2].xyz * a[3].w - a[3].xyz * a[2].w) +
         dot(cross(a[2].xyz, a[3].xyz), a[0].xyz * a[1].w - a[1].xyz * a[0].w);)"}},
{Builtin::inverse, 140, Form::by_columns, {R"(
  return mat2(a[1].y, -a[0].y, -a[1].x, a[0].x) / (a[0].x * a[1].y - a[1].x * a[0].y);)", R"(
  vec3 x = cross(a[1], a[2]), y = cross(a[2], a[0]), z = cross(a[0], a[1]);
  return mat3(x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z) / dot(a[0], x);)", R"(
  vec3 s = cross(a[0].xyz, a[1].xyz), u = a[0].xyz * a[1].w - a[1].xyz * a[0].w;
  vec3 t = cross(a[2].xyz, a[3].xyz), v = a[2].xyz * a[3].w - a[3].xyz * a[2].w;
  vec3 x = cross(a[1].xyz, v) + t * a[1].w, y = cross(v, a[0].xyz) - t * a[0].w;
  vec3 z = cross(a[3].xyz, u) + s * a[3].w, w = cross(u, a[2].xyz) - s * a[2].w;
  return mat4(x.x, y.x, z.x, w.x, x.y, y.y, z.y, w.y, x.z, y.z, z.z, w.z,
              -dot(a[1].xyz, t), dot(a[0].xyz, t), -dot(a[3].xyz, s), dot(a[2].xyz, s)) /
         (dot(s, v) + dot(t, u));)"}},
};
// clang-format on

// By Builtin, counted from 1.
constexpr auto row_numbers = [] {
  std::array<std::uint8_t, index_of(Builtin::texture_proj_grad_offset) + 1> numbers{};
  std::uint8_t number = 0;
  for (const Row& row : rows) numbers[index_of(row.builtin)] = ++number;
  return numbers;
}();

const Row& row_of(Builtin builtin) { return rows[row_numbers[index_of(builtin)] - 1]; }

bool goes_by_component(Builtin builtin, Type result) {
  return row_of(builtin).form < Form::whole && result.is_vector();
}

void write_name(Builtin builtin, Text& text) {
  const std::string_view name = name_of(builtin);
  text.put("esslc_");
  text.put(static_cast<char>(name[0] - 'a' + 'A'));
  text.put(name.substr(1));
}

}  // namespace

bool is_emulated(const ir::Module& module, const ir::Expr& call, Dialect dialect) {
  if (row_numbers[index_of(call.builtin())] == 0) return false;
  const Row& row = row_of(call.builtin());
  if (dialect.version >= (dialect.is_es ? 300 : row.core_from_glsl)) return false;
  if (row.form == Form::of_ints) return call.type.holds_integer();
  return row.form != Form::by_bool || module[call.operand(2)].type.base() == Base::boolean;
}

void Emulation::call(const ir::Module& module, const ir::Expr& call, Text& text, Needs& needs) {
  Overload overload{call.builtin(), call.type};
  for (std::uint32_t i = 0; i < call.operand_count; ++i) {
    overload.parameters[i] = module[call.operand(i)].type;
  }
  if (call.builtin() == Builtin::pack_half_2x16 || call.builtin() == Builtin::unpack_half_2x16) {
    needs.add(Capability::bit_casts, name_of(call.builtin()), call.location);
  }
  add(overload);
  write_name(call.builtin(), text);
}

void Emulation::add(const Overload& overload) {
  if (std::ranges::find(overloads_, overload) != overloads_.end()) return;
  if (goes_by_component(overload.builtin, overload.result)) {
    Overload for_scalars = overload;
    for_scalars.result = Type::scalar(overload.result.base());
    for (Type& type : for_scalars.parameters) type = Type::scalar(type.base());
    add(for_scalars);
  }
  overloads_.push_back(overload);
}

void Emulation::write_definitions(Text& text) const {
  for (const Overload& overload : overloads_) {
    text.paragraph();
    write_signature(overload, text);
    text.lines(" {");
    const Row& row = row_of(overload.builtin);
    if (goes_by_component(overload.builtin, overload.result)) {
      write_call_for_each_component(overload, text);
    } else {
      text.lines(row.bodies[row.form == Form::by_columns ? overload.parameters[0].rows() - 2 : 0]);
    }
    text.lines("\n}\n");
  }
}

void Emulation::write_signature(const Overload& overload, Text& text) {
  text.word(keyword_of(overload.result));
  write_name(overload.builtin, text);
  text.put('(');
  for (std::size_t i = 0; i < 3 && !overload.parameters[i].is_void(); ++i) {
    if (i != 0) text.comma();
    if (i == 1 && overload.builtin == Builtin::modf) text.word("out");
    text.word(keyword_of(overload.parameters[i]));
    text.put("abc"[i]);
  }
  text.put(')');
}

void Emulation::write_call_for_each_component(const Overload& overload, Text& text) {
  text.lines("\n  ");
  text.word("return");
  text.put(keyword_of(overload.result));
  text.put('(');
  for (unsigned component = 0; component < overload.result.rows(); ++component) {
    if (component != 0) text.comma();
    write_name(overload.builtin, text);
    text.put('(');
    for (std::size_t i = 0; i < 3 && !overload.parameters[i].is_void(); ++i) {
      if (i != 0) text.comma();
      text.put("abc"[i]);
      if (overload.parameters[i].is_scalar()) continue;
      text.put('.');
      text.put("xyzw"[component]);
    }
    text.put(')');
  }
  text.put(");");
}

}  // namespace esslc::glsl
