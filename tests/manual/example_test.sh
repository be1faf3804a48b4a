#!/usr/bin/env bash
# Runs the commands of docs/example.md, and checks that they print what it shows and draw its figure. Then typesets the
# tables that are hardest to fit, and checks that none is wider than the page.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

apt_install librsvg2-bin texlive-latex-base texlive-latex-recommended || fail "this test needs LaTeX and rsvg-convert"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export PATH=$build:$PATH

blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$root/docs/example.md"; }

say "docs/example.md"
blocks sh >example.sh
bash -eo pipefail example.sh >printed.txt
if blocks text | grep -vxFf printed.txt; then fail "the example did not print the lines above"; fi
diff -I '^<desc>' "$root/docs/conway.svg" conway.svg
[[ -s paper.pdf ]]
if grep -E 'Overfull|undefined' paper.log; then fail "the example's paper has a fault"; fi

say "Wide grids and odd captions in amsart"
cat >wide.toml <<'END'
[[table]]
name = "pairs"
kind = "family"
position = "{m, n}"
for = ["m = 2..23", "n = m+1..24"]
where = ["n % m != 0"]
time_limit = "0.3s"

[[table]]
name = "tall"
kind = "family"
position = "{4, a, b}"
for = ["a = 5..99 step 2", "b = a+2..a+70 step 4"]
END
sylver run wide.toml --output wide.h5 >/dev/null
grid() { sylver export wide.h5 --format latex --layout grid "$@" 2>/dev/null; }
{
  grid --table pairs --columns m,n,winning_moves --caption 'Pairs with m ≤ 24 & φ ≠ 5%, à la Erdős: 中 \end{table}' --label tab:pairs
  grid --table pairs
  grid --table tall --columns a,b,winning_moves --caption 'More lines than a page has'
  sylver export wide.h5 --table tall --count-by 'parity=genus%2,type,quiet_end' --format latex
  sylver prove 8 14 --output short.h5 --format latex 2>/dev/null
} >tables.tex
for size in 10pt 12pt; do
  printf '\\documentclass[%s]{amsart}\\usepackage{booktabs,longtable}\\begin{document}\\input{tables}\\end{document}\n' "$size" >wide.tex
  pdflatex -interaction=batchmode wide >/dev/null || fail "$(grep -A3 '^!' wide.log)"
  if grep -E 'Overfull|too large' wide.log; then fail "a table does not fit at $size"; fi
done
