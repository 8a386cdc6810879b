import pytest

from referee.bots.source.parameters import variables, with_values
from referee.errors import Refused

DICE = ("--game", "liars-dice", "--workers", 1, "--seed", 1)
TUNABLE = """
    import os, facedown
    from facedown.liars_dice.bots import odds
    facedown.run(lambda view: view.legal_moves[-1] if os.environ.get("WILD") else odds.choose(view))
"""


def test_values_make_versions_of_one_code(shell):
    shell.write("mybot.py", TUNABLE)
    wild = shell.json("compare", "mybot.py", "--set", "WILD=a b", *DICE)
    assert (wild["verdict"], wild["new"], wild["old"]) == ("worse", "mybot@2", "mybot@1")
    assert wild["parameters"] == {"mybot@2": "WILD='a b'"}

    unused = shell.json("compare", "mybot.py", "--set", "TYPO=1", "--games", 4, *DICE)
    assert (unused["new"], unused["old"]) == ("mybot@3", "mybot@1")
    assert "never differed" in unused["remarks"][0]
    for name in ("mybot@1", "mybot"):
        assert shell.json("compare", name, "--set", "WILD=a b", *DICE) == wild

    assert "mybot@2 has WILD='a b'" in shell.run("ladder", "mybot@2", "--games", 2, *DICE).stdout
    assert shell.json("ask", "mybot@2", "1-1a")["differences"] == []
    assert shell.json("ask", "mybot@1", "1-1a", "--seat", 0, "--seat", 1)["differences"] != []


@pytest.mark.parametrize("bots", [[], ["odds"]])
def test_they_are_for_a_bot_of_your_own(shell, bots):
    assert "first bot named" in shell.refusal("ladder", *bots, "--set", "A=1", *DICE)


def test_any_text_is_kept_and_order_does_not_matter():
    values = {"A": 'it\'s $HOME; "é" = #', "B": ""}
    assignments = [f"{name}={value}" for name, value in values.items()]
    parameters = with_values("A=old", assignments)
    assert (variables(parameters), parameters) == (values, with_values("", assignments[::-1]))


@pytest.mark.parametrize(
    "text",
    ["A", "1=2", "A B=1", "A=\x1b[2J", "FACEDOWN_TOKEN=x", "LD_PRELOAD=x", "A=" + "x" * 5000],
    ids=lambda text: text[:16],
)
def test_a_bad_one_is_refused(text):
    with pytest.raises(Refused):
        with_values("", [text])
