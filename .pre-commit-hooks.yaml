# A shader can include a file of any name, so esslc is shown every file and picks what matters.
# It uses all cores itself. `always_run` is for a commit that only deletes.

- id: esslc-check
  name: esslc
  description: Checks shaders as a browser does. Builds esslc the first time that it runs.
  language: script
  entry: translator/tools/cmake/pre-commit-hook.sh built
  always_run: true
  require_serial: true

- id: esslc-check-system
  name: esslc
  description: Checks shaders as a browser does, with the esslc that is on PATH.
  language: script
  entry: translator/tools/cmake/pre-commit-hook.sh system
  always_run: true
  require_serial: true
