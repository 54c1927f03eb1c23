target_sources(esslc_core PRIVATE
  drop_initial_values.cpp drop_parameters.cpp fold_constants.cpp
  forward_values.cpp inline_expressions.cpp inline_functions.cpp localise_globals.cpp minify.cpp
  name_constants.cpp order_declarations.cpp precision.cpp share_variables.cpp
  shorten_assignments.cpp shorten_names.cpp simplify_expressions.cpp simplify_statements.cpp
  simplify_vectors.cpp split_variables.cpp survey.cpp trees.cpp)
