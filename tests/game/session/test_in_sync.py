"""A few runs of `scripts.in_sync`."""

from scripts.in_sync import out_of_sync, record


def test_bot_runs_verify_under_other_hash_seeds_and_locales_and_a_wrong_one_is_noticed(tmp_path):
    lines = record(range(4), 8, tmp_path, jobs=1)
    lines[str(tmp_path / "2.run")]["digest"] = "another"
    assert out_of_sync(lines, runs_a_process=2, jobs=1) == [str(tmp_path / "2.run")]
