"""Puts a seat's whole view together."""

from engine import ROOT, System, Text, World, answers, text
from engine.ecs.derived import derived
from engine.turns.agenda import Ended, Setup
from engine.turns.news import GM
from engine.turns.seats import waiting_prompt
from engine.turns.session import Look
from engine.turns.typed_dice import Rolling
from game.client.model import ChoiceView, EntryView, OmenView, SignView, View
from game.rules.builds.view import burden_views, offered_boon_views
from game.rules.castle.components import Inside
from game.rules.castle.content import Adventure
from game.rules.castle.movement.party_placement import written_room
from game.rules.castle.scenery import scenery_of
from game.rules.castle.view import map_view
from game.rules.combat.view import battle_view
from game.rules.core.components import Opening
from game.rules.core.naming import name_of
from game.rules.core.options import played_alone
from game.rules.core.view.panels import Showing
from game.rules.core.view.prompts import ListChoices, choices_of, prompt_view
from game.rules.field.view import with_the_field
from game.rules.heroes.components import Companions, Mustering, Party
from game.rules.heroes.view import candidate_views, hero_view
from game.rules.land.components import Calendar, Seals, Whereabouts
from game.rules.land.content import campaign_of
from game.rules.land.omens import omens
from game.rules.land.services import way_to_a_temple
from game.rules.land.travel import stop_name
from game.rules.story.components import Journal
from game.rules.story.seals import seals_needed
from game.rules.wild.signposts import rumours
from game.rules.wild.signs import sign_of


class ViewSystem(System):
    @answers(ListChoices)
    def list_choices(self, world: World, asked: ListChoices) -> list[ChoiceView]:
        return choices_of(world, asked)

    @answers(Look)
    def view(self, world: World, look: Look) -> View:
        is_gm, calendar, ended = look.seat == GM, world.the(Calendar), world.find(ROOT, Ended)
        prompt, step = prompt_view(world, look), waiting_prompt(world)
        legal = [choice.command for choice in prompt.choices if not choice.barred] if prompt else []
        is_mustering = isinstance(step, Mustering | Rolling) and world.nearest(Mustering) is not None
        battle, inside = battle_view(world, is_gm=is_gm), world.find(ROOT, Inside)
        view = View(
            seat=look.seat,
            outcome=ended.outcome if ended else None,
            place=_place(world),
            goal=_goal(world),
            day=calendar.day,
            moves_left=max(calendar.moves_left, 0),
            night=calendar.night,
            seals=[Text(world.content[Adventure][name].name) for name in world.the(Seals).taken],
            seals_needed=seals_needed(world),
            party=[
                hero_view(world, hero, getattr(step, "hero", None), is_gm=is_gm) for hero in world.the(Party).heroes
            ],
            candidates=candidate_views(world) if is_mustering else [],
            map=None if is_mustering or world.nearest(Opening) else map_view(world, legal, is_gm=is_gm),
            battle=battle,
            prompt=prompt,
            options=dict(world.the(Setup).options),
            companions=[name_of(world, one) for one in world.the(Companions).entities],
            journal=_journal(world),
            omens=_omens(world),
            panels=world.emit(Showing(look.seat)).panels,
            scenery=scenery_of(world, inside.room) if battle and inside and inside.room else None,
            sign=SignView(Text(sign.name), Text(sign.about)) if (sign := sign_of(world.content)) else None,
            burdens=burden_views(world),
            boons_on_offer=offered_boon_views(world),
        )
        return with_the_field(world, view, is_gm=is_gm) if battle else view


@derived
def _journal(world: World) -> list[EntryView]:
    written = [EntryView(entry.kind, entry.day, Text(entry.words)) for entry in world.the(Journal).entries]
    heard = [EntryView("rumour", day, words) for day, words in rumours(world)]
    return sorted(written + heard, key=lambda entry: entry.day)


@derived
def _omens(world: World) -> list[OmenView]:
    return [OmenView(omen.day, Text(omen.name), Text(omen.about)) for omen in omens(world)]


def _goal(world: World) -> Text:
    alone, taken = played_alone(world), world.the(Seals).taken
    if world.find(ROOT, Ended) == Ended("won") or alone in taken:
        return Text("goal.reached")
    if alone:
        return Text("goal.alone" if seals_needed(world) else "goal.last_alone")
    campaign = campaign_of(world.content)
    goal = Text(campaign.last_goal if len(taken) >= seals_needed(world) else campaign.goal)
    return text("detail.and", first=way[1], second=goal) if (way := way_to_a_temple(world)) else goal


def _place(world: World) -> Text:
    if (inside := world.find(ROOT, Inside)) and inside.room:
        site = Text(world.content[Adventure][inside.adventure].name)
        return text("name.room_of", site=site, room=Text(written_room(world, inside.room).name))
    here = world.find(ROOT, Whereabouts)
    return stop_name(world, here.stop) if here else Text("name.road")
