import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.formats import ranges
from freecell.formats.ranges import read_ranges, write_ranges
from tests.engine.drawing import seeded


@pytest.mark.parametrize(
    ("text", "means"),
    [
        *((text, "1-8412") for text in ("1–8412", "1 - 8412", "1—8.412", "#1 to #8412", "1..8412")),
        *(
            (text, "1-8412")
            for text in ("1–8\u202f412", "１～８４１２", "١-٨٤١٢", "Deals 1 THROUGH 8412.")
        ),
        ("I have already won 1–8412 elsewhere", "1-8412"),
        ("up to 50, and from 60 to 70", "1-50, 60-70"),
        ("1-32,000", "1-32000"),
        ("1–32,000", "1-32000"),
        ("1-1,000,000", "1-1000000"),
        ("1-8,412, 9,000", "1-8412, 9000"),
        ("100-1,500", "100-1500"),
        ("1,2,3,617", "1-3, 617"),
        ("100,200,300", "100, 200, 300"),
        ("5 3 4; 9 & 10 and 12", "3-5, 9-10, 12"),
        ("\ufeff617\r\n1941\r\n\r\n", "617, 1941"),
        ("- game 617\n- game 1941", "617, 1941"),
        ("617\t618\t620", "617-618, 620"),
        ("1-50, 20-60, 61, 5", "1-61"),
        ("[617, 941]", "617, 941"),
        ("1、3，5", "1, 3, 5"),
        ("ms617, MS941, No. 12", "12, 617, 941"),
        ("Deal\n941\n617", "617, 941"),
        ('"941"\n"11,982"', "941, 11982"),
        ("1,941\n11,982\n8,412", "1941, 8412, 11982"),
        ("617, 1,941", "617, 1941"),
        ("1-8,012", "1-8012"),
        ("1-100 (won)", "1-100"),
        ("1,100–200", "1, 100-200"),
        ("9000-9010\n1-8412", "1-8412, 9000-9010"),
        ("1 2 3\n7 8 9", "1-3, 7-9"),
        ("900, 5, 70,\n3, 12", "3, 5, 12, 70, 900"),
    ],
)
def test_it_reads_what_people_type(text, means):
    assert write_ranges(read_ranges(text)) == means


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("617,941", ["617941", "617, 941"]),
        ("8,412", ["8412", "8, 412"]),
        ("1-100,200", ["1-100200", "1-100, 200"]),
        ("1-5,100", ["1-5100", "1-5, 100"]),
        ("1–5,100", ["1-5100", "1-5, 100"]),
        ("1 to 20,300; 9000", ["1-20300", "1-20, 300, 9000"]),
        ("5,100-6000", ["5100-6000", "5, 100-6000"]),
        ("5,100 and 200", ["200, 5100", "5, 100, 200"]),
        ("1-20 100", ["1-20100", "1-20, 100"]),
    ],
)
def test_it_asks_whether_a_mark_parts_numbers_or_thousands(text, readings):
    with pytest.raises(ranges.AmbiguousRanges) as question:
        read_ranges(text)
    assert list(map(write_ranges, question.value.readings)) == readings


@pytest.mark.parametrize("deals", [(6822, 7173, 19326), (617, 941, 164), (31465, 12)], ids=str)
@pytest.mark.parametrize(
    ("header", "row", "between"),
    [
        *(("", f"{{n}}{mark}{{deal}}", "\n") for mark in (") ", ")", ". ", ".", ": ", " - ")),
        *(("", f"{{n}}{mark}{{deal}}", "\r\n") for mark in (" ", "\t", ",", ", ", ";", " | ")),
        *(("", row, ", ") for row in ("{n}) {deal}", "{n}. {deal}", "({n}) {deal}", "{deal} 23")),
        *(("", row, " ") for row in ("{n}) {deal}", "{deal}(2{n})", "{deal} [4]")),
        *(("", row, "\n") for row in ("#{n} #{deal}", "Game {n}: {deal}", "{n}) {deal:,}")),
        *(("", row, "\n") for row in ("{deal}\t9{n}", "{deal} (2{n})", '"{deal:,}","85"')),
        ("", "{deal}(2{n})", ", "),
        ("", "#{n} {deal}", " "),
        ("", "{deal},8{n}", "; "),
        ("", "{n}\t{deal}\t2026-03-0{n}\t3:45\t0", "\n"),
        ("Deal,Moves,Date\n", "{deal},10{n},0{n}/03/2026", "\n"),
        ("Partie;Züge\n", "{deal};10{n}", "\n"),
    ],
)
def test_it_asks_which_column_has_the_deals(deals, header, row, between):
    text = header + between.join(row.format(n=n, deal=deal) for n, deal in enumerate(deals, 1))
    with pytest.raises(ranges.InColumns) as question:
        read_ranges(text)
    assert [(deal, deal) for deal in sorted(deals)] in question.value.readings


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1. 617", ["1", "617"]),
        ("Game,Deal\n1,6822", ["1", "6822", "1, 6822"]),
        ("deal,moves\n,85\n7173,90", ["7173", "85, 90"]),
        ("6822,23,7173,25", ["6822, 7173", "23, 25", "23, 25, 6822, 7173"]),
        ("12 85\n90 102\n617 700", ["12, 90, 617", "85, 102, 700", "12, 85, 90, 102, 617, 700"]),
        ("1\n617\n2\n941\n3\n164", ["1-3", "164, 617, 941", "1-3, 164, 617, 941"]),
        ("6822\t23", ["6822", "23", "23, 6822"]),
        ("6822 (23), 7173, 19326 (15)", ["6822, 7173, 19326", "15, 23"]),
        ("6822 23\n7173\n19326", ["6822, 7173, 19326", "23", "23, 6822, 7173, 19326"]),
    ],
)
def test_one_row_or_rows_with_gaps_are_asked_about_too(text, readings):
    with pytest.raises(ranges.InColumns) as question:
        read_ranges(text)
    assert list(map(write_ranges, question.value.readings)) == readings


@pytest.mark.parametrize(
    ("text", "error", "named"),
    [
        (" , ", ranges.NoDeals, "no deal"),
        ("1-100 except 50", ranges.NotARange, "except"),
        ("0-5", ranges.NotARange, "0-5"),
        ("5-1000001", ranges.NotARange, "5-1000001"),
        ("1.5", ranges.NotARange, "1.5"),
        ("617 (85 moves)", ranges.NotARange, "85"),
        ("617,won\n941,no", ranges.NotARange, "no"),
        ("617\twon\t85\n941\tlost\t12", ranges.NotARange, "lost"),
        ("I have won 500 games", ranges.NotARange, "500 games"),
        ("617 2026-03-01", ranges.NotARange, "2026-03-01"),
        ("617 3:45", ranges.NotARange, "3:45"),
        ("1-5-9", ranges.NotARange, "1-5-9"),
        ("5-", ranges.NotARange, "5-"),
        ("10²", ranges.NotARange, "²"),
        ("8400-12", ranges.Backwards, "8400-12"),
    ],
)
def test_it_refuses_the_rest_by_name(text, error, named):
    with pytest.raises(error, match=named):
        read_ranges(text)


@seeded(100)
@given(st.sets(st.integers(1, 40) | st.integers(1, 1_000_000), min_size=1))
def test_what_it_writes_it_reads(deals):
    read = read_ranges("\n".join(map(str, sorted(deals))))
    assert {deal for first, last in read for deal in range(first, last + 1)} == deals
    assert read_ranges(write_ranges(read)) == read_ranges(write_ranges(read, "–")) == read
