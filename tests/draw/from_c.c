#include <esslc/draw.h>

/* Draws the second half of two lists, and gives the path's name. */
const char* use_the_c_api(esslc_draw_loader loader) {
  const int32_t firsts[] = {0, 3};
  const int32_t counts[] = {3, 6};
  const esslc_draw_ints first_list = {firsts, 2, 1};
  const esslc_draw_ints count_list = {counts, 2, 1};
  const uint32_t triangles = 4;
  esslc_draw_context* context = NULL;
  if (esslc_multi_draw_arrays(context, triangles, first_list, count_list, 1).error !=
      ESSLC_DRAW_INVALID_VALUE) {
    return "a null context was taken";
  }
  esslc_draw_result result = esslc_draw_create(loader, NULL, &context);
  if (result.error) return result.message;
  result = esslc_multi_draw_arrays(context, triangles, first_list, count_list, 1);
  esslc_draw_destroy(context);
  return esslc_draw_path_name(result.path);
}
