"""The base pack's music, when each piece is played, and what reaches an audio device."""

import fnmatch
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from tabletop import HIT, MISS, Tabletop, hazard, hero

from engine.audio.notation import read_chords
from engine.audio.speaker import MOST_EFFECTS, Speaker
from engine.audio.synth import RATE, render
from engine.errors import PackError
from engine.texts.catalogue import Text
from engine.turns.news import News
from game.client.content.music import NamedInstrument, SoundEffect, Tune
from game.session.game_session import rules_with
from game.ui.window.sound import Sound

PROJECT = Path(__file__).parents[4]
TUNES = ("title", "road", "town", "castle", "battle", "night")


@pytest.fixture
def content():
    return rules_with().content


class Ear:
    def __init__(self):
        self.tunes, self.effects, self.makers = [], [], []
        self.loop, self.prepare = self.tunes.append, lambda _tune: None

    def close(self):
        pass

    def play(self, effects):
        self.effects += [name for _, name in effects]


@pytest.fixture
def ear(monkeypatch):
    ear = Ear()

    def opened(_tune, effect):
        ear.makers.append(effect)
        return ear

    monkeypatch.setattr(Speaker, "open", opened)
    return ear


@pytest.fixture
def sound(content, ear):
    sound = Sound(content)
    sound.open()
    return sound


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_loops_with_no_click(content, name):
    samples = render(content[Tune][name], content[NamedInstrument], loops=True).astype(int)
    assert 30 <= len(samples) / RATE <= 60
    bends = np.abs(np.diff(np.concatenate([samples[-800:], samples[:800]]), 2, axis=0))
    assert bends[798:800].max() <= np.delete(bends, [798, 799], axis=0).max()


@pytest.mark.parametrize("name", TUNES)
def test_a_melody_opens_each_bar_on_a_note_of_its_chord(content, name):
    tune = content[Tune][name]
    chords = [{tone % 12 for tone in bar[0]} for bar in read_chords(tune.chords)]
    opening = [note for note in tune.notes_of(tune.parts[0]) if note.start % tune.steps == 0]
    assert opening
    assert [note for note in opening if note.pitch % 12 not in chords[note.start // tune.steps]] == []


def test_effects_begin_and_end_in_silence_and_no_mix_can_clip(content):
    effects = [render(effect, content[NamedInstrument], loops=False) for effect in content[SoundEffect].values()]
    assert max(np.abs(samples[[0, -1]]).max() for samples in effects) <= 1
    loudest = max(np.abs(samples).max() for samples in effects) / 2**15
    assert max(tune.volume for tune in content[Tune].values()) / 100 + MOST_EFFECTS * loudest < 1


def test_every_cue_is_a_text(content):
    texts = rules_with().catalogue.wording["en"]
    cues = [cue for one in content[SoundEffect].values() for cue in one.on + one.on_success + one.on_failure]
    assert [cue for cue in cues if not fnmatch.filter(texts, cue)] == []


def test_a_bad_score_is_reported_with_its_file_and_line(tmp_path):
    (tmp_path / "pack.toml").write_text('id = "noisy"\nversion = "1"\n')
    (tmp_path / "music.toml").write_text(
        '[sounds.gong]\ntempo = 60\nsteps = 2\n[[sounds.gong.parts]]\ninstrument = "bell"\nnotes = "A3 - | A3"\n'
    )
    with pytest.raises(PackError, match=r"music.toml:6: sounds.gong.parts.1.notes: bar 2 has 1 steps"):
        rules_with([tmp_path])


def test_the_tune_follows_the_party(sound, ear):
    table = Tabletop(hero())
    at_home = table.view()
    on_road = replace(at_home, map=replace(at_home.map, party=(-1, -1)))
    views = [at_home, on_road, replace(on_road), replace(on_road, night=True), table.enter().view()]
    for view in [*views, table.fight(hazard()).view(), None]:
        sound.follow(view)
    assert ear.tunes == ["title", "town", "road", "night", "castle", "battle", "title"]


def test_music_that_is_turned_on_again_is_that_of_the_place(sound, ear):
    sound.music = False
    sound.follow(Tabletop(hero()).view())
    sound.music = True
    assert list(filter(None, ear.tunes)) == ["title", "town"]
    assert ear.tunes[1] is None


def test_blows_and_misses_are_heard_unless_effects_are_off(sound, ear):
    table = Tabletop(hero()).fight(hazard())
    sound.hear(table.do("strike", dice=MISS).news)
    sound.hear(table.do("strike", dice=HIT).news)
    sound.effects = False
    sound.hear(table.news)
    assert ear.effects == ["miss", "blow"]


def test_of_a_long_move_only_the_chief_effects_are_heard_in_their_order(sound, ear):
    table = Tabletop(hero("elf", "long_sword"))
    opening = table.fight(hazard(rp=0.5)).news
    sound.hear(opening + table.do("strike", dice=MISS).news + table.do("strike", dice=HIT).news)
    assert ear.effects == ["alarm", "slain", "victory"]


def test_a_mods_sounds_are_heard_as_soon_as_it_is_enabled(shell, ear, home):
    (mod := home / "mods" / "chimes").mkdir(parents=True)
    (mod / "pack.toml").write_text('id = "chimes"\nversion = "1"')
    part = '{ instrument = "steel", notes = "E7" }'
    (mod / "chimes.toml").write_text(f'[sounds.chime]\non = ["news.chime"]\ntempo = 900\nsteps = 1\nparts = [{part}]')
    shell.sound.open()
    shell.enable([])
    assert len(ear.makers) == 1, "with the same sounds, the tune is not broken off"
    shell.enable(["chimes"])
    shell.sound.hear([News("event", Text("news.chime"))])
    assert ear.effects == ["chime"]
    assert ear.makers[-1]("chime").any()


def hearing(text_id):
    return f"from engine.turns.news import News, Text; sound.hear([News('event', Text({text_id!r}))])"


def run_with_driver(driver, code, **more):
    """SDL picks its driver once, so each needs a process of its own."""
    opening = "from game.session.game_session import rules_with\nfrom game.ui.window.sound import Sound\n"
    opening += "sound = Sound(rules_with().content)"
    script = f"{opening}\n{code}\nsound.close()"
    environment = os.environ | {"SDL_AUDIO_DRIVER": driver, **more}
    return subprocess.run(
        [sys.executable, "-c", script], cwd=PROJECT, env=environment, capture_output=True, timeout=300
    )


def test_with_no_device_it_is_silent_and_says_nothing():
    done = run_with_driver("absent", f"sound.open(); {hearing('roll.rp')}; sound.music = False")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize("start", ["sound.open()", f"sound.music = False; sound.open(); {hearing('news.won')}"])
def test_sound_reaches_the_device(tmp_path, start):
    file = tmp_path / "heard.raw"
    wait = f"import time\nwhile len(open({str(file)!r}, 'rb').read().replace(bytes(1), b'')) < 50_000: time.sleep(0.05)"
    done = run_with_driver("disk", f"{start}\n{wait}", SDL_AUDIO_DISK_OUTPUT_FILE=str(file))
    assert (done.returncode, done.stderr) == (0, b"")
    assert len(set(file.read_bytes())) > 200
