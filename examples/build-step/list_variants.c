// Prints each variant of a shader that the build has put in a header.
#include <stdio.h>

#include "web_essl.h"

int main(void) {
  const size_t count = sizeof web_essl_batch_frag_variants / sizeof web_essl_batch_frag_variants[0];
  for (size_t i = 0; i < count; ++i) {
    printf("// defines: %s\n%s\n", web_essl_batch_frag_variants[i].defines,
           web_essl_batch_frag_variants[i].code);
  }
  return 0;
}
