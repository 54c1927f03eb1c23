#!/usr/bin/env bash
# Fails on an include that points the wrong way. The rules are the table of folders in
# docs/architecture.md: a file belongs to the row with the longest path that it starts with, and may
# include its own row, those in the row's last column, and all that they may include.
set -euo pipefail
cd "$(dirname "$0")/.."

grep -rnE '^#include "' builtins translator | awk -F: '
  function row_of(path,    row, longest) {
    for (row in paths) {
      if (index(path, row) == 1 && length(row) > length(longest)) longest = row
    }
    return paths[longest]
  }
  function quoted_words(text, words,    parts, count, i) {
    count = split(text, parts, "`")
    for (i = 2; i <= count; i += 2) words[i / 2] = parts[i]
    return int(count / 2)
  }
  function full_path(name) { return name ~ /^(builtins|translator)\// ? name : "translator/" name }

  BEGIN {
    while ((getline line < "docs/architecture.md") > 0) {
      if (line ~ /Builds on/ || line == "") in_table = line != ""
      if (!in_table || line !~ /^\| `/) continue
      split(line, cells, "|")
      may[++rows, rows] = 1
      for (i = quoted_words(cells[4], names); i > 0; i--) {
        below = paths[full_path(names[i])]
        if (!below) { print "docs/architecture.md: no earlier row for " names[i]; failed = 1 }
        for (other = 1; other < rows; other++) if (may[below, other]) may[rows, other] = 1
      }
      for (i = quoted_words(cells[2], names); i > 0; i--) paths[full_path(names[i])] = rows
    }
  }
  {
    split($3, quoted, "\"")
    if (may[row_of($1), row_of(quoted[2])]) next
    print $1 ":" $2 ": docs/architecture.md does not let this include " quoted[2]
    failed = 1
  }
  END { exit failed }'
