# Runs steps side by side, and prints the output of each in one piece.

step_logs=$(mktemp -d)
step_titles=()
step_pids=()
trap 'wait; rm -r "$step_logs"' EXIT

heading() { printf '\n== %s (%ss)\n' "$1" "$SECONDS"; }

# begin TITLE COMMAND…
begin() {
  "${@:2}" >"$step_logs/${#step_pids[@]}" 2>&1 &
  step_pids+=($!)
  step_titles+=("$1")
}

# Fails if any step did, after showing them all.
await_steps() {
  local step outcome status=0
  for step in "${!step_pids[@]}"; do
    outcome=passed
    wait "${step_pids[step]}" || { outcome=FAILED status=1; }
    heading "${step_titles[step]}: $outcome"
    cat "$step_logs/$step"
  done
  return "$status"
}
