#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "tests/support/skip.h"

int main(int count, char** arguments) {
  const int status = doctest::Context(count, arguments).run();
  return status == 0 && esslc::test::has_skipped ? esslc::test::skip_exit_code : status;
}
