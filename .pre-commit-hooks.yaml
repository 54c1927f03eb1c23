# A shader can include a file of any name, so esslc is shown every file and picks what matters.
# It uses all cores itself.

- id: esslc-check
  name: esslc
  description: Checks shaders as a browser does. Builds esslc the first time that it runs.
  language: script
  entry: translator/cmake/pre-commit-hook.sh check --changed
  require_serial: true

- id: esslc-check-system
  name: esslc
  description: Checks shaders as a browser does, with the esslc that is on PATH.
  language: system
  entry: esslc check --changed
  require_serial: true
