"""What the window of a small game says for itself. These are not in a pack, so they are outside its films."""

from engine.texts.catalogue import Catalogue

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
