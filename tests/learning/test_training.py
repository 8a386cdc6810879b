import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
from google.protobuf import json_format

from facedown import euchre
from facedown.euchre.bots import beginner
from facedown.euchre.bots.expert import bot as expert
from facedown.euchre.encoder import ENCODER
from referee.games import CHANCE, NOBODY, Luck, load_game
from tests.games.euchre.test_combinations import combinations


def test_the_example_script_trains_resumes_and_its_bot_is_entered(shell, pytestconfig):
    train = [sys.executable, pytestconfig.rootpath / "docs/examples/train_euchre.py", "net"]
    weights = []
    for _ in range(2):
        subprocess.run([*train, "--minutes", "0.01"], cwd=shell.folder, check=True)
        weights.append(np.load(shell.folder / "net" / "weights.npz")["arr_1"].astype(float).ravel())
    assert 0.5 < np.corrcoef(weights)[0, 1] < 1
    table = shell.json("ladder", "net", "expert", "--games", 4, "--workers", 1)
    assert {(bot["name"], bot["games"], bot["forfeits"]) for bot in table["bots"]} == {
        ("net", 4, 0),
        ("expert", 4, 0),
    }


def test_expert_beats_beginner_under_house_rules_that_it_has_not_learnt():
    points = [0, 0]
    for seed, options in enumerate(combinations(100)):
        for side in (0, 1):
            position = load_game("euchre").start(**options)
            while (seat := position.mover) != NOBODY:
                if seat == CHANCE:
                    position.apply(position.draw(Luck(b"%d" % seed)))
                elif seat % 2 == side:
                    position.apply(*expert.choose_all([position.view(seat)]))
                else:
                    position.apply(beginner.choose(position.view(seat)))
            score = position.outcome().score
            points = [points[0] + score[side], points[1] + score[1 - side]]
    assert points[0] > 1.1 * points[1]
    assert expert.WEIGHTS.stat().st_size < 2e6


def test_a_bots_decisions_are_exported_as_lines_and_as_arrays(shell):
    shell.run("ladder", "beginner", "simple", "--games", 2, "--workers", 1, "--rule", "target=4")
    every, own = (shell.games("--views", *options) for options in ((), ("--bot", "beginner")))
    assert own == [row for row in every if row["bot"] == "beginner@1"] != every
    free = shell.games("--views", "--bot", "beginner", "--skip-forced")
    assert free == [row for row in own if len(row["view"]["legal_moves"]) > 1] != own
    for game in shell.games():
        rows = [row for row in every if row["game"] == game["id"]]
        gains = {row["hand"]: row["hand_result"] * (-1) ** row["seat"] for row in rows}
        assert sum(gains.values()) == game["score"][0] - game["score"][1]

    assert "--out" in shell.refusal("export", "--format", "npz")
    shell.run("export", "--format", "npz", "--bot", "beginner", "--skip-forced", "--out", "é data")
    arrays = np.load(shell.folder / "é data")
    views, moves = (
        [json_format.Parse(json.dumps(row[key]), kind()) for row in free]
        for key, kind in (("view", euchre.View), ("move", euchre.Move))
    )
    batch = ENCODER.encode(views)
    assert (arrays["features"] == batch.features).all() and (arrays["mask"] == batch.mask).all()
    assert batch.moves(arrays["action"]) == moves
    assert arrays["hand_result"].tolist() == [row["hand_result"] for row in free]
    assert arrays["result"].tolist() == [1 if row["result"] == "won" else -1 for row in free]


def test_a_bot_that_was_called_expert_first_keeps_its_name(shell):
    shell.write("mine.py", "import facedown\nfacedown.run(lambda view: view.legal_moves[-1])")
    shell.run("compare", "mine.py", "simple", "--games", 2, "--workers", 1)
    with closing(sqlite3.connect(shell.folder / "ladder" / "ladder.sqlite")) as db, db:
        db.execute("UPDATE bots SET name = 'expert' WHERE name = 'mine'")
    for text in ("expert", "expert=mine.py"):
        assert shell.json("compare", text, "random", "--games", 2)["new"] == "expert@1"


def test_single_hands_are_no_training_data(shell):
    shell.run("compare", "beginner", "simple", "--games", 2, "--workers", 1)
    exported = shell.run("export", "--views")
    assert (exported.stdout, "single hands" in exported.stderr) == ("", True)
