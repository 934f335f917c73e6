#!/bin/sh
# Writes the list of daily deals for each game named, unless it has one.
# usage: PATIENCE=target/release/patience daily/generate.sh GAME...
set -eu

days=1000
# Far from the low numbers that players already know by heart.
first=20260001
last=20360000
nodes=${NODE_LIMIT:-50000}

for game in "$@"; do
    list="$(dirname "$0")/$game.txt"
    [ -e "$list" ] && continue
    deals=$("${PATIENCE:-patience}" solve "$game" "$first..$last" --node-limit "$nodes" --json |
        sed -n '/"verdict":"winnable"/s/.*"deal":"\([0-9]*\)".*/\1/p' | head -n "$days")
    if [ "$(echo "$deals" | wc -l)" -ne "$days" ]; then
        echo "fewer than $days deals of $game were won: raise NODE_LIMIT" >&2
        exit 1
    fi
    echo "$deals" >"$list"
done
