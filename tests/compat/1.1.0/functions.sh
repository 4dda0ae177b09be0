# What the commands of the transcripts may use: all that those of 1.0.0 may, and these.
. "$KARST_SOURCE"/tests/compat/1.0.0/functions.sh
frozen=$KARST_SOURCE/tests/compat/1.1.0
built=$KARST_BUILD/compat/1.1.0

# values KEY...: the values of these keys in each line of JSON. A key may be a path, such as a.b.
values() {
    python3 -c 'import functools, json, sys
for line in map(json.loads, sys.stdin):
    print(*(functools.reduce(dict.get, key.split("."), line) for key in sys.argv[1:]))' "$@"
}

# only KEY...: each line of JSON, with no other keys.
only() {
    python3 -c 'import json, sys
for line in map(json.loads, sys.stdin): print(json.dumps({k: line[k] for k in sys.argv[1:]}))' "$@"
}

# names GAME: the outcomes and metrics of a game, as the keys of a line of JSON.
names() {
    karst games "$1" --json | python3 -c 'import json, sys
game = json.load(sys.stdin)
print(json.dumps({part: dict.fromkeys(game[part]) for part in ("outcomes", "metrics")}))'
}
