# What .ci/run and .ci/release share. Sourced from the checkout's root.
export REQUIRE_TOOLCHAINS=1
# A slow machine must not turn a check into a timeout.
patience=(--timeout-scale 3)

step() {
  local began=$SECONDS status=0
  printf '\n== %s\n' "$*"
  "$@" || status=$?
  printf '== took %d s, %d s in all\n' $((SECONDS - began)) "$SECONDS"
  return "$status"
}

# Runs two functions at once, since each keeps only one core busy. The second one's output follows the first's.
side_by_side() {
  local log first second status=0
  log=$(mktemp)
  "$1" &
  first=$!
  "$2" >"$log" 2>&1 &
  second=$!
  wait "$first" || status=$?
  wait "$second" || status=$?
  cat "$log"
  rm "$log"
  return "$status"
}

with_tools() { scripts/with-chromium -- scripts/with-python-tools pytest -- "$@"; }

msdmd() { with_tools node dist/cli.cjs "$@"; }
