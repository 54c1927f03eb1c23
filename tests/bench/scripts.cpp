#include "tests/bench/sides.h"
#include "tests/cli/memory_files.h"
#include "translator/base/format.h"
#include "translator/project/containers/containers.h"

namespace esslc::bench {

// With the words that the search stops at, as often as TypeScript has them.
std::string plain_script() {
  std::string script;
  for (int i = 0; i < 5000; ++i) {
    script += fmt::format(
        "// Moves view {0} to the main window.\n"
        "export function move{0}(view: View, value = void 0): void {{\n"
        "  for (const event of view.events) event.invoke(`view-${{view.id}}`, value / {0});\n"
        "}}\n",
        i);
  }
  return script;
}

Side scanning_scripts() {
  return {"esslc", [](const Input& input) {
            test::MemoryFiles memory;
            const project::Files files(memory);
            project::Modules modules(files);
            return project::shaders_in(input[0].name, input[0].text, {}, modules).shaders.empty();
          }};
}

Side searching_bytes() {
  return {"memchr",
          [](const Input& input) { return input[0].text.find('\0') == std::string::npos; }};
}

}  // namespace esslc::bench
