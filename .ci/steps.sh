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

with_tools() { scripts/with-chromium -- scripts/with-python-tools pytest -- "$@"; }

msdmd() { with_tools node dist/cli.cjs "$@"; }
