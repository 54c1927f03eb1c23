#include <stdio.h>
#include <string.h>

#include <esslc/draw.h>
#include <esslc/esslc.h>

static void* no_gl(const char* name) {
  (void)name;
  return NULL;
}

int main(void) {
  const char* text = "void main() { gl_Position = vec4(0.0); }";
  const esslc_source source = {.name = "a.vert", .text = text, .size = strlen(text)};
  esslc_compiler* compiler = esslc_compiler_create(NULL);
  const esslc_result* result = esslc_check(compiler, &source, NULL);

  esslc_draw_context* context = NULL;
  const esslc_draw_result created = esslc_draw_create(no_gl, NULL, &context);
  printf("shader %s, context %s\n", result->ok ? "accepted" : "refused",
         created.error == ESSLC_DRAW_NO_ERROR ? "accepted" : "refused");

  esslc_result_destroy(result);
  esslc_compiler_destroy(compiler);
  return 0;
}
