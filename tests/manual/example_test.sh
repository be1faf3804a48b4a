#!/usr/bin/env bash
# Runs the commands of docs/example.md and docs/families.md, and checks that they print and draw what is shown. Then
# typesets the tables that are hardest to fit, and checks that none is wider than the page.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

apt_install graphviz librsvg2-bin texlive-latex-base texlive-latex-recommended || fail "this test needs LaTeX, Graphviz and rsvg-convert"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export PATH=$build:$PATH

blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$root/docs/$2.md"; }

say "docs/example.md"
blocks sh example >example.sh
bash -eo pipefail example.sh >printed.txt
if blocks text example | grep -vxFf printed.txt; then fail "the example did not print the lines above"; fi
diff -I '^<desc>' "$root/docs/conway.svg" conway.svg
[[ -s paper.pdf ]]
if grep -E 'Overfull|undefined' paper.log; then fail "the example's paper has a fault"; fi

say "docs/families.md"
blocks sh families | bash -eo pipefail >printed.txt
if blocks text families | grep -vxFf printed.txt; then fail "the page's commands did not print the lines above"; fi
diff -I '^<desc>' "$root/docs/sieve.svg" sieve.svg
sylver strategy 8 10 --depth 2 --format dot | dot -Tsvg >strategy.svg
sylver run "$root/configs/published-families.toml" --output published.h5 --strict >/dev/null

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
  sylver export wide.h5 --table tall --where 'outcome == P' --sort position --format latex --layout list
  sylver export wide.h5 --table pairs --format latex --layout list 2>/dev/null
  sylver solve '{8,10,n}' --format latex
  sylver strategy 8 10 22 --depth 2 --format latex
  sylver strategy 6 9 --format latex
  sylver prove 8 14 --output short.h5 --format latex 2>/dev/null
} >tables.tex
for size in 10pt 12pt; do
  printf '\\documentclass[%s]{amsart}\\usepackage{booktabs,longtable}\\begin{document}\\input{tables}\\end{document}\n' "$size" >wide.tex
  pdflatex -interaction=batchmode wide >/dev/null || fail "$(grep -A3 '^!' wide.log)"
  if grep -E 'Overfull|too large' wide.log; then fail "a table does not fit at $size"; fi
done
