"""Runs as JUnit XML, with a test case for each step or scenario."""

from collections import Counter
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wearbench.report.words.change_notes import Note, Notes, one_line

MAX_PART = 4000
"""Characters of one reply. Readers of JUnit refuse a file with a huge text."""


def junit_xml(runs: Sequence[Notes]) -> str:
    """A suite for each run. Every text goes through `one_line`, since XML has no escape for a control character."""
    root = Element("testsuites", _counts(note for notes in runs for note in notes.all), name="wearbench")
    for notes in runs:
        suite = SubElement(root, "testsuite", _counts(notes.all), name=one_line(notes.name))
        # A CI server follows a test from build to build by these names, so they hold no label.
        group = "wearbench" if len(runs) == 1 else one_line(notes.name)
        for note in notes.all:
            case = SubElement(suite, "testcase", classname=group, name=one_line(note.id))
            if note.status == "passed":
                detail = SubElement(case, "system-out")
            else:
                detail = SubElement(case, note.status, message=one_line(note.message))
            detail.text = "\n".join(note.lines(MAX_PART))
        if alarms := [line for one in notes.alarms for line in one.lines(None, MAX_PART)]:
            SubElement(suite, "system-out").text = "\n".join(alarms)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _counts(notes: Iterable[Note]) -> dict[str, str]:
    counts = Counter(note.status for note in notes)
    named = {"failures": counts["failure"], "errors": counts["error"], "skipped": counts["skipped"]}
    return {name: str(count) for name, count in {"tests": counts.total(), **named}.items()}
