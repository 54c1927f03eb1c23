// Prints each variant of a program that the build has put in a header, and picks one by its values.
#include <stdio.h>

#include "web_essl.h"

int main(void) {
  for (size_t i = 0; i < web_essl_batch_program_count; ++i) {
    const esslc_program* variant = &web_essl_batch_programs[i];
    printf("// defines: %s\n%s\n", variant->defines, variant->stages[1].text);
  }

  const esslc_program* foggy = web_essl_batch_find((web_essl_batch_key){.fog = true});
  for (size_t i = 0; i < foggy->reflection.uniform_count; ++i) {
    const esslc_variable* uniform = &foggy->reflection.uniforms[i].variable;
    printf("// with fog: %s %s is %s\n", uniform->type, uniform->name, uniform->output_name);
  }
  return 0;
}
