#include <esslc/enums.h>

namespace esslc {
namespace {

template <class Enum, std::size_t count>
std::string_view spell(Enum value, const char* const (&names)[count]) {
  const auto index = static_cast<std::size_t>(value);
  return index < count ? names[index] : "unknown";
}

}  // namespace

std::string_view name_of(Stage stage) {
  return spell(stage,
               {"vertex", "fragment", "tesscontrol", "tesseval", "geometry", "compute", "task",
                "mesh", "raygen", "intersection", "anyhit", "closesthit", "miss", "callable"});
}

std::string_view name_of(Profile profile) {
  return spell(profile, {"auto", "webgl1", "webgl2", "gles"});
}

std::string_view name_of(Api api) { return spell(api, {"auto", "opengl", "vulkan"}); }

std::string_view name_of(DrawIdMode mode) {
  return spell(mode, {"auto", "uniform", "native", "attribute"});
}

std::string_view name_of(Severity severity) { return spell(severity, {"warning", "error"}); }

}  // namespace esslc
