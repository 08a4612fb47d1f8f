"""Categories and runs in words."""

from engine.packs.content import Content
from engine.texts import Text, text
from game.content.castles import Adventure
from game.content.variants import Preset
from game.runs.codes import changed_options
from game.runs.standing import ALL_SEALS, ANY_FIVE, Category


def category_name(content: Content, category: Category) -> Text:
    """A castle or a preset that these rules no longer have goes by its id."""
    site, preset = content[Adventure].get(category.goal), content[Preset].get(category.preset)
    goal = Text(
        f"ui.goal.{category.goal}" if category.goal in (ANY_FIVE, ALL_SEALS) else site.name if site else category.goal
    )
    changed = changed_options(content, dict(category.options) | {"preset": category.preset})
    return text(
        "ui.category",
        goal=goal,
        preset=Text(preset.name if preset else category.preset),
        options="".join(f" {name}={value}" for name, value in changed.items()),
        n=category.party,
        seed=Text(f"ui.seed.{category.seed}"),
        rules=category.rules,
    )
