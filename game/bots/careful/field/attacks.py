"""The options that hurt a hazard: blows, shots, turning, shoves, toppling, the torch and bottles."""

from collections.abc import Iterator

from engine.grid.points import around, steps_between
from engine.texts.catalogue import Text
from game.bots.careful.field.foes import Foe, chance_to_hit, mean_of
from game.bots.careful.field.situation import USUAL_AC, Option, Situation
from game.bots.careful.view_queries import effect_of, legal
from game.client.model import ChoiceView, Spot
from game.rules.core.units import HALVES
from game.rules.field.content import FIRE
from game.rules.magic.effects import Poison

MOST_PREVIEWED = 2
CLOSING_IN = 0.4
"""The share of a blow's worth that there is in coming near enough for one next round."""
CRASH, DEADLY_SPLASH = 2, 18
SHOVE_DAMAGE = {"deep": 4, "harm": 5, "hazard": 2 * CRASH, "wall": CRASH}
SHOVES_THAT_STUN = {"drowns", "deep", "hazard", "wall"}
ARROW_COSTS = 0.1
"""As a share of the shot's worth."""


def chance_of(now: Situation, choice: ChoiceView, foe: Foe, bonus: int = 0) -> float:
    return choice.odds.chance if choice.odds else chance_to_hit(USUAL_AC if foe.ac is None else foe.ac, bonus)


def worth_of_a_blow(now: Situation, foe: Foe) -> float:
    """Return a guess at the worth of a blow that is not on offer yet."""
    chance = chance_to_hit(USUAL_AC if foe.ac is None else foe.ac, now.hero.hit_bonus)
    return chance * now.worth_of_damage(foe, sum(now.hero.damage) / 2)


def worth_of_a_shot(now: Situation, foe: Foe) -> float:
    """Return a guess at the worth of a shot that is not on offer yet. It is 0 without a bow or arrows."""
    things = {item.kind: item for item in now.hero.items if item.kind}
    for bow in (now.tables.goods[kind] for kind, item in things.items() if item.worn):
        for span in (now.tables.goods[kind].damage for kind in bow.ammunition if kind in things and not bow.victims):
            chance = chance_to_hit(USUAL_AC if foe.ac is None else foe.ac, bow.hit_bonus)
            return (1 - ARROW_COSTS) * bow.shots * chance * now.worth_of_damage(foe, sum(span or ()) / 2 / HALVES)
    return 0


def _aimed(now: Situation, do: str) -> Iterator[tuple[ChoiceView, Foe]]:
    return ((one, now.foes[one.command["target"]]) for one in legal(now.view, do) if one.command["target"] in now.foes)


def _best(options: list[Option], count: int = MOST_PREVIEWED) -> list[Option]:
    return sorted(options, key=lambda option: -option.worth)[:count]


def blows(now: Situation) -> Iterator[Option]:
    """Yield the best blows, with what the way to each does to the risk."""
    options, perilous = list[Option](), list[Option]()
    for choice, foe in _aimed(now, "strike"):
        if "far" in choice.tags:
            worth = CLOSING_IN * worth_of_a_blow(now, foe) * (1 - steps_between(now.at, foe.at) / 100)
        else:
            damage = mean_of(_weapon_detail(choice))
            worth = chance_of(now, choice, foe, now.hero.hit_bonus) * now.worth_of_damage(foe, damage)
        (perilous if "perilous" in choice.tags else options).append(Option(worth, choice.command))
    for worth, command in _best(options) or _best(perilous, 1):
        yield Option(worth + now.harm_saved(command), command)


def _weapon_detail(choice: ChoiceView) -> Text:
    assert choice.detail
    inner = choice.detail.args.get("detail")
    return inner if isinstance(inner, Text) else choice.detail


def shots(now: Situation) -> Iterator[Option]:
    """Yield the shots and turnings, which are made from where the hero stands."""
    bows = (now.tables.goods[item.kind] for item in now.hero.items if item.kind and item.worn)
    arrows = max((bow.shots for bow in bows if bow.ammunition), default=1)
    for choice, foe in _aimed(now, "shoot"):
        worth = arrows * chance_of(now, choice, foe) * now.worth_of_damage(foe, mean_of(_weapon_detail(choice)))
        yield Option((1 - ARROW_COSTS) * worth, choice.command)
    for choice, foe in _aimed(now, "turn"):
        yield Option(chance_of(now, choice, foe) * now.worth_of_a_kill(foe), choice.command)


def shoves(now: Situation, to_beat: float) -> Iterator[Option]:
    """Yield the shoves and topplings that might be worth more than `to_beat`."""
    hopes, rest = [], {}
    for choice, foe in _aimed(now, "shove"):
        outcome, chance = choice.tags[0], chance_of(now, choice, foe)
        hurt = now.worth_of_damage(foe, SHOVE_DAMAGE.get(outcome, 0)) + now.worth_of_perks("shove", foe)
        if outcome == "drowns":
            hurt = now.worth_of_a_kill(foe) - foe.harm_now
        saved = foe.harm_now * (2 if outcome == "hazard" else 1 if outcome in SHOVES_THAT_STUN else 0.5)
        hopes.append(Option(chance * (hurt + saved), choice.command))
        rest[foe.id] = chance, hurt, foe
    for hope, command in _best(hopes):
        if hope > to_beat:
            chance, hurt, foe = rest[command["target"]]
            yield Option(chance * (hurt + _outlives_the_round(now, foe) * now.harm_saved(command)), command)
    for choice in list(legal(now.view, "topple"))[:MOST_PREVIEWED]:
        preview, thing = now.preview(choice.command), (choice.command["x"], choice.command["y"])
        damage = sum(sum(one.topples or ()) for one in now.ground.felt(thing, now.tactic)) / 2 / HALVES
        victims = [foe for foe in now.foes.values() if preview and foe.at in preview.tiles]
        hurt = sum(now.worth_of_damage(foe, damage) for foe in victims)
        yield Option(hurt + now.harm_saved(choice.command), choice.command)


def _outlives_the_round(now: Situation, foe: Foe) -> float:
    """Return a guess at the chance that the heroes who have yet to act leave a hazard standing."""
    waiting = sum(one.is_waiting for one in now.standing.values()) / len(now.heroes)
    return min(max(1.3 - waiting * now.damage_a_round / foe.rp / len(now.foes) ** 0.5, 0.3), 1)


def torch(now: Situation, to_beat: float) -> Iterator[Option]:
    """Yield the torch at the feet of a hazard that cannot leave, and on the tile that most harm comes by."""
    burn = sum(now.tables.surfaces[FIRE].harm or ()) / 2 / HALVES
    burns, stops = dict[Spot, float](), dict[Spot, float]()
    for foe in (foe for foe in now.foes.values() if FIRE not in foe.tactic.ignores):
        if foe.intent.kind in ("rest", "breath") or any(one.holds for one in now.ground.felt(foe.at, foe.tactic)):
            burns[foe.at] = now.worth_of_damage(foe, burn)
        if scorches := now.worth_of_perks("torch", foe):
            burns[foe.at] = burns.get(foe.at, 0) + scorches
        for spot in foe.intent.way:
            stops[spot] = stops.get(spot, 0) + foe.harm_now
    heroes = {now.standing[hero].at for hero in now.heroes}
    for hopes in (burns, stops):
        spots = [spot for spot in hopes if hopes[spot] > to_beat and spot in now.field.torch_tiles]
        safe = [spot for spot in spots if not _would_spread(now, spot) or heroes.isdisjoint(around(spot))]
        if safe:
            spot = max(safe, key=hopes.__getitem__)
            command = {"do": "throw_torch", "hero": now.hero.id, "x": spot[0], "y": spot[1]}
            intents = preview.intents if (preview := now.preview(command)) else {}
            leaves = any(foe.at == spot and foe.id in intents and intents[foe.id].way for foe in now.foes.values())
            at_once = sum(now.worth_of_perks("torch", foe) for foe in now.foes.values() if foe.at == spot)
            yield Option((at_once if leaves else burns.get(spot, 0)) + now.harm_saved(command), command)


def _would_spread(now: Situation, spot: Spot) -> bool:
    return any(surface.burns for surface in now.ground.felt(spot, now.tactic))


def bottles(now: Situation) -> Iterator[Option]:
    """Yield throws of the bottles that are known to be poison."""
    poisons = {item.id: effect_of(now.tables.goods[item.kind], Poison) for item in now.hero.items if item.kind}
    for choice, foe in _aimed(now, "throw") if any(poisons.values()) else ():
        if poison := poisons.get(choice.command["item"]):
            damage = DEADLY_SPLASH if poison.poison == "deadly" else 2 * poison.poison / HALVES
            yield Option(chance_of(now, choice, foe) * now.worth_of_damage(foe, damage), choice.command)
