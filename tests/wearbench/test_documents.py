"""Scenarios, profiles and configs as people save them."""

import json
import re
import sys
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from tests.support.helpers import FakeModel, KeyJudge, scenario
from wearbench import InputError, open_run
from wearbench.base import documents, shell
from wearbench.base.documents import read_document, read_text
from wearbench.base.durable import append_row
from wearbench.base.encodings import stated_encoding
from wearbench.device.files.opening import open_file
from wearbench.device.profile import load_profile
from wearbench.device.voice import Voice
from wearbench.pipeline.running import loading
from wearbench.scenarios.loading import load_scenarios

SCENARIO = scenario("café", turn_2={"scene": "A steel head.", "say": "What's this, then?"})
PROFILE = load_profile("aria-gen1").model_copy(update={"description": "Café glasses", "rotation": 90})
CONFIG = {"trials": 2, "repair": "deictic", "kv_cache": False}

WRITERS = {
    "yaml": lambda fields: (
        yaml.safe_dump(fields, allow_unicode=True, default_style='"', width=999)
        .replace("!!int ", "")
        .replace("!!float ", "")
        .replace("!!bool ", "")
        .replace('"90"', "90")
    ),
    "json": lambda fields: json.dumps(fields, ensure_ascii=False, indent=2),
    "jsonl": lambda fields: json.dumps(fields, ensure_ascii=False) + "\n",
}


def curled(text):
    return re.sub(r'"([^"\n]*)"', r"“\1”", text).replace("'", "’")


def shouted(text):
    return re.sub(r'"(\w+":|current"|deictic")', lambda found: found[0].upper(), text)


SAVED_AS = {
    "plain": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end, no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "curly quotes": lambda text: curled(text).encode("cp1252"),
    "upper case": lambda text: shouted(text).encode(),
}


@pytest.fixture(params=[(suffix, form) for suffix in WRITERS for form in SAVED_AS], ids=str)
def save(request, tmp_path):
    suffix, form = request.param

    def saved(fields):
        path = tmp_path / f"file.{suffix.upper() if form == 'upper case' else suffix}"
        path.write_bytes(SAVED_AS[form](WRITERS[suffix](fields)))
        return str(path)

    return saved


def test_a_scenario_is_the_same_however_it_was_saved(save):
    assert load_scenarios(save(SCENARIO.model_dump(mode="json", exclude_defaults=True))).entries == (SCENARIO,)


def test_a_profile_is_the_same_however_it_was_saved(save):
    assert load_profile(save(PROFILE.model_dump(mode="json", exclude_defaults=True))) == PROFILE


def test_a_config_is_the_same_however_it_was_saved(save, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel())
    monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())
    assert cli("run", "starter", "--limit", 1, "--config", save(CONFIG), "--out", tmp_path / "run").status == 0
    run = open_run(tmp_path / "run")
    assert len(run.trials) == 2
    assert run.manifest.repair == "deictic"
    assert run.manifest.tuning.kv_cache is False


WESTERN = ["Is the café open?", "Is this Müller's?", "¿Qué es esto?", "Où est ma clé ?", "Is it 20 °C?", "Is it £5?"]
CYRILLIC = ["Что я держу в руке?", "Это молоток?", "Що це таке?"]
UNICODE_FORMS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"]


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        *product(WESTERN, ["cp1252", "utf-8"]),
        *product(CYRILLIC, ["cp1251", "utf-8"]),
        *product(["これは何ですか 😀", "Is charset=windows-1252 naïve?"], UNICODE_FORMS),
        *product(["\u200d".join("👨👩👧👦") * 5], ["utf-8-sig", "utf-16"]),
    ],
)
def test_a_short_file_keeps_its_letters(tmp_path, suffix, line, encoding):
    fields = {"id": "one", "kind": "side_talk", "say": line}
    (path := tmp_path / f"file.{suffix}").write_bytes(WRITERS[suffix](fields).encode(encoding))
    # So few letters may fit another Western code page as well.
    with stated_encoding(encoding if encoding == "cp1252" else None):
        assert read_document(path) == fields


def test_a_long_set_with_russian_lines_loads_from_windows_1251(tmp_path):
    asked = {"scene": "A steel head.", "say": CYRILLIC[0]}
    scenarios = [scenario(f"s{number}", turn_2=asked) for number in range(40)]
    fields = [one.model_dump(mode="json", exclude_defaults=True) for one in scenarios]
    (tmp_path / "set.yaml").write_bytes(yaml.safe_dump(fields, allow_unicode=True).encode("cp1251"))
    assert load_scenarios(str(tmp_path / "set.yaml")).scenarios == scenarios


@pytest.mark.parametrize(
    ("encoding", "is_guess"),
    [("cp1252", True), ("utf-16-le", False), ("utf-8", False), ("utf-8-sig", False), ("utf-16", False)],
)
def test_only_a_guessed_encoding_is_warned_of(tmp_path, caplog, encoding, is_guess):
    (tmp_path / "a.yaml").write_bytes("say: Is the café open?".encode(encoding))
    read_document(tmp_path / "a.yaml")
    assert ("which is a guess" in caplog.text) == is_guess


def test_lines_keep_their_numbers_and_letters_from_batch_to_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "BATCH_BYTES", 30)
    (tmp_path / "a.jsonl").write_bytes(f"{CYRILLIC[0]}\r\n\r\n".encode() * 5)
    assert list(documents.stream_lines(tmp_path / "a.jsonl")) == [(number, CYRILLIC[0]) for number in range(1, 10, 2)]


def test_bare_words_in_a_profile_and_in_calls_mean_what_they_look_like(tmp_path):
    (tmp_path / "p.yaml").write_text("name: no\nchannels: 010\nmicrophones: [{channel: 007}]")
    profile = load_profile(str(tmp_path / "p.yaml"))
    assert (profile.name, profile.channels, profile.channel_map) == ("no", 10, [7])
    (tmp_path / "s.yaml").write_text(
        "{id: 007, kind: tool_call, say: no, tools: [{name: f}], calls: [f: {x: [no, 007, 7:30, 7, true]}]}"
    )
    (one,) = load_scenarios(str(tmp_path / "s.yaml")).scenarios
    assert (one.id, one.say, one.calls) == ("007", "no", ({"f": {"x": ["no", "007", "7:30", 7, True]}},))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("trails: 2", "Did you mean 'trials'"),
        ("trials: many", "c.yaml: 'trials' is 'many', and must be a whole number"),
        ("limit: 1\nLimit: 2", "twice"),
    ],
)
def test_a_fault_in_a_config_names_the_file(cli, tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    result = cli("run", "starter", "--config", tmp_path / "c.yaml", "--out", tmp_path / "run")
    assert result.status == 2
    assert message in result.err


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", ALIASES, "line 8: .* over 2,000,000 values"),
        ("a.yaml", "&a [*a]", "over 2,000,000 values"),
        ("a.yaml", "[" * 70 + "]" * 70, "nested over 64 deep"),
        ("a.yaml", "[" * 100_000, "nest"),
        ("a.json", "[" * 70 + "]" * 70, "nested over 64 deep"),
        ("a.jsonl", "[" * 100_000, "line 1: is nested over 64 deep"),
        ("a.json", '{"a": 1, "a": 2}', "'a' is given twice"),
        ("a.yaml", "a: [“one, two”]", "curly quote is not closed"),
        ("a.yaml", "a: \0\0", "is not text"),
    ],
    ids=range(9),
)
def test_what_is_past_a_limit_or_ambiguous_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_document(tmp_path / name)


def test_a_file_or_a_line_past_its_limit_is_refused(tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.truncate(documents.MAX_YAML_BYTES + 1)
    with pytest.raises(InputError, match="over the limit of 16 MiB"):
        read_document(tmp_path / "big.yaml")
    (tmp_path / "long.json").write_text(json.dumps({"id": "a", "kind": "side_talk", "mute": True, "say": "so " * 4000}))
    with pytest.raises(InputError, match="the limit is 10,000"):
        load_scenarios(str(tmp_path / "long.json"))


def test_a_missing_extra_names_its_install_command(tmp_path, monkeypatch, cli):
    for module in ("piper", "projectaria_tools.core", "ray"):
        monkeypatch.setitem(sys.modules, module, None)
    (tmp_path / "a.vrs").write_bytes(b"VRS")
    (tmp_path / "grid.yaml").write_text("{scenarios: starter, modes: script}")
    with pytest.raises(InputError, match=r"pip install piper-tts"):
        Voice("any")
    with pytest.raises(InputError, match=r"pip install projectaria-tools"):
        open_file(tmp_path / "a.vrs")
    assert "pip install ray" in cli("sweep", tmp_path / "grid.yaml", "--ray", "127.0.0.1:1").err


@pytest.mark.parametrize("text", ["→ ≥ ™", "👩\u200d👩\u200d👧 ❤\ufe0f"])
def test_a_short_file_of_symbols_in_utf_8_is_read_as_that(tmp_path, text, caplog):
    (tmp_path / "a.yaml").write_text(f"id: a\nsay: {text}\n", encoding="utf-8")
    assert read_document(tmp_path / "a.yaml") == {"id": "a", "say": text}
    assert caplog.records == []


@pytest.mark.parametrize(("name", "encoding"), [("cp1250", "cp1250"), ("shift_jis", "shift_jis"), ("gbk", "gbk")])
def test_a_table_in_another_code_page_keeps_its_letters(data, name, encoding):
    path = data / "fault-cases" / "code-pages" / f"{name}.csv"
    assert read_text(path).splitlines() == path.read_text(encoding).splitlines()


def test_a_stated_encoding_is_for_files_that_are_not_unicode_and_a_guess_is_kept_with_the_run(tmp_path, cli):
    question = "kind: closed_book_qa\nid: {}\nsay: Is it sweet?\nanswers: [crème]\n"
    (folder := tmp_path / "set").mkdir()
    for name in ("cp850", "utf-8"):
        (folder / f"{name}.yaml").write_text(question.format(name), encoding=name)
    model = ["--model", "py:tests/support/stand_ins/instant.py:reply", "--json"]
    assert cli("run", folder, *model, "--encoding", "cp850", "--out", tmp_path / "stated").json["scored"] == 2
    assert {one.answers for one in open_run(tmp_path / "stated").scenarios.values()} == {("crème",)}
    cli("run", folder, *model, "--out", tmp_path / "guessed")
    assert "pass --encoding" in cli("score", tmp_path / "guessed", "--json").json["warnings"][0]
    assert "is not an encoding" in cli("check", folder, "--encoding", "hex").err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_names_the_file(tmp_path):
    (path := tmp_path / "trials.jsonl").symlink_to("/dev/full")
    with pytest.raises(OSError, match=r"No space left.*trials\.jsonl"):
        append_row(path, scenario())


@pytest.mark.parametrize(("system", "line"), [("linux", "wearbench run 'my set'"), ("win32", 'wearbench run "my set"')])
def test_a_printed_command_is_quoted_for_the_system(monkeypatch, system, line):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform=system))
    assert shell.command_line("run", "my set") == line
