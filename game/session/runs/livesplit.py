"""A run's splits and the attempts at it, as a LiveSplit file."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from engine.texts.catalogue import Text
from engine.texts.plain_text import as_plain
from game.session.runs.segments import Attempt, Segments
from game.session.runs.stats import Split

GAME_NAME, FORMAT_VERSION = "The Enchanted Land", "1.7.0"
SUBSPLIT = "-"
"""What begins the name of a segment that LiveSplit shows inside the next one."""
EPOCH = datetime.fromtimestamp(0, UTC)


def segment_name(split: Split, say: Callable[[Text], str]) -> str:
    return SUBSPLIT * split.is_room + as_plain(say(split.name)).lstrip(SUBSPLIT)


def as_lss(segments: Segments, category: str, say: Callable[[Text], str]) -> bytes:
    """Return a LiveSplit file in which the run that gives the segments is the personal best."""
    root = Element("Run", version=FORMAT_VERSION)
    head = {"GameIcon": "", "GameName": GAME_NAME, "CategoryName": as_plain(category), "Offset": "00:00:00"}
    for tag, value in (head | {"AttemptCount": str(len(segments.attempts))}).items():
        SubElement(root, tag).text = value
    attempts, listed, histories = SubElement(root, "AttemptHistory"), SubElement(root, "Segments"), []
    for end, best in zip(segments.ends, segments.bests(), strict=True):
        segment = SubElement(listed, "Segment")
        SubElement(segment, "Name").text = segment_name(end, say)
        SubElement(segment, "Icon")
        _add_time(SubElement(SubElement(segment, "SplitTimes"), "SplitTime", name="Personal Best"), end.ms)
        _add_time(SubElement(segment, "BestSegmentTime"), best)
        histories.append(SubElement(segment, "SegmentHistory"))
    for number, attempt in enumerate(segments.attempts, 1):
        _add_attempt(attempts, str(number), attempt)
        for before, at, ms in attempt.segments():
            for skipped in range(before + 1, at):
                SubElement(histories[skipped], "Time", id=str(number))
            _add_time(SubElement(histories[at], "Time", id=str(number)), ms)
    SubElement(root, "AutoSplitterSettings")
    indent(root)
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _add_attempt(parent: Element, number: str, attempt: Attempt) -> None:
    element, stats = SubElement(parent, "Attempt", id=number), attempt.stats
    if stats.began:
        element.set("started", f"{EPOCH + timedelta(milliseconds=stats.began):%m/%d/%Y %H:%M:%S}")
        element.set("isStartedSynced", "False")
    if stats.outcome == "won":
        _add_time(element, stats.ms)


def _add_time(parent: Element, ms: int) -> None:
    """Add a time by both of LiveSplit's clocks, as the game has only one."""
    minutes, rest = divmod(ms, 60_000)
    days, hours = divmod(minutes // 60, 24)
    clock = f"{hours:02}:{minutes % 60:02}:{rest // 1000:02}.{rest % 1000:03}0000"
    for method in ("RealTime", "GameTime"):
        SubElement(parent, method).text = f"{days}.{clock}" if days else clock
