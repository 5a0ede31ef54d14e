import hashlib
import pickle
import random
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

from bot.features.imports.files import MAX_FILE_BYTES, Choices, UndecidedError, read_balances
from bot.notices import RefusedError
from bot.rules.chips import MAX_CHIPS
from tests.features.imports.files import SAMPLES, SERVER, WEALTH, A, B, notes, read, refused, said

FORMATS = ["plain.csv", "spreadsheet.csv", "red-server.json", "red-global.json", "unbelievaboat.json"]


@pytest.mark.parametrize("sample", FORMATS)
def test_each_sample_is_detected_and_read(sample):
    data = (SAMPLES / sample).read_bytes()
    result = read_balances(data, SERVER)
    assert result.wealth == WEALTH
    assert {note.code for note in result.notes} <= {"import_other_servers"}
    assert result.fingerprint == hashlib.sha256(data).hexdigest()
    assert pickle.loads(pickle.dumps(result)) == result


def test_rounded_ids_are_refused_with_the_cure_and_the_refusal_pickles():
    with refused("row 2 looks rounded.* as text") as refusal:
        read_balances((SAMPLES / "rounded-ids.csv").read_bytes(), SERVER)
    assert pickle.loads(pickle.dumps(refusal.value)).notice == refusal.value.notice


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_read_alike(encoding):
    result = read((SAMPLES / "spreadsheet.csv").read_text("utf-8-sig"), encoding)
    assert result.wealth == WEALTH
    if encoding == "cp1252":
        assert (A in result.names, result.notes) == (False, (("import_not_unicode", {}),))
    else:
        assert result.names[A] == "Zoë"
    assert read((SAMPLES / "red-server.json").read_text(), encoding).wealth == WEALTH


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// exported today\n{}"])
def test_json_may_come_in_a_code_fence_or_under_a_comment(wrapping):
    assert read(wrapping.format((SAMPLES / "red-server.json").read_text())).wealth == WEALTH
    with refused("at line 3"):
        read(wrapping.format("{\n?"))


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        (b"", 1, "no member"),
        (b" ", MAX_FILE_BYTES + 1, "larger than 25 MB"),
        (b"a,", 10**6, "Row 1 .* too long"),
        (b"\n", 2 * 10**6, "too many lines"),
        (b"[[],", 10**6, "values"),
        (b"PK\x03\x04", 1, "XLSX"),
        (b"\x89PNG\r\n", 1, "PNG"),
        (b"INSERT OR IGNORE INTO a VALUES(412345678901234571,20,300);\n", 1, "SQL dump"),
        (
            b"CREATE TABLE public.a (\n id bigint\n);\nCOPY a FROM stdin;\n412345678901234571\t5",
            1,
            "SQL dump",
        ),
        (b"'412345678901234571':\n  wallet: 20\n  bank: 300\n", 1, "YAML"),
        (b"users:\r\n- id: 412345678901234571\r\n  cash: 20\r\n", 1, "YAML"),
        (b"[412345678901234571]\nwallet = 20\n", 1, "TOML"),
        (b'<?xml version="1.0"?>\n<user id="412345678901234571" cash="20"/>', 1, "XML"),
        (b"SQLite format 3\0", 1, "whoever hosts"),
        (b"user_id\n\0a", 1, "damaged at line 2, or is not text"),
        (b"\xff\xfea\0\n\0b", 1, "damaged at line 2"),
    ],
)
def test_what_cannot_be_a_balance_file_is_refused(piece, times, cause):
    with refused(cause):
        read_balances(piece * times, SERVER)


@pytest.mark.parametrize("depth", [102, 10**5])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_json_that_is_nested_too_deep_is_refused(opening, closing, depth):
    with refused("nesting"):
        read(f"{opening * depth}1{closing * depth}")


@pytest.mark.parametrize("sample", FORMATS)
def test_a_damaged_file_gives_a_sound_result_or_a_refusal(sample):
    rng = random.Random(sample)
    original = (SAMPLES / sample).read_bytes()
    pieces = [bytes([byte]) for byte in b"\"',;.\t\r\n\0\xff -{}[]:09e"]
    pieces += [b"", b"null", b"true", b"NaN", b"1e999", b"9" * 30, rb"\ud800", "²٣".encode(), b"[]", b"{}"]
    results, refusals = [], []
    for _ in range(120):
        data = bytearray(original)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 1, 4])] = rng.choice(pieces)
        try:
            results.append(read_balances(bytes(data), SERVER))
        except RefusedError as error:
            refusals.append(said(error.notice))
    assert results
    assert refusals
    assert all(refusal.isprintable() and len(refusal) < 600 for refusal in refusals)
    for result in results:
        assert all(10**16 <= member < 2**63 for member in result.wealth)
        assert all(0 <= wealth <= MAX_CHIPS for wealth in result.wealth.values())
        assert all(text.isprintable() for text in (*result.names.values(), *notes(result)))


@pytest.mark.parametrize(
    ("sample", "wealth"),
    {
        "mainbank.json": [1500_00, 7705_42, 40_00],
        "mainbank-as-csv.csv": [1500_00, 7705_41, 40_00],
        "mainbank-renamed.csv": [1200_00, 0, 40_00],
        "nadeko-query.csv": [1500_00, 75_00],
        "mongoexport.json": [1500_00, 75_00, 0],
        "mongo-compass-array.json": [1500_00, 75_00, 0],
        "quickdb-as-csv.csv": [1500_00, 75_00],
        "red-v2-bank.json": [1500_00, 75_00],
        "primary-key-heading.csv": [97_000_00, 0, 6001_00],
        "pasted-board.txt": [1500_00, 75_00],
    }.items(),
)
def test_other_bots_files_are_read(sample, wealth):
    members = (412345678901234571, 523456789012345683, 1134567890123456797)
    assert read_balances(SAMPLES / "other-bots" / sample, SERVER).wealth == dict(
        zip(members, wealth, strict=False)
    )


def test_money_left_out_is_named_and_can_be_added_and_scaled():
    path = SAMPLES / "other-bots" / "mainbank-renamed.csv"
    result = read_balances(path, SERVER)
    assert notes(result)[0].startswith('8,005.41 in "bank" is left out. To add it')
    assert (result.fields, result.picked.amount) == (("user_id", "balance", "bank"), ("balance",))
    both = read_balances(path, SERVER, Choices(amount=("Balance", "bank"), scale=Decimal("0.1")))
    assert list(both.wealth.values()) == [150_00, 770_54, 4_00]
    for scale in (0, -1, Decimal("NaN")):
        with refused("scale"):
            read_balances(path, SERVER, Choices(scale=scale))
    with refused('no "gold". It has user_id, balance and bank'):
        read_balances(path, SERVER, Choices(amount=("gold",)))
    with refused("names cannot stand"):
        read_balances(path.with_name("names-only.csv"), SERVER)


def test_an_undecided_file_carries_its_fields_to_another_process():
    data = f"giver,taker,gold,gems\n{A},{B},5,6".encode()
    with refused("members' ids. The file has giver, taker, gold and gems") as refusal:
        read_balances(data, SERVER)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (type(error), error.fields) == (UndecidedError, ("giver", "taker", "gold", "gems"))
    assert read_balances(data, SERVER, Choices("taker", ("gold", "gems"))).wealth == {B: 11_00}


def test_the_member_limit_refuses_before_the_rest_is_read():
    rows = "".join(f"{A + n},5\n" for n in range(50))
    assert len(read_balances(rows.encode(), SERVER, max_members=50).wealth) == 50
    with refused("more than 49 members"):
        read_balances(f"{rows}{A},damaged".encode(), SERVER, max_members=49)


def test_a_flood_of_notes_is_counted_and_hides_no_other_kind():
    result = read("".join(f"{A + n},-5\n" for n in range(1005)) + f"{A - 1},{10**13}")
    assert (result.notes[1].code, notes(result)[-1]) == ("import_capped", "5 more notes are not listed.")


def database(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return path


def test_a_key_value_database_is_read_and_left_as_it_was(tmp_path):
    path = database(tmp_path / "json #1?.sqlite", (SAMPLES / "other-bots" / "quickdb.sql").read_text())
    before = path.read_bytes()
    result = read_balances(path, SERVER)
    assert list(result.wealth.values()) == [1500_00, 75_00]
    assert (path.read_bytes(), result.fingerprint) == (before, hashlib.sha256(before).hexdigest())
    path.write_bytes(before[:200])
    with refused("database cannot be read"):
        read_balances(path, SERVER)


def test_a_json_column_is_read_from_csv_too():
    rows = f"""{SERVER},{A},"{{""cash"":210}}"\n{SERVER + 1},{B},"{{""cash"":1}}"\n"""
    assert read(f"guild_id,user_id,data\n{rows}").wealth == {A: 210_00}
    assert read(f'user_id,data\n{A},"{{""cash"":210,""bank"":5}}"').wealth == {A: 215_00}


@pytest.mark.parametrize(
    ("separator", "cell", "wealth"), [(";", "1.200", 1500_00), (";", "7.5", 307_50), (",", "1.125", 301_13)]
)
def test_a_key_value_table_may_have_a_spreadsheets_thousands(separator, cell, wealth):
    text = f"ID|json\nmoney_{SERVER}_{A}|{cell}\nbank_{SERVER}_{A}|300\n"
    assert read(text.replace("|", separator)).wealth == {A: wealth}


def test_a_table_of_broken_json_does_not_keep_another_from_being_read(tmp_path):
    script = f"CREATE TABLE greetings AS SELECT '{{user}}, hi'; CREATE TABLE a AS SELECT {A} id, 5 cash"
    assert read_balances(database(tmp_path / "bot.db", script), SERVER).wealth == {A: 5_00}


def test_a_database_with_several_tables_of_money_asks_which(tmp_path):
    path = database(
        tmp_path / "bot.db",
        f"""CREATE TABLE DiscordUser (Id, UserId, Username, TotalXp, CurrencyAmount);
        INSERT INTO DiscordUser VALUES (1, {A}, 'Ann', 9, 1500), (2, {B}, NULL, 9, NULL);
        CREATE TABLE "odd "" name" (key, value);
        INSERT INTO "odd "" name" VALUES ('{B}', '{{"wallet": 1.5, "bank": 2}}');
        CREATE TABLE Quotes (Id, Text);""",
    )
    with refused('table .* has DiscordUser and odd " name') as refusal:
        read_balances(path, SERVER)
    assert refusal.value.tables == ("DiscordUser", 'odd " name', "Quotes")
    result = read_balances(path, SERVER, Choices(table="discorduser"))
    assert (result.wealth, result.names) == ({A: 1500_00}, {A: "Ann"})
    assert read_balances(path, SERVER, Choices(table='odd " name')).wealth == {B: 3_50}


@pytest.mark.parametrize("debt", ["–500", "–€500", "–1\xa0500"])
@pytest.mark.parametrize(
    "layout",
    ["user_id;balance\n{};7\n{};{}\n", '{{"{}": "7", "{}": "{}"}}', "1. <@{}> – 7\n2. <@{}> – {}\n"],
)
def test_a_debt_never_becomes_a_balance_for_want_of_unicode(layout, debt):
    text = layout.format(A, A + 1, debt)
    assert read(text).wealth == read(text, "cp1252").wealth == {A: 7_00}


def test_excels_plain_csv_keeps_its_currency_and_any_other_lost_character_is_refused():
    text = f"user_id;balance\n{A};1\xa0250,50\xa0€\n{A + 1};£7\n"
    assert read(text, "cp1252").wealth == {A: 1250_50, A + 1: 7_00}
    for layout in ("user_id;balance\n{};7\n{};–500\n", "<@{}> 7\n<@{}> –500\n"):
        with refused('500" in row . is not an amount'):
            read(layout.format(A, B), "mac-roman")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "cp1252"), ("Иван", "cp1251"), ("Işıl", "cp1254"), ("山田、", "cp932")]
)
def test_any_windows_code_page_gives_the_balances_and_no_garbled_name(name, encoding):
    result = read(f"user_id,balance,name\n{A},5,Ann\n{B},7,{name}", encoding)
    assert (result.wealth, result.names) == ({A: 5_00, B: 7_00}, {A: "Ann"})
    assert "names cannot be read" in notes(result)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["é", "Ñ×", "ツ", "꧁༒☬", "Z̷̢a̸l̵g̶o", "😀"])
def test_the_smallest_unicode_file_keeps_its_name(name, encoding):
    assert read(f"id,chips,name\n{A},5,{name}", encoding).names == {A: name}


@pytest.mark.parametrize("padding", ["\x1a", "\0" * 500])
def test_padding_at_the_end_is_ignored(padding):
    assert read(f"{A},5\n{padding}").wealth == {A: 5_00}
