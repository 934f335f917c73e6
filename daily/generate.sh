#!/bin/sh
# Writes a list of daily deals, unless it is there already. For a level, give its name and its house rules.
# usage: PATIENCE=target/release/patience daily/generate.sh GAME[.LEVEL] [--rule NAME=VALUE]...
set -eu

days=1000
# Far from the low numbers that players already know by heart.
first=20260001
last=20360000
nodes=${NODE_LIMIT:-50000}

list="$(dirname "$0")/$1.txt"
game=${1%%.*}
shift
[ -e "$list" ] && exit
deals=$("${PATIENCE:-patience}" solve "$game" "$first..$last" "$@" --node-limit "$nodes" --json |
    sed -n '/"verdict":"winnable"/s/.*"deal":"\([0-9]*\)".*/\1/p' | head -n "$days")
if [ "$(echo "$deals" | wc -l)" -ne "$days" ]; then
    echo "fewer than $days deals of $game were won: raise NODE_LIMIT" >&2
    exit 1
fi
echo "$deals" >"$list"
