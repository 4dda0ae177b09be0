# What the commands of the transcripts may use. They run in an empty folder, which is their home.
export KARST_PASSPHRASE=compat no_proxy='*' ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0"
frozen=$KARST_SOURCE/tests/compat/1.0.0
golden=$KARST_SOURCE/tests/golden
shim=$KARST_BUILD/ptyshim.so

# flags COMMAND FLAG...: fails unless the command takes each flag in the way that it is written:
# --name takes no value, --name= and -n= need one, and --name[=] may have one.
flags() {
    command=$1 all=
    shift
    for flag; do
        case $flag in
        *'[=]') all="$all ${flag%???}=x ${flag%???}" ;;
        --*=) all="$all ${flag}x ${flag%=} x" ;;
        -*=) all="$all ${flag%=} x" ;;
        *) all="$all $flag" ;;
        esac
        case $flag in
        *=) ! karst "$command" "${flag%=}" --help > /dev/null || return ;;
        esac
    done
    karst "$command" $all --help | grep -q "^Usage: karst $command"
}

# await COMMAND...: repeats a command until it succeeds, for up to a minute.
await() {
    for _ in $(seq 1200); do
        "$@" > /dev/null 2>&1 && return
        sleep 0.05
    done
    return 1
}

# address FILE: where the party that writes its messages to FILE is listening.
address() {
    await grep Listening "$1" && grep -o -m 1 '127.0.0.1:[0-9]*' "$1"
}

# ask FILE PATH [CURL_FLAG]...: asks the server that prints its URL to FILE. Prints the answer if
# that is JSON, and then the status and the type.
ask() {
    await grep http "$1" || return
    url=$(cat "$1")$2
    shift 2
    result=$(curl -sS -m 60 -o answer -w '%{http_code} %{content_type}' "$@" "$url") || return
    case $result in *json*) cat answer && echo ;; esac
    echo "${result%;*}"
}

# shows FILE TEXT: whether the state of that server's page holds the text.
shows() {
    ask "$1" state | grep -qF "$2"
}

# post FILE PATH MEMBERS: posts a JSON object with these members and the current ticket.
post() {
    ticket=$(ask "$1" state | grep -o '"ticket": *[0-9]*')
    ask "$1" "$2" -d "{$ticket, $3}"
}

# verdict FILE...: the status and digest of each recording, and who signed it.
verdict() {
    karst verify --json "$@" | python3 -c 'import json, sys
for v in map(json.loads, sys.stdin): print(v["status"], v["digest"], v["signed"])'
}

# on_terminal COMMAND...: a party whose input is a script would listen for others before obeying it.
on_terminal() {
    python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$@"
}
