#!/bin/sh
# Runs a survey in shards with GNU parallel, then merges them. Run it again to carry on after a break.
#
#   parallel.sh FOLDER SHARDS GAME FIRST..LAST [more arguments of patience survey]
#
# To use other machines that have patience on their PATH, list them: HOSTS=alpha,beta parallel.sh ...
set -eu
folder=$1 shards=$2
shift 2
mkdir -p "$folder"

for shard in $(seq "$shards"); do touch "$folder/$shard.jsonl"; done

# The other machines keep their copies. Where they share this one's home, those are the results themselves.
seq "$shards" |
    parallel --quote ${HOSTS:+--sshlogin "$HOSTS" --transferfile "$folder/{}.jsonl" --return "$folder/{}.jsonl"} \
        patience survey "$@" --jobs 1 --shard "{}/$shards" --out "$folder/{}.jsonl" >/dev/null
patience merge "$folder"/*.jsonl
