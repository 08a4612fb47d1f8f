"""What the window of a small game says itself."""

from engine.texts.catalogue import Catalogue

# The window's own texts are in no pack, and so in no film.
_ENGLISH_AND_RUSSIAN = {
    "move": ("Arrows", "Стрелки"),
    "moves": ("Move", "Идти"),
    "diagonals": ("Move diagonally", "Идти наискось"),
    "save": ("Save", "Сохранить"),
    "load": ("Load", "Загрузить"),
    "new": ("New game", "Новая игра"),
    "language": ("Language", "Язык"),
    "full_screen": ("Full screen", "Весь экран"),
    "quit": ("Quit", "Выйти"),
    "menu": ("Actions", "Действия"),
    "back": ("Back", "Назад"),
    "choose": ("Choose", "Выбрать"),
    "aim": ("Aim", "Целиться"),
    "next_target": ("Next target", "Другая цель"),
    "no_target": ("Not there.", "Туда нельзя."),
    "nothing": ("Nothing of the kind can be done now.", "Сейчас этого сделать нельзя."),
    "number": ("{name}: {low} to {high}", "{name}: от {low} до {high}"),
    "letters": ("{name}: {low} to {high} letters", "{name}: от {low} до {high} знаков"),
    "seed": ("Seed {seed}", "Зерно {seed}"),
    "saved": ("Saved to {file}", "Сохранено в {file}"),
    "loaded": ("The save is loaded.", "Сохранение загружено."),
    "no_save": ("Nothing is saved yet.", "Сохранения ещё нет."),
    "failed": ("Error: {cause}", "Ошибка: {cause}"),
    "won": ("You have won", "Победа"),
    "lost": ("You have lost", "Поражение"),
    "over": ("The game is over", "Игра окончена"),
    "again": ("Enter begins a new game", "Enter — новая игра"),
}
WORDS = Catalogue(
    {
        language: {text_id: pair[index] for text_id, pair in _ENGLISH_AND_RUSSIAN.items()}
        for index, language in enumerate(("en", "ru"))
    }
)
