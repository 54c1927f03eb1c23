// Translates a shader to MSL, for which the compiler needs the bridge.
#include <stdio.h>
#include <string.h>

#include <esslc/esslc.h>

static const char shader[] =
    "attribute vec4 position;\n"
    "void main() { gl_Position = position; }\n";

int main(void) {
  esslc_options* options = esslc_options_create();
  if (!options) return 1;
  esslc_options_set_target(options, ESSLC_TARGET_MSL);

  esslc_compiler* compiler = esslc_compiler_create(esslc_get_bridge());
  const esslc_source source = {.name = "plain.vert", .text = shader, .size = strlen(shader)};
  const esslc_result* result = esslc_translate(compiler, &source, options);

  for (size_t i = 0; i < result->diagnostic_count; ++i) {
    fprintf(stderr, "%s\n", result->diagnostics[i].message);
  }
  fputs(result->output, stdout);

  const bool ok = result->ok;
  esslc_result_destroy(result);
  esslc_compiler_destroy(compiler);
  esslc_options_destroy(options);
  return ok ? 0 : 1;
}
