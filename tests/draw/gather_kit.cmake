# Copies PROGRAMS into FOLDER, with the libraries that another Linux machine may lack.
file(GET_RUNTIME_DEPENDENCIES
  EXECUTABLES ${PROGRAMS}
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
file(REMOVE_RECURSE "${FOLDER}")
file(COPY ${PROGRAMS} ${libraries} DESTINATION "${FOLDER}" FOLLOW_SYMLINK_CHAIN)
