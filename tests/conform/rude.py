"""`python rude.py HABIT WHEN`: an engine with bad manners, always or in one mission or greeting."""

import json
import subprocess
import sys
import time
from pathlib import Path

SLEEPER = [sys.executable, "-c", "import time; time.sleep(600)"]


def spawn(detached):
    child = subprocess.Popen(SLEEPER, start_new_session=detached)
    with Path("pids").open("a") as pids:
        print(child.pid, file=pids)


def misbehave(habit, reply):
    print("oh \x1b[2J dear", file=sys.stderr, flush=True)
    if habit == "hang":
        time.sleep(600)
    elif habit == "crash":
        sys.exit(3)
    elif habit == "unflushed":
        held.append(json.dumps(reply))
    elif habit == "no-newline":
        print(json.dumps(reply), end="", flush=True)
    elif habit == "garbled":
        print("thinking \x1b[2J", flush=True)
    elif habit == "deep":
        print("[" * 100_000, flush=True)
    elif habit == "wrong-id":
        print(json.dumps(reply | {"id": reply["id"] + 1}), flush=True)
    elif habit == "error":
        print(json.dumps({"id": reply["id"], "error": "no"}), flush=True)
    elif habit == "bad-reply":
        print(json.dumps(reply | {"result": "victory", "missions": "all"}), flush=True)
    while habit.startswith("flood"):
        print("x" * 1000, end="\n" * (habit == "flood-lines"))


habit, when, *more = sys.argv[1:]
held = []
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply, now = {"missions": [1, 2, 3, 4], "players": [4]}, "hello"
        if "spawn" in more:
            spawn(detached=False)
            spawn(detached=True)
    else:
        reply, now = {"result": "open"}, str(request["game"]["mission"])
    reply["id"] = request["id"]
    if when == now or (when == "always" and now != "hello"):
        misbehave(habit, reply)
    else:
        print(json.dumps(reply), flush=True)
print(*held, sep="\n")
