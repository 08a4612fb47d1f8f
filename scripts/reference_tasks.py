"""The tasks that the reference groups the public names by. Each name stands in one."""

TASKS = {
    "Playing from a script": "Game Playthrough Verdict IllegalCommand LoadError RuleError PathLike",
    "Components and systems": (
        "World ROOT Entity component Migration Ref System on answers Registry Begin Step Task Prompt"
    ),
    "Texts": "text Text Argument name_of",
    "Commands": "command offers Offer Bounds Refusal Leisure HeroTurn end_turn",
    "Dice": "Dice MAIN_ROLL Check Modifier Checked",
    "Heroes": (
        "Hero RiskPoints HALVES living wound heal Fate Harm Enlisted LevelGained Wounded Felled LuckCheck SpellSpent"
    ),
    "Items": "Item items_of add_item find_in_party use_up ItemGained Naming Describing",
    "Battles and rounds": (
        "Hazard Attack Special standing_heroes standing_hazards BattleBegan RoundBegan RoundEnded BattleEnded BattleWon"
    ),
    "Blows": "Reach Targeting HitCheck Armouring Damaging Struck",
    "Morale": "morale_of rout NerveTest Wavering Turning Routed",
    "The field": "Intending Shoved",
    "The map of a castle": "At Token position_of room_of free_tiles Discovered Stepped Roaming ChestOpened",
    "Castles made by code": "generate_castle Blueprint DoorKind",
    "The land and time": "terrain_of is_outdoors Reached Crossing NewDay Rested Sealed",
    "The screen": "Panel PanelRow Showing Marking",
    "Scenes": "Verb Condition Flow Block Scene branch enter_block counter set_counter",
    "Abilities and effects": "behaviour Ability ability_of show_ability Effect Aim Source",
    "Fields that are written in TOML": "Words PassageId CardId ClassId ItemId Rp RpRange Need Headcount Within",
    "A game on the engine alone": "Look Grid Point Mask App Page",
}
WHILE_LOOKING = (
    "Offer", "Check", "LuckCheck", "HitCheck", "Targeting", "Armouring", "Damaging", "Turning", "Naming", "Describing",
    "Crossing", "Showing", "Marking",
)  # fmt: skip
"""The hooks whose handlers also run for a view, for odds or for a preview."""
