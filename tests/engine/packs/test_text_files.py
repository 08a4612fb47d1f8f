"""How the bytes of a file that a person wrote become text."""

import pytest

from engine.packs.files.toml_files import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("text", ["", "Я", "# charset=windows-1251\nёж", "#%&@ж|\\/^~" * 400])
def test_text_is_read_as_written_however_short_or_noisy_and_whatever_it_says_of_itself(tmp_path, text, encoding):
    (file := tmp_path / "a.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(file) == text
