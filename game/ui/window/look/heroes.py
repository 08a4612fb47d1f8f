"""Which picture a hero has. The rules know no gender, so it goes by the name."""

from engine.texts.catalogue import Text
from game.client.model import HeroView, LookView
from game.ui.window.shell import Shell

WOMENS_ENDINGS = ("a", "а", "я")
HERO_COLOUR = "#ffe9b0"


def look_of_hero(shell: Shell, hero: HeroView) -> LookView:
    is_woman = _is_womans(shell, hero.name) != (_key(hero.name) in shell.settings.other_faces)
    ids = (*[f"{hero.hero_class}_f"] * is_woman, hero.hero_class)
    return LookView(ids, "@", HERO_COLOUR, None)


def change_face(shell: Shell, hero: HeroView) -> None:
    shell.settings.other_faces = sorted({*shell.settings.other_faces} ^ {_key(hero.name)})
    shell.keep_settings()


def _key(name: Text) -> str:
    return str(name.args.get("typed", name.id))


def _is_womans(shell: Shell, name: Text) -> bool:
    if "typed" in name.args:
        return _key(name).lower().endswith(WOMENS_ENDINGS)
    return shell.rules_in_play.catalogue.wording.get("ru", {}).get(f"{name.id}#gender") == "f"
