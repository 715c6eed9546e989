#!/usr/bin/env bash
# Drives the window with seeded random input on a private X server, and fails on a crash, a hang, an OpenGL
# error or growth in memory. Usage: endurance.sh PROGRAM [MINUTES] [SEED]
set -euo pipefail

program=$(realpath "${1:?usage: endurance.sh PROGRAM [MINUTES] [SEED]}")
seconds=$((${2:-10} * 60))
RANDOM=${3:-1}
patience=90 # seconds for the window to answer

home=$(mktemp -d)
server=
window_process=
clean_up() {
  [[ -z $window_process ]] || kill -KILL "$window_process" 2>/dev/null || true
  [[ -z $server ]] || kill "$server"
  wait 2>/dev/null
  rm -rf "$home"
}
trap clean_up EXIT

fail() {
  echo "FAILED after $SECONDS s: $1. The last actions, and what the program wrote:" >&2
  tail -n 10 "$home/actions" >&2
  tail -n 60 "$home/log" >&2
  exit 1
}

is_running() { kill -0 "$window_process" 2>/dev/null; }
has_ended() { ! is_running; }
has_screenshot() { compgen -G "$home/shots/mandelscope-????????-*.png" >/dev/null; }

await() {
  local deadline=$((SECONDS + patience))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.1
  done
}

# Input is taken in order, so a screenshot proves that all before it was handled.
check_it_answers() {
  rm -f "$home"/shots/mandelscope-????????-*.png
  xdotool key F12
  until has_screenshot; do
    is_running || fail "the program ended"
    await eval 'has_screenshot || has_ended' || fail "the window hangs"
  done
}

resize() {
  width=$1 height=$2
  xdotool windowsize "$window" "$width" "$height"
}

# Known places on screen need the usual size and no open dialog.
tidy() {
  resize 800 600
  xdotool key Escape Escape
  check_it_answers
}

click_at() { xdotool mousemove "$1" "$2" sleep 0.3 click 1 sleep 0.3; }

switch_device() {
  tidy
  click_at 182 25
  click_at 200 57
  click_at 420 $((86 + 22 * (RANDOM % 3)))
}

start_and_cancel_export() {
  tidy
  xdotool key "$1" sleep 0.5 key Return sleep 0.5 key Return sleep "$((RANDOM % 3))" key shift+Escape
}

# Tab is left out, since it would hide the menu from switch_device.
keys=(a m j shift+j o c b d n l k p p i period comma v r Home Escape F5 F1 g ctrl+z ctrl+z ctrl+y ctrl+c ctrl+v
  ctrl+d ctrl+o Left Up Prior Next q e)

act() {
  local x=$((RANDOM % width)) y=$((RANDOM % height)) choice=$((RANDOM % 100))
  local to_x=$((RANDOM % width)) to_y=$((RANDOM % height)) key=${keys[RANDOM % ${#keys[@]}]}
  echo "choice $choice at $x,$y to $to_x,$to_y, key $key, in ${width}x$height" >>"$home/actions"
  xdotool mousemove "$x" "$y"
  if ((choice < 25)); then
    xdotool click --repeat $((1 + RANDOM % 25)) --delay 8 4
  elif ((choice < 35)); then
    xdotool click --repeat $((1 + RANDOM % 25)) --delay 8 $((5 + RANDOM % 5 / 4))
  elif ((choice < 50)); then
    local button=$((RANDOM % 4 == 0 ? 3 : 1))
    xdotool mousedown $button sleep 0.1 mousemove "$to_x" "$to_y" sleep 0.1 mouseup $button
  elif ((choice < 54)); then
    xdotool keydown shift mousedown 1 mousemove "$to_x" "$to_y" mouseup 1 keyup shift
  elif ((choice < 86)); then
    xdotool key "$key" sleep 0.2
  elif ((choice < 89)); then
    resize $((1 + RANDOM % 3)) $((1 + RANDOM % 3))
  elif ((choice < 94)); then
    resize $((1 + RANDOM % 1000)) $((1 + RANDOM % 700))
  elif ((choice < 97)); then
    switch_device
  elif ((choice < 99)); then
    start_and_cancel_export ctrl+e
  else
    start_and_cancel_export ctrl+m
  fi
}

resident_megabytes() { awk '/^VmRSS/ { print int($2 / 1024) }' "/proc/$window_process/status"; }
median() { printf '%s\n' "$@" | sort -n | sed -n "$(($# / 2 + 1))p"; }

Xvfb -displayfd 3 -screen 0 1024x768x24 -nolisten tcp -noreset 3>"$home/display" 2>/dev/null &
server=$!
await test -s "$home/display"
DISPLAY=":$(cat "$home/display")"
export DISPLAY HOME=$home XDG_CONFIG_HOME=$home XDG_STATE_HOME=$home XDG_DATA_HOME=$home MANDELSCOPE_GL_DEBUG=1
# The LLVM in software drivers swaps in a signal stack from the heap, which the sanitizer would try to unmap.
export ASAN_OPTIONS=use_sigaltstack=0:${ASAN_OPTIONS:-}
# PoCL's compiler leaks for each kernel that it builds. Growth in memory is still checked below.
printf 'leak:%s\n' libpocl libLLVM libclang-cpp >"$home/driver-leaks"
export LSAN_OPTIONS=suppressions=$home/driver-leaks
mkdir "$home/shots"
touch "$home/actions"
"$program" --size 800x600 --screenshot-dir "$home/shots" >"$home/log" 2>&1 &
window_process=$!
window=$(timeout $patience xdotool search --sync --onlyvisible --name '^Mandelscope') || fail "no window opened"
xdotool windowfocus --sync "$window"
resize 800 600

actions=0
memory=()
while ((SECONDS < seconds)); do
  for _ in {1..10}; do act; done
  actions=$((actions + 10))
  check_it_answers
  memory+=("$(resident_megabytes)")
done

tidy
xdotool key shift+Escape sleep 2 key ctrl+q
await has_ended || fail "the program does not quit"
wait "$window_process" || fail "exit status $?"
window_process=

# By half time every driver is loaded and every cache is warm. Use swings with the window's size and the view.
quarter=$(((${#memory[@]} + 3) / 4))
middle=$(median "${memory[@]:$((${#memory[@]} / 2)):quarter}")
end=$(median "${memory[@]: -quarter}")
echo "$actions actions in $SECONDS s. Resident memory: $middle MB in the third quarter, $end MB in the last."
((end <= middle * 5 / 4 + 100)) || fail "memory grew"
