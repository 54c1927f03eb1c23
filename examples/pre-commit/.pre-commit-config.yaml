repos:
  - repo: /path/to/esslc  # or its git URL
    rev: main  # `pre-commit autoupdate` pins this
    hooks:
      - id: esslc-check
