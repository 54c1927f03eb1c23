// Translates a shader to ESSL from C, and serves its #include from memory.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <esslc/esslc.h>

static const char shader[] =
    "precision mediump float;\n"
    "#include <fog.glsl>\n"
    "void main() { gl_FragColor = vec4(fog(gl_FragCoord.z)); }\n";

static const char fog[] = "float fog(float depth) { return exp(-DENSITY * depth); }\n";

static void read_include(void* user, const esslc_include_request* request,
                         esslc_include_reply* reply) {
  (void)user;
  if (strcmp(request->name, "fog.glsl") == 0) {
    esslc_include_provide(reply, "fog.glsl", fog, strlen(fog));
  }
}

int main(void) {
  esslc_options* options = esslc_options_create();
  if (!options) return 1;
  esslc_options_set_target(options, ESSLC_TARGET_ESSL300);
  esslc_options_define(options, "DENSITY", "0.25");
  esslc_options_set_include_reader(options, read_include, NULL);

  esslc_compiler* compiler = esslc_compiler_create(NULL);
  const esslc_source source = {.name = "fog.frag", .text = shader, .size = strlen(shader)};
  const esslc_result* result = esslc_translate(compiler, &source, options);

  char* messages = esslc_render(result->diagnostics, result->diagnostic_count, false);
  if (messages) fputs(messages, stderr);
  free(messages);
  fputs(result->output, stdout);

  const bool ok = result->ok;
  esslc_result_destroy(result);
  esslc_compiler_destroy(compiler);
  esslc_options_destroy(options);
  return ok ? 0 : 1;
}
