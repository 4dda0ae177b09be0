"""manual.py PAGE...: runs the commands that Markdown pages show, and compares what they print.

It prints a line for each command: "same" if its output is what the page shows, "ran" if the page
shows none, "flags" if it cannot run here but its flags exist, or "FAILED" with the reason.

Each page is one shell session in a folder of its own, which begins with what FILES makes. Output is
shown under a command that has "$ " before it, and a line of "..." there stands for any lines.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

FILES = """
    ln -s "$KARST_SOURCE/examples" "$KARST_SOURCE/core" "$KARST_SOURCE"/tests/data/manual/* .
    cp "$KARST_BUILD/pig.so" "$KARST_BUILD/frogs.so" "$KARST_BUILD/bats.so" .
    printf 'Name: karst\\nDescription:\\nVersion: 1\\nCflags: -Icore\\nLibs: %s\\n' > karst.pc \
        "$KARST_BUILD/libkarst.a $(pkg-config --libs libsodium libzstd jansson) -lm -ldl -pthread"
    karst sim wumpus --bot blind --games 99 --top 1 --by turns --record long-hunt.karst
    karst play --resume long-hunt.karst --game 0 --at 13 -o hunt.karst
    karst radio --players ana,bo --runs 1 --tamper '1:6:monsters[0].hp=1' --save diverged
    karst play
"""
BLOCK = re.compile(r"^```\w*\n((?s:.*?))^```$|(?<=\n\n)((?: {4}.*\n|\n(?= {4}))+)", re.M)
PROGRAM = re.compile(r"(karst [a-z-]|cc -|cc examples|printf .*karst|mpirun )")
# These take a radio, another machine, a fixed port, hours, or a game that the reader has written.
ELSEWHERE = re.compile(
    r"--(port|connect|listen|lan|board)|=lan|://|karst post|--games \d+G|race\.so"
)
SERVER = re.compile(r"--web|karst (serve|air)")


def commands_in(text):
    """Gives each command, with the lines of output that are shown for it."""
    for fenced, indented in BLOCK.findall(text):
        block = re.sub(r"\\\n\s*", "", textwrap.dedent(fenced or indented))
        if block.startswith("$ "):
            for part in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, *shown = part.rstrip().split("\n")
                yield command, shown
        else:
            yield from ((line, []) for line in block.split("\n") if PROGRAM.match(line))


def start(command, folder):
    places = {"HOME": folder, "PKG_CONFIG_PATH": folder}
    return subprocess.Popen(
        ["sh", "-ec", command],
        cwd=folder,
        env={key: value for key, value in os.environ.items() if "XDG_" not in key} | places,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if SERVER.search(command) else subprocess.PIPE,
        encoding="utf-8",
    )


def run(command, folder):
    """Gives its output. A server only has to come up, and to stop when it is asked."""
    is_server = SERVER.search(command)
    process = start(f"exec {command}" if is_server else command, folder)
    if is_server:
        assert any(re.search("http://|karst party", line) for line in process.stdout), "no address"
        process.send_signal(signal.SIGTERM)
    out, err = process.communicate()
    assert process.returncode == ("karst diff" in command), f"status {process.returncode}: {err}"
    return out


def shortened(command):
    """An experiment whose results nothing looks at needs only a few trials."""
    if re.search(r"--record|--run |--runs 1 |&&", command):
        return command
    command = re.sub(r" --(games|runs) \S+", "", command)
    if re.search(r"karst.* sim ", command):
        return f"{command} --games {2 if re.search('crawl|quest', command) else 200}"
    return f"{command} --runs 1" if re.search(r"karst.* (net|radio) ", command) else command


def check_flags(name, rest, folder):
    usage, _ = start(f"karst {name} --help", folder).communicate()
    unknown = set(re.findall(r"--[\w-]+", rest)) - set(re.findall(r"--[\w-]+", usage))
    assert not unknown, f"no flag {unknown}"


def check(command, shown, folder):
    command = re.sub(" +# .*", "", command)
    if ELSEWHERE.search(command):
        for name, rest in re.findall(r"\bkarst (?:--load \S+ )?(\w+)(?=\s|$)(.*)", command):
            check_flags(name, rest, folder)
        return "flags"
    if not shown:
        run(shortened(command), folder)
        return "ran"
    out = re.sub(r" +$", "", run(command, folder), flags=re.M)
    pattern = "".join("(.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in shown)
    assert re.fullmatch(pattern, out), f"it printed\n{out}"
    return "same"


for page in sys.argv[1:]:
    commands = list(commands_in(Path(page).read_text("utf-8")))
    with tempfile.TemporaryDirectory() as folder:
        if commands:
            run(FILES, folder)
        for command, shown in commands:
            try:
                print(check(command, shown, folder), page, command, flush=True)
            except AssertionError as reason:
                print("FAILED", page, command, reason, flush=True)
