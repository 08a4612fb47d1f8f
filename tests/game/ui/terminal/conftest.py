import re

import pytest

from game.ui import terminal


@pytest.fixture
def play(home, capsys, monkeypatch):
    """Gives what was said at the start and after each answer. An answer with a capital takes the row that begins so."""

    def run(*answers, then=None, seed="5", options=None, language="en", load=None):
        said, left = [], list(answers)

        def typed(_cue):
            said.append(capsys.readouterr().out)
            answer = left.pop(0) if left else then(said) if then else EOFError
            if not isinstance(answer, str):
                raise answer
            return re.findall(rf"^(\d+)\. {answer}", "".join(said), re.M)[-1] if answer[:1].isupper() else answer

        monkeypatch.setattr("builtins.input", typed)
        given = {"preset": "quick"} if options is None else options
        terminal.play(seed=seed, options=given, mods=(), language=language, load=load)
        return [*said, capsys.readouterr().out]

    return run
