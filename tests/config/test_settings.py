import os
from pathlib import Path

import pytest

from byline.config.edit import editing, name_publisher
from byline.config.load import load_settings, parse_settings
from byline.errors import SettingsError

CLEAN = """timezone = "Europe/Paris"
interests = ["café culture"]

[outlets.blog]  # mine
kind = "jekyll"
gate = "auto"
per_day = 3
"""


def parse(text):
    return parse_settings(text, Path("byline.toml"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\n[fetch]\n\ndelai = 3", "line 4: fetch.delai: no such setting; did you mean `delay`"),
        ('interests = [\n"a",\n]\nmutd = [\n"b",\n]', "line 4: mutd: no such setting; did you"),
        (
            '[[sources]]\nurl = "https://a.example"\n[[sources]]\nulr = "https://b.example"',
            "line 4: sources.ulr: no such setting",
        ),
        ('[outlets.a]\nkind = "jekyl"', 'did you mean "jekyll"'),
        ('[outlets.a]\npath = "site"', "line 1: outlets.a: needs a table with a `kind`"),
        ('[writer]\nengine = "olama"', 'did you mean "ollama"'),
        ('timezone = "Europe/Pariss"', 'did you mean "Europe/Paris"'),
        ('timezone = "new york"', 'did you mean "America/New_York"'),
        ('timezone = "CEST"', 'write it like "Europe/Paris"'),
        ('timezone = "GMT+2"', 'write it like "Europe/Paris"'),
        ("[schedule]\nwake_minutes = 7", "must be one of 1, 2, 5"),
        ("[writer]\n[writer]", "given twice"),
        ("[fetch]\ndelay = 0,5", "like 0.5"),
        ('[outlets.a]\nkind = "text"\ncommit = true', "for a text outlet; `byline settings`"),
        ('[outlets.a]\nkind = "text"\npath = "C:\\temp\\new"', "Windows path"),
        ("[fetch]\ndelay = -1", "line 2: fetch.delay: must be a number of at least 0"),
        ('[outlets.a]\nkind = "text"\nper_day = "two"', "must be a whole number, not"),
        ('[fetch]\ntimezone = "UTC"', "belongs at the top of the file"),
        ("timezone = “UTC”", "straight quotes"),
        ('[outlets.a]\nkind = "text"\npath = "C:\\Users\\me"', "Windows path"),
        ('interests = "bikes, trains"', "write a list"),
        ('digest_at = "25:00"', "line 1: digest_at: '25:00' is not a time of day"),
        ("a = " + "[" * 5000, "byline.toml"),
        ('require_approval = true\n[outlets.a]\nkind = "text"\ngate = "auto"', "line 4: outlets.a"),
        ('[machines.a]\nroles = ["publish"]\n[machines.b]\nroles = ["publish"]', "a and b both"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_the_key_the_line_and_the_fix(text, expected):
    with pytest.raises(SettingsError) as error:
        parse(text)
    assert expected in str(error.value)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("Europe/Paris", "europe/paris").replace("jekyll", "Jekyll"),
        CLEAN.replace('"auto"', '"AUTO "').replace("3", '"3"'),
        CLEAN.replace('["café culture"]', '"café culture"'),
    ],
)
def test_settings_as_people_save_them_mean_the_same(tmp_path, saved):
    (tmp_path / "byline.toml").write_bytes(saved.encode())
    assert load_settings(tmp_path / "byline.toml") == parse(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named(tmp_path, encoding):
    (tmp_path / "byline.toml").write_bytes(CLEAN.encode(encoding))
    with pytest.raises(SettingsError, match="not UTF-8"):
        load_settings(tmp_path / "byline.toml")


def test_a_machine_has_its_own_model():
    settings = parse('[writer]\nmodel = "big"\n[machines.a]\nroles = ["write"]\nmodel = "small"')
    assert settings.on_machine("a").writer.model == "small"
    assert settings.on_machine("b").writer.model == "big"
    assert settings.roles_of("b") == ()


def test_an_edit_keeps_comments_and_an_invalid_one_changes_nothing(tmp_path):
    path = tmp_path / "byline.toml"
    path.write_text(CLEAN, encoding="utf-8")
    with pytest.raises(SettingsError), editing(path) as document:
        document["require_approval"] = True
    with editing(path) as document:
        name_publisher(document, "here")
    assert path.read_text(encoding="utf-8").startswith(CLEAN)
    assert load_settings(path).publishers == ["here"]


@pytest.mark.parametrize("key", ["fetch.delay", "outlets.blog.gate", "scoring.weights.recency"])
def test_a_setting_is_found_by_its_dotted_name(byline, key):
    assert f"  {key.rpartition('.')[2]} = " in byline("settings", key)[1]


def test_a_tilde_without_its_slash_is_explained(byline):
    code, _, error = byline("--desk", "~no-such-desk", "status")
    assert code == 1 and ("start it with ~/" in error or os.name == "nt")
