"""The dice game and the card game. Both are fair, and a rival's purse never refills."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial

from engine import Bounds, Check, Dice, Offer, System, Text, World, command, offers, on, text
from engine.scenes.choices import Preview
from engine.scenes.interpreter import Scene
from engine.values.frozen import frozen
from game.rules.core.components import Done
from game.rules.core.location import place_key
from game.rules.items.components import Gamblers, Gambling, Purse
from game.rules.items.money import cannot_afford, pooled_purse, share_out, take_coins
from game.rules.items.verbs import Gamble

FOUR_DICE = Dice((6, 6, 6, 6))
FACES = 6
USUAL_STAKE = 10
# At a table of six, the sixth is the banker and holds no face.
MOST_RIVALS_PLAYING = 4


@command("bet")
@frozen
class Bet:
    """Play one game. In the card game the stake is paid for each of the `faces` held."""

    stake: int
    faces: int = 1


class _FourAgainstFour(Dice):
    """The dice game's roll: our sum less theirs, with no ties. Counted by side, as eight dice fall too many ways."""

    @cached_property
    def totals(self) -> Counter[int]:
        ways: Counter[int] = Counter()
        for ours, our_ways in FOUR_DICE.totals.items():
            ways.update({ours - theirs: our_ways * n for theirs, n in FOUR_DICE.totals.items() if theirs != ours})
        return ways


DICE_GAME = _FourAgainstFour((6,) * 8, lambda faces: sum(faces[:4]) - sum(faces[4:]) or None)


def _check(game: str, faces: int, rivals: int) -> Check:
    if game == "dice":
        return Check("gamble", Text("roll.dice_game"), DICE_GAME, need=1)
    held = Dice((FACES,), lambda fallen: fallen[0] if fallen[0] <= faces + rivals else None)
    return Check("gamble", Text("roll.card_game"), held, on=tuple(range(1, faces + 1)))


def _table_key(world: World, scene: Scene, verb: Gamble) -> str:
    return f"gamblers:{verb.gamble}:{scene.passage}@{place_key(world)}"


class GamblingSystem(System):
    @on(Preview)
    def preview_gamble(self, world: World, preview: Preview) -> None:
        if isinstance(preview.verb, Gamble):
            rivals = world.find(world.keyed(_table_key(world, preview.scene, preview.verb)), Gamblers)
            barred = Text("barred.cleaned_out") if rivals and not any(rivals.purses) else cannot_afford(world, 1)
            preview.barred = preview.barred or barred

    @on(Gamble)
    def start_gambling(self, world: World, verb: Gamble) -> None:
        rivals = world.ensure(_table_key(world, world.current(Scene)[1], verb))
        if not world.has(rivals, Gamblers):
            playing = 1 if verb.gamble == "dice" else min(verb.rivals, MOST_RIVALS_PLAYING)
            world.set(rivals, Gamblers((verb.purse,) * playing))
        world.push(Gambling(verb.gamble, rivals))

    @offers(Bet, during=Gambling)
    def offer_bet(self, world: World, prompt: Gambling) -> Iterator[Offer]:
        purses = [purse for purse in world.get(prompt.rivals, Gamblers).purses if purse]
        if not purses:
            return
        for faces in range(1, 2 if prompt.game == "dice" else FACES - len(purses) + 1):
            most = min(pooled_purse(world).coins // faces, *purses)
            yield Offer(
                Bet(min(most, USUAL_STAKE), faces),
                text(f"do.bet_{prompt.game}", n=faces),
                detail=text(f"detail.{prompt.game}_game", purse=sum(purses), n=len(purses)),
                barred=cannot_afford(world, faces),
                odds=partial(_check, prompt.game, faces, len(purses)),
                free={"stake": Bounds(1, most)},
            )

    @on(Bet)
    def settle_bet(self, world: World, bet: Bet) -> None:
        prompt = world.current(Gambling)[1]
        purses = list(world.get(prompt.rivals, Gamblers).purses)
        playing = [seat for seat, purse in enumerate(purses) if purse]
        bank = bet.stake * (bet.faces + len(playing))
        take_coins(world, Purse(bet.stake * bet.faces))
        for seat in playing:
            purses[seat] -= bet.stake

        check = _check(prompt.game, bet.faces, len(playing))
        is_won = world.roll(check)
        if prompt.game == "dice":
            world.tell(text("news.dice_sums", ours=sum(check.faces[:4]), theirs=sum(check.faces[4:])))
        if is_won:
            share_out(world, Purse(bank))
            world.tell(text("news.bet_won", n=bank - bet.stake * bet.faces), "gain")
        else:
            purses[playing[0 if prompt.game == "dice" else check.faces[0] - bet.faces - 1]] += bank
            world.tell(text("news.bet_lost", n=bet.stake * bet.faces), "harm")
        world.set(prompt.rivals, Gamblers(tuple(purses)))
        if not any(purses):
            world.tell(Text("barred.cleaned_out"))

    @offers(Done, during=Gambling)
    def offer_leave(self, _world: World, _prompt: Gambling) -> Iterator[Offer]:
        yield Offer(Done(), Text("do.leave_table"))
