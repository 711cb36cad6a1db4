import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.formats import ranges
from freecell.formats.ranges import read_ranges, write_ranges


@pytest.mark.parametrize(
    ("text", "means"),
    [
        *(
            (text, "1-8412")
            for text in ("1–8,412", "1 - 8412", "1—8.412", "#1 to #8412", "1..8412")
        ),
        *(
            (text, "1-8412")
            for text in ("1–8\u202f412", "１～８４１２", "١-٨٤١٢", "Deals 1 THROUGH 8412.")
        ),
        ("I have already won 1–8,412 elsewhere", "1-8412"),
        ("up to 50, and from 60 to 70", "1-50, 60-70"),
        ("1-32,000", "1-32000"),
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
        ("1-20 100", ["1-20100", "1-20, 100"]),
    ],
)
def test_it_asks_whether_a_mark_parts_numbers_or_thousands(text, readings):
    with pytest.raises(ranges.AmbiguousRanges) as question:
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
        ("1. 617", ranges.NotARange, "1."),
        ("1-5-9", ranges.NotARange, "1-5-9"),
        ("5-", ranges.NotARange, "5-"),
        ("10²", ranges.NotARange, "²"),
        ("8400-12", ranges.Backwards, "8400-12"),
    ],
)
def test_it_refuses_the_rest_by_name(text, error, named):
    with pytest.raises(error, match=named):
        read_ranges(text)


@given(st.sets(st.integers(1, 40) | st.integers(1, 1_000_000), min_size=1))
def test_what_it_writes_it_reads(deals):
    read = read_ranges("\n".join(map(str, deals)))
    assert {deal for first, last in read for deal in range(first, last + 1)} == deals
    assert read_ranges(write_ranges(read)) == read_ranges(write_ranges(read, "–")) == read
