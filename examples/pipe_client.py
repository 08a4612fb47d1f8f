"""Plays through `enchanted-land pipe`, choosing at random: python examples/pipe_client.py [SEED [COMMANDS]]"""

import json
import random
import subprocess
import sys

seed = sys.argv[1] if len(sys.argv) > 1 else "42"
most_commands = int(sys.argv[2]) if len(sys.argv) > 2 else 200
lot = random.Random(seed)

pipe = [sys.executable, "-m", "game", "pipe", "--seed", seed, "--preset", "quick"]
with subprocess.Popen(pipe, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as game:
    assert game.stdin and game.stdout
    reply, commands = json.loads(game.stdout.readline()), 0
    while reply["outcome"] is None and commands < most_commands:
        # A kind first, or a shop's two hundred wares would drown the way out.
        kind = lot.choice(sorted({choice["do"] for choice in reply["choices"]}))
        command = lot.choice([choice for choice in reply["choices"] if choice["do"] == kind])
        print(json.dumps(command), file=game.stdin, flush=True)
        reply, commands = json.loads(game.stdout.readline()), commands + 1
        if "error" in reply:
            sys.exit(reply["error"])
        for event in reply["events"]:
            print(event["text"]["en"].encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))

print(f"{reply['outcome'] or 'unfinished'} after {commands} commands, on day {reply['view']['day']}")
