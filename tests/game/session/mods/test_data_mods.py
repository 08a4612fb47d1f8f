"""The example mods that have no code, through the public API alone."""

from game import Game


def offered(game, words):
    rows = [row for row in game.view()["prompt"]["choices"] if not row["barred"]]
    return next((row["command"] for row in rows if words in str([row["label"], row["menu"]])), None)


def play(game, wishes, until):
    """Takes the first wish that is on offer, or else the first choice. Gives all that was told."""
    told = []
    for _ in range(200):
        if until(told):
            return told
        command = next(filter(None, (offered(game, words) for words in wishes)), None) or game.choices()[0]
        told += [event["text"] for event in game.apply(command)]
    raise AssertionError([line["en"] for line in told[-30:]])


def test_the_new_castle_has_a_place_on_the_map():
    with Game.new(seed=1, preset="quick", mods=["dead_letters"]) as game:
        play(game, ["road"], lambda _: (game.view()["map"] or {}).get("kind") == "land")
        assert "Глухая почта" in str(game.view()["map"])


def test_the_new_castle_is_won_with_its_spell_cast_at_its_card(tmp_path):
    with Game.new(seed=1, adventure="dead_letters", mods=["dead_letters"]) as game:
        wishes = ["Return to Sender", "Hand him", "Report that", "Step away", "Mop her up", "Explore", "Postmaster"]
        told = play(game, wishes, lambda _: game.outcome)
        assert game.outcome == "won"
        assert any("Return to Sender" in line["en"] for line in told)
        assert any("кляксу" in line["ru"] for line in told)
        game.save(tmp_path / "won.save")
        assert Game.load(tmp_path / "won.save").digest() == game.digest()


def test_the_sixth_class_is_enlisted_and_has_its_gifts():
    with Game.new(seed=1, mods=["skomorokh"]) as game:
        game.apply(next(choice for choice in game.choices() if choice.get("hero_class") == "skomorokh"))
        (hero,) = game.view()["party"]
        assert (hero["class_name"]["ru"], hero["next_level_xp"]) == ("Скоморох", 1200)
        assert hero["ac"] <= 7
