import pytest

from bot.casino.balances.read import BalanceFileError
from tests.casino.balances.files import SERVER, WEALTH, A, B, C, read

HEADER = "user_id,balance\n"
ROWS = f"{A},1250\n{B},0\n{C},40000\n"


@pytest.mark.parametrize(
    "text",
    [
        *((HEADER + ROWS).replace(",", separator) for separator in (";", "\t", "|", " , ", "   ")),
        *((HEADER + ROWS).replace("\n", end) for end in ("\r", "\r\n", "\r\r\n", ",,\n", "\n\n,\n")),
        *(
            f"{header}\n{ROWS}"
            for header in ("ID,Chips", "Discord ID,Balance (€)", "userId,total", "User,Coins")
        ),
        f"sep=,\nMember, balance\nMay 2026,,\n{HEADER}{ROWS}",
        f'"User\nID",Balance\n{ROWS}',
        f"{HEADER}{A},1250\n{HEADER}{B},0\n{C},40000",
        f'{HEADER}<@{A}>,1250\n<@!{B}>,0\n"{C:,}",40000\n',
        f'{HEADER}\'{A},1250\n="{B}",0\n{C}.0,40000\n',
        f'id,balance,note,user\n1,1250,"two\nlines",{A}\n2,0,,{B}\n3,40000,"Big" Al,{C}\n',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    result = read(text)
    assert (result.wealth, result.notes) == (WEALTH, ())


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (ROWS, "no header"),
        (f"{A};1250,0\n{B};0\n{C};40000", "no header"),
        (f"{HEADER}{ROWS}Total,41250\n", 'Line 5: skipped "Total"'),
        (f"{HEADER}# checked, twice\n{ROWS}", 'Line 2: skipped "# checked"'),
        (f"{HEADER}{ROWS}{A},1250.00\n", f"Line 5: skipped a repeat of member {A} (line 2)"),
        (f"{C + 1},5\n{HEADER}{ROWS}", "Line 1: skipped, as it is above the header"),
        (f"id,cash,bank,total\n{A},250,1000,1250\n{B},0,0,0\n{C},0,40000,40000", 'from "total", not "cash"'),
        (f"user_id,balance,name\n{A},1250,250\n{B},0\n{C},40000", '"250" was read as a name'),
        (
            f"guild_id,{HEADER}{SERVER + 1},{A},7\n" + "".join(f"{SERVER},{row}\n" for row in ROWS.split()),
            "other servers: 1",
        ),
    ],
)
def test_what_is_skipped_or_assumed_is_noted(text, note):
    result = read(text)
    assert result.wealth == WEALTH
    assert len(result.notes) == 1
    assert note in result.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER, "no member"),
        (f"user_id,xp\n{ROWS}", "Line 1: .* not a header"),
        (f"user_id,cash,bank\n{A},1,2", 'Line 1: .* "cash" and "bank"'),
        (f"user_id,balance,balance\n{A},1,2", "Line 1: the header is ambiguous"),
        (f"{HEADER}{ROWS}{A},7", r"Line 5: .* twice .*\(also line 2\)"),
        (f"{HEADER}{A},-5\n{A},7", "Line 3: .* twice"),
        (f"{HEADER}{A},1,250", "Line 2: .* split over two columns"),
        (f"user_id,balance,,\n{A},1,250,", "Line 2: .* split over two columns"),
        (f"user_id,balance,name\n{A},1,250,", "Line 2: .* split over two columns"),
        (f"id;name;balance\n{A};a;5;7", "Line 2: the row has 4 cells"),
        (f"{HEADER}{ROWS}{C + 1}", "Line 5: the row is cut short"),
        (f'user_id,balance,name\n{A},1,"Zoe\n{B},2,Noor\n', "Line 2: a quote is not closed"),
        (f"{HEADER}Zoe,5", 'Line 2: "Zoe" is not a Discord id'),
        (f"{HEADER}<@&{A}>,5", "not a Discord id"),
        (f"{HEADER}{2**63},5", "not a Discord id"),
        (f"{HEADER}12345,5", "not a Discord id"),
        (f"name,{HEADER}Zoe,,5", "Line 2: the id is missing"),
        (f"{HEADER}123456789012345000,5\n223456789012345000,6", "Line 2: .* rounded"),
        (f"{HEADER}300000000000000000,5\n300000000000000000,6", "Line 3: .* rounded"),
        (f"{HEADER}123456789012345680.0,5", "Line 2: .* rounded"),
        pytest.param(HEADER + "x\n" * 1001, "Line 1002: .* name no member", id="remarks"),
    ],
)
def test_a_wrong_or_ambiguous_file_is_refused_with_line_and_cause(text, cause):
    with pytest.raises(BalanceFileError, match=cause):
        read(text)


def test_one_id_that_ends_in_zeros_is_taken_with_a_warning():
    result = read(f"{HEADER}{ROWS}123456789012345000,5")
    assert result.wealth == WEALTH | {123456789012345000: 5_00}
    assert "may have been rounded" in result.notes[0]
