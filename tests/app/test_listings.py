import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.submissions import listings
from app.submissions.listings import diff_of, listing_of

SIZE = 256 * 1024


def plain(line):
    return html.unescape(re.sub("</?span.*?>", "", line))


@given(
    st.lists(st.sampled_from(['"""', "'", "#", "\n", "\f", "\u2028", "<b>", "def f", " ", "块"]))
)
def test_colouring_keeps_every_line_as_it_is(parts):
    source = "".join(parts) + "\n"
    assert [plain(line) for line in listing_of(source).lines] == source.split("\n")[:-1]


def test_keywords_are_coloured_until_a_very_long_line():
    first, long, last = listing_of(f"return 1\nreturn {'1' * 500}\nreturn 2\n").lines
    assert '<span class="keyword">return</span>' in first
    assert (long, last) == (f"return {'1' * 500}", "return 2")


@pytest.mark.parametrize("unit", ["\n", " \n", "a\nb\n"])
def test_a_file_of_very_many_lines_is_cut(unit):
    source = unit * (SIZE // len(unit))
    code, diff = listing_of(source), diff_of("x\n", source)
    assert (len(code.lines), code.is_cut) == (listings.MOST_LINES, True)
    assert diff.is_cut
    assert sum(map(len, diff.hunks)) <= listings.MOST_LINES + listings.CONTEXT


LINES = st.lists(st.sampled_from("abcd"), min_size=1, max_size=40)


@given(LINES, LINES)
def test_a_diff_turns_the_old_text_into_the_new(old, new):
    lines = [line for hunk in diff_of("\n".join(old), "\n".join(new)).hunks for line in hunk]
    removed = {line.old for line in lines if line.kind == "removed"}
    rebuilt = [text for number, text in enumerate(old, 1) if number not in removed]
    for line in lines:
        if line.kind == "added":
            rebuilt.insert(line.new - 1, line.text)
        else:
            assert old[line.old - 1] == line.text
    assert rebuilt == new


def test_a_small_change_in_a_long_file_stays_small():
    old = [f"x = {number}" for number in range(20_000)]
    new = [*old[:9000], "changed", *old[9001:]]
    (hunk,) = diff_of("\n".join(old), "\n".join(new)).hunks
    assert [line.kind for line in hunk] == ["same"] * 3 + ["removed", "added"] + ["same"] * 3
