"""What is shown only in a game whose battles are on the field: knacks, tactics, and what spells do there."""

from msgspec.structs import replace

from engine.texts.catalogue import Text, text
from engine.window.widgets.prose import Line, Span
from game.client.model import ChoiceView, PromptView, SpellView, View
from game.rules.combat.content import Card
from game.rules.field.content import Tactic
from game.rules.heroes.content import HeroClass
from game.rules.magic.content import Spell
from game.ui.window.look.palette import COOL, THEME
from game.ui.window.shell import Shell


def tactic_line(shell: Shell, name: Text, about: Text) -> Line:
    return [Span(f"{shell.say(name)}. ", COOL, True), Span(shell.say(about), THEME.ink)]


def tactic_lines(shell: Shell, view: View, kind: type[Card | HeroClass], name: str | None) -> list[Line]:
    """Return the tactic of this card or class as one paragraph, or as none."""
    tactic = _tactic_of(shell, view, kind, name)
    return [tactic_line(shell, Text(tactic.name), Text(tactic.about))] if tactic else []


def spell_about(shell: Shell, view: View, spell: SpellView) -> Text:
    """Return what a spell does in this game's battles."""
    written = shell.rules_in_play.content[Spell].get(spell.id) if view.options.get("battles") == "field" else None
    return Text(written.on_the_field.about) if written and written.on_the_field else spell.about


def with_knacks(shell: Shell, view: View, prompt: PromptView) -> PromptView:
    """Add each class's knack to the note on the row that makes a hero of that class."""

    def noted(choice: ChoiceView) -> ChoiceView:
        if not (knack := _tactic_of(shell, view, HeroClass, choice.command.get("hero_class"))):
            return choice
        detail = text("ui.knack.noted", detail=choice.detail or "", name=Text(knack.name), about=Text(knack.about))
        return replace(choice, detail=detail)

    return replace(prompt, choices=list(map(noted, prompt.choices))) if view.candidates else prompt


def _tactic_of(shell: Shell, view: View, kind: type[Card | HeroClass], name: str | None) -> Tactic | None:
    content = shell.rules_in_play.content
    entry = content[kind].get(name) if name and view.options.get("battles") == "field" else None
    return content[Tactic].get(entry.tactic) if isinstance(entry, Card | HeroClass) and entry.tactic else None
