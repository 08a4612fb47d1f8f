import pytest
from small_game import examined, write_pack

from game.rules.combat.content import Card, Special

ENGLISH = """number,name,HD,AC,XP,attacks,special,trigger,luck,morale,flight
9,Kobold,2,-1,1200,0.5-1 + 1-6,,,,never,1-4
12,White dragon,,,,,,,9,15,none
"""
RUSSIAN = """Карточки опасностей;;;
;;;

№;Название;ЖК;кд;ИО;Атаки;Особая атака;Порог;ПБ;Мораль;Бегство;
9;КОБОЛЬД;2;–1;1 200;0,5–1 + 1—6;;;;«Ам»;1, 2, 3, 4;
;;;;;;;;;;
;Драконы
12; Белый ;;;;;Газ;;9;15+;–;
""".replace("\n", "\r\n")


@pytest.fixture
def sheet(tmp_path):
    return lambda written: examined(tmp_path, write_pack(tmp_path / "box", {"cards/Box.CSV": written}))


@pytest.mark.parametrize(
    "written",
    [
        ENGLISH,
        ENGLISH.upper().replace(",", "\t").encode("utf-16"),
        "sep=,\n" + ENGLISH.replace("0.5-1 + 1-6", '"0,5-1, 1-6"'),
        RUSSIAN.encode("utf-8-sig"),
        RUSSIAN.encode("cp1251"),
        "Shelf," + ENGLISH.replace("\n9", "\ntop,9").replace("\n12,White dragon,", "\n,12,White dragon,—"),
        "id;AC;HD;XP;Attacks;Damage;Ам;ПБ;Morale;Flight\nkobold;−1;2;1200;2;0,5-1/1-6;да;;;1-4\nwhite_dragon;;;;;;;9;15;-",
    ],
    ids=range(7),
)
def test_every_way_of_saving_a_sheet_gives_the_same_cards(sheet, written):
    found = sheet(written)
    assert found.problems == []
    kobold, dragon = found.content[Card].values()
    assert (kobold.hd, kobold.ac, kobold.xp, kobold.morale, kobold.flight) == (2, -1, 1200, None, (1, 2, 3, 4))
    assert [attack.damage for attack in kobold.attacks] == [(1, 2), (2, 12)]
    assert (dragon.hd, dragon.morale, dragon.flight, dragon.specials) == (6, 15, (), (Special("gas", 12, 9, 3),))


def test_a_row_with_a_new_name_is_a_new_card(sheet):
    found = sheet("Название;ЖК;КД;ИО;Атаки;Урон;Вид\nЛеший;3;5;200;2;1-3;нежить")
    card = found.content[Card]["леший"]
    assert (found.wording["ru"][card.name], len(card.attacks), card.kinds) == ("Леший", 2, ("undead",))


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        ("name,damage,morale\nkobold,0,5-1,9", 2, "as in 0,5, is ambiguous"),
        ("name,damage,morale\nkobold,1-2,5,", 2, "as in 0,5, is ambiguous"),
        ("name;damage\nkobold;1-3,5-8", 2, "a half, or two blows"),
        ("name;damage\nkobold;1-3,2", 2, "damage comes in halves"),
        ("name;attacks\nkobold;2", 2, "so many blows, or so much damage"),
        ("name;damage\nkobold;01.июн", 2, "made a date"),
        ("name;flight\nkobold;4-Jan", 2, "made a date"),
        ("name;xp\nkobold;1.200", 2, "thousands or a fraction"),
        ("name;AC;КД\nkobold;1;2", 1, "are the same column"),
        ("name;AC;moral\nkobold;1;2", 1, "did you mean 'morale'?"),
        ("name;AC;Strength\nkobold;1;2", 1, "unknown heading 'Strength'"),
        ("name;AC\nkobold;1\n\nКобольд;2", 4, "also on line 2"),
        ("№;name;AC\n12;kobold;1", 2, "card 12 is white_dragon"),
        ("№;name;AC\n9;troll;1", 2, "card 9 is kobold"),
        ("name;AC\nkobolt;1", 2, "did you mean 'kobold'?"),
        ("name;AC\n\nkobold;40", 3, "expected -3 to 12"),
        ("name;ПБ\nkobold;10", 2, "ПБ: 1 given, for 0 special attacks"),
        ("name;morale;Ам\nkobold;10;+", 2, "both a morale and «Ам»"),
        ("name;AC\nkobold;1;2", 2, "no heading"),
        ('name;AC;HD\n"kobold;1;2\nwhite dragon;1;2', 2, "quotation mark"),
        ("HD;AC\n1;2", 1, "which card a row is"),
        ("kobold;1;2", 1, "no row of headings"),
        ("", 1, "no row of headings"),
    ],
)
def test_a_doubtful_sheet_names_the_line_and_the_cause(sheet, written, line, cause):
    (problem,) = sheet(written).problems
    assert (problem.file[-7:], problem.line) == ("Box.CSV", line)
    assert cause in problem.message


def test_a_column_of_notes_that_is_headed_met_is_still_not_read(sheet):
    found = sheet("Название;КД;Встреча\nКобольд;3;у бабушки в погребе, летом")
    assert (found.problems, found.content[Card]["kobold"].ac) == ([], 3)
