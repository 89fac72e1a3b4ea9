#!/usr/bin/env bash
# Pin what pyproject.toml allows. Needs uv. Add --upgrade to move to the newest versions.
set -euo pipefail
cd "$(dirname "$0")/.."
pins() { uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate --quiet "$@"; }
all=$(mktemp)
trap 'rm "$all"' EXIT
grep -hE '^[a-z]' requirements.txt requirements-test.txt > "$all"
pins --extra test --output-file "$all" "$@"
lessons=$(pins --extra notebook-test --constraint "$all")
tests=$(awk -F == 'NR == FNR { lesson[$1]; next } !($1 in lesson)' <(echo "$lessons") "$all")
printf '%s\n' "# What the lessons and nbval need, for every platform. Written by tools/pin.sh." "$lessons" "-e ." \
  > requirements.txt
printf '%s\n' "# What the other tests need besides. Written by tools/pin.sh." "$tests" > requirements-test.txt
