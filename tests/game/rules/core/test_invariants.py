"""Arbitrary legal and illegal commands, and what must hold whatever they are."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from tabletop import Tabletop, hero, rules

from engine import IllegalCommand
from game.rules.combat.content import Card
from game.rules.heroes.components import Fallen, Party, RiskPoints
from game.rules.items.components import Backpack, Item, Purse
from game.rules.items.content import Goods
from game.rules.magic.content import Spell

# Each way for coins to come or go is a line of the log that names the sum.
COIN_LINES = {
    "news.coins": ("n", 1), "news.sells": ("n", 1), "news.bet_won": ("n", 1), "news.conjured": ("n", 1),
    "news.enlisted": ("coins", 1), "news.paid": ("n", -1), "news.buys": ("n", -1), "news.bet_lost": ("n", -1),
    "ability.steals": ("n", -1),
}  # fmt: skip
SCENES = ("trurl", "dice", "cards", "inn", "temple", "recruits", "treasure", "meeting", "arrest", "rockfall", "leap")
JUNK = st.sampled_from([-1, 0, 1, 2, 0.5, 1.0, "1", "", True, None, 10**9, 10**30, [], {}])


def content(kind):
    return st.sampled_from(sorted(rules().content[kind]))


@st.composite
def heroes(draw):
    things = draw(st.dictionaries(content(Goods), st.just(1), max_size=8))
    return hero(
        draw(st.sampled_from(["warrior", "elf", "mage", "kron", "dwarf"])),
        rp=draw(st.sampled_from([0.5, 3, 8, 40])),
        spells=draw(st.lists(content(Spell), max_size=6)),
        supplies=things | draw(st.sampled_from([{}, {"bottle_9": 1}, {"sling": 1, "sling_shot": 3}])),
        coins=draw(st.sampled_from([0, 7, 300, 3000])),
    )


class AnyPlay(RuleBasedStateMachine):
    @initialize(
        party=st.lists(heroes(), min_size=1, max_size=5),
        seed=st.integers(0, 20),
        preset=st.sampled_from(["book", "adventure"]),
        cards=st.sampled_from(["open", "closed"]),
        is_inside=st.booleans(),
    )
    def sit_down(self, party, seed, preset, cards, is_inside):
        self.game_session = Tabletop(*party, seed=str(seed), preset=preset, cards=cards, encounters="often")
        self.world, self.session = self.game_session.world, self.game_session.session
        self.offered = []
        if is_inside:
            self.game_session.enter()

    def is_at_leisure(self):
        return not self.session.outcome and self.game_session.prompt in ("travelling", "exploring")

    @precondition(is_at_leisure)
    @rule(scene=st.sampled_from(SCENES))
    def something_happens(self, scene):
        self.game_session.scene(scene)

    @precondition(is_at_leisure)
    @rule(cards=st.lists(content(Card), min_size=1, max_size=4))
    def hazards_attack(self, cards):
        self.game_session.fight(*((card, rules().content[Card][card], 9) for card in cards), first=None)

    @rule(data=st.data(), times=st.integers(1, 8))
    def give_legal_commands(self, data, times):
        for _ in range(times):
            if prompt := self.game_session.view().prompt:
                legal = [choice for choice in prompt.choices if not choice.barred]
                kind = data.draw(st.sampled_from(sorted({choice.command["do"] for choice in legal})))
                choice = data.draw(st.sampled_from([choice for choice in legal if choice.command["do"] == kind]))
                numbers = [field for field in choice.fields if field.type == "number" and kind != "walk"]
                self.give(choice.command | {one.name: data.draw(st.integers(one.low, one.high)) for one in numbers})
                self.all_is_well()

    @rule(data=st.data(), junk=JUNK, seat=st.sampled_from(["player", "player", "gm"]))
    def give_a_stale_barred_or_mangled_command(self, data, junk, seat):
        prompt = self.game_session.view().prompt
        commands = self.offered + [choice.command for choice in (prompt.choices if prompt else ())]
        command = dict(data.draw(st.sampled_from(commands or [{"do": "camp"}])))
        if key := data.draw(st.sampled_from([None, "surplus", *command])):
            command[key] = junk
        before = self.session.moment()
        try:
            self.give(command, seat)
        except IllegalCommand:
            assert self.session.moment() == before
        else:
            assert seat == "player"
            assert key is None or type(junk) is int or key == "name" or (key, junk) == ("target", None)

    def give(self, command, seat="player"):
        coins, items = self.coins(), self.items()
        fallen = {one for one in self.world.the(Party).heroes if self.world.has(one, Fallen)}
        news = self.session.apply(command, seat)
        self.offered = [*self.offered[-20:], command]
        told = Counter(line.text.id for line in news)

        sums = [(line.text.args, *COIN_LINES[line.text.id]) for line in news if line.text.id in COIN_LINES]
        assert self.coins() - coins == sum(args[name] * sign for args, name, sign in sums)

        do, gained, lost = command["do"], self.items() - items, items - self.items()
        found = 0 if do in ("pass", "share_out") else told["news.takes"]
        if do in ("outfit", "buy_for_all"):
            found = sum(line.text.args["item"].args.get("n", 1) for line in news if line.text.id == "news.buys")
        assert gained.total() <= (command["count"] if do == "buy" else found)
        spent = {"sell": command.get("count"), "drink": 1, "use": 2}.get(do, 0)
        causes = ("roll.hit_missile", "news.proof", "news.parts_with", "news.left_at_grave")
        dead_horses = sum(card.status != [] for card in self.allies)
        assert lost.total() <= spent + sum(told[cause] for cause in causes) + told["news.dead"] + dead_horses
        if do in ("buy", "sell"):
            assert (gained + lost).total() == command["count"]

        if not told["news.revived"]:
            assert fallen.isdisjoint(line.roll.actor for line in news if line.roll)

    def coins(self):
        return sum(purse.coins + purse.conjured for _, purse in self.world.every(Purse))

    def items(self):
        return sum((Counter({item.kind: item.count}) for _, item in self.world.every(Item)), Counter())

    @invariant()
    def all_is_well(self):
        world, view = self.world, self.game_session.view()
        self.allies = view.battle.allies if view.battle else []
        assert all(0 <= points.now <= points.most for _, points in world.every(RiskPoints))
        assert all(purse.coins >= 0 and purse.conjured >= 0 for _, purse in world.every(Purse))
        assert all(sheet.fallen == (sheet.rp == 0) or view.battle for sheet in view.party)
        assert sorted(item for _, pack in world.every(Backpack) for item in pack.items) == [
            e for e, _ in world.every(Item)
        ]
        for entity in world.entities():
            for value in world.components(entity):
                assert all(map(world.exists, world.layouts[type(value)].targets(value)))

        living = {sheet.id for sheet in view.party if not sheet.fallen}
        assert (view.outcome == "lost") == (not living)
        if not view.outcome:
            commands = self.session.choices(self.session.acting)
            assert commands
            assert world.the(Party).leader in living
            # The living sell and share out the things of the fallen, so those two commands may name one.
            assert {one["hero"] for one in commands if "hero" in one and one["do"] not in ("pass", "sell")} <= living


TestAnyPlay = AnyPlay.TestCase
TestAnyPlay.settings = settings(max_examples=60, stateful_step_count=25)
