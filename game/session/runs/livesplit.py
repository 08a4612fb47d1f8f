"""A run's splits as a LiveSplit file."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from engine.texts.catalogue import Text
from game.session.runs.stats import RunStats

GAME_NAME, FORMAT_VERSION = "The Enchanted Land", "1.7.0"


def as_lss(stats: RunStats, category: str, say: Callable[[Text], str]) -> bytes:
    """Return a LiveSplit file in which the run is the personal best, and each of its segments the best one."""
    root = Element("Run", version=FORMAT_VERSION)
    head = {"GameIcon": "", "GameName": GAME_NAME, "CategoryName": category, "Offset": "00:00:00", "AttemptCount": "1"}
    for tag, value in head.items():
        SubElement(root, tag).text = value
    SubElement(root, "AttemptHistory")
    segments, before = SubElement(root, "Segments"), 0
    for split in stats.splits:
        segment = SubElement(segments, "Segment")
        SubElement(segment, "Name").text = say(split.name)
        SubElement(segment, "Icon")
        _add_time(SubElement(SubElement(segment, "SplitTimes"), "SplitTime", name="Personal Best"), split.ms)
        _add_time(SubElement(segment, "BestSegmentTime"), split.ms - before)
        SubElement(segment, "SegmentHistory")
        before = split.ms
    SubElement(root, "AutoSplitterSettings")
    indent(root)
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _add_time(parent: Element, ms: int) -> None:
    minutes, rest = divmod(ms, 60_000)
    days, hours = divmod(minutes // 60, 24)
    clock = f"{hours:02}:{minutes % 60:02}:{rest // 1000:02}.{rest % 1000:03}0000"
    SubElement(parent, "RealTime").text = f"{days}.{clock}" if days else clock
