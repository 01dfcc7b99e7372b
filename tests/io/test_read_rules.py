"""Each sniffing rule alone: a sample on which it applies, and a similar one where it does not."""

import numpy as np
import pytest

from sdne_core.io import ReadSettings
from sdne_core.io.sniffing import columns, header, layout, margins, text, weights
from sdne_core.io.tables.file import data_rows
from sdne_core.io.tables.text import split_text


def rows(sample):
    """Lines part at /, and cells at spaces. A line that ends in ! is the header."""
    settings = ReadSettings(separator="space", header="!" in sample)
    lines = sample.replace("!", "").replace("/", "\n")
    return data_rows(split_text(lines, settings), settings)


def many(form, count=30):
    return "/".join(form(row) for row in range(count))


def lines(sample):
    return text.first_lines(sample.replace("/", "\n")), sample.replace("/", "\n")


def top_and_rest(sample):
    return rows(sample).take(slice(1)), rows(sample).take(slice(1, None))


def with_pairs(sample):
    table = rows(sample)
    chosen = dict(zip(("source", "target"), table.names, strict=False))
    return table, np.column_stack([table.column(0), table.column(1)]), ReadSettings(**chosen)


GROUPS = [
    (lines, {text.one_notation: ("a -> b/b -> c", "a -> b/b,c")}),
    (
        lambda sample: (*lines(sample), "lists" if ":" in sample else "plain"),
        {
            text.declared_separator: ("sep=~/a~b", "a~b"),
            text.notation_separator: ("a: b, c", "a, b, c"),
            text.spaced_decimal_commas: ("a b 1,5/b c 2,5", "a b,1/b c,2"),
            text.tabs_mixed_with_spaces: ("a b\t1/b\tc\t2", "a b\tc/b\tc"),
            text.evenest_mark: ("a;b/b;c", "a b/b c/c d,e/d e/e f"),
        },
    ),
    (
        lambda sample: text.marked_rows(rows(sample)),
        {
            text.unlike_rows: ("a b/#made by me/b c", "a b/#x #y/b c"),
            text.may_be_links: ("a b/#c a/b c", "a b/#x #y/b c"),
        },
    ),
    (
        lambda sample: (rows(sample),),
        {
            margins.above_header: ("Our data/from to/a b", "a c/from to/a b"),
            margins.titles: ("Friends/a b/b c", "a/a b/b c"),
            margins.footers: ("a b 1/b c 2/c a 1/Total 4", "a b/b c/c a/Total a"),
            header.names_in_comment: ("# from to/a b", "# by me/a b"),
            header.corner_left_out: ("u v!/1 a b/2 b c", "u v!/a b 1/b a 2"),
            header.named_matrix_rows: ("a 0 1/b 1 0", "0 1/1 0"),
            layout.columns_named_like_rows: ("x a b!/a 0 1/b 1 0", "x p q!/a 0 1/b 1 0"),
            layout.ends_in_header: ("no node1 node2!/1 2 3", "id pick1 pick2!/1 2 3"),
            layout.two_columns: ("a b", "a b c"),
            layout.two_long_rows: ("0 1 2 3 4/1 2 3 4 0", "0 1 0 1 1/1 0 0 1 0"),
            layout.square_of_numbers: ("0 1 1/1 0 0/1 0 0", "1 2 4/2 3 5/3 1 6"),
            layout.grid_of_counts: ("x p q r!/a 1 0 1/b 0 1 1", "x p q r!/a 4 2 1/b 3 1 1"),
            layout.relations_and_targets: ("a pp b c/b pd c", "a b c d/b c a"),
            layout.neighbours_have_rows: ("a b c/b c/c", "a x y/b z/c"),
            layout.full_nominations: ("id f1 f2!/a b c/b a c/c a b", "id f1 f2!/a b x/b a y"),
            layout.one_link_a_row: ("a b 0.5/b c", "a b c/d e/f g h i"),
            columns.node_columns: ("u m weight!/1 2 3/2 1 3", "u m t!/1 2 3/2 1 4"),
            weights.typed_columns: ("user film!/1 1/2 1", "user1 user2!/1 1/2 1"),
        },
    ),
    (
        top_and_rest,
        {
            header.empty_corner: ('"" a b/a 0 1', "x a b/a 0 1"),
            header.names_the_rows: ("a b c/a 0 1 1/b 1 0 0/c 1 0 0", "a b c/x 0 1/y 1 0/z 1 0"),
            header.pandas_numbers: ("0 1/a b/b c", "0 1/1 2/2 3"),
            header.only_numbers: ("1 2/2 3", "1 a/2 3"),
            header.column_words: ("from to/a b", "ann bob/a b"),
            header.words_above_numbers: ("wer wen/1 2/2 3", "ann bob/a b/b c"),
            header.like_the_ids: ("n1 n2/n3 n4", "wer wen/n3 n4"),
            header.some_column_word: ("wer friend/a b", "wer wen/a b"),
            header.rows_stand_alone: ("a b/c d/e f", "a b/c d/d c"),
        },
    ),
    (
        lambda sample: (rows(sample), list(range(rows(sample).width))),
        {
            columns.paired_names: ("x to from!/1 a b", "x y z!/1 a b"),
            columns.only_two: ("a b", "a b c"),
            columns.around_a_relation: ("a r b/b r c", "a b r/b c r"),
            columns.numbers_alike_elsewhere: ("10 1 2/20 2 3/30 3 1", "1 2 10/2 3 20/3 1 30"),
            columns.columns_share_ids: ("x 1 a b/y 2 b c", "x 1 a b/y 2 c d"),
            columns.numbers_share_ids: (
                many(lambda n: f"x y {n} {n + 1}"),
                many(lambda n: f"x y {n} 1"),
            ),
        },
    ),
    (
        lambda sample: (rows(sample), (0, 1)),
        {
            weights.weight_name: ("u v count!/a b 2", "u v count!/a b many"),
            weights.no_weights: ("a b knows", "a b 2"),
            weights.times: ("a b 1999/b c 1987", "a b 199/b c 1987"),
            weights.other_ids: (
                many(lambda n: f"a{n} b{n % 9} {n % 9}"),
                many(lambda n: f"a{n} b{n % 9} {n % 7}"),
            ),
            weights.may_be_codes: (
                many(lambda n: f"a b {n % 4}"),
                many(lambda n: f"a b {n % 4 + 1}"),
            ),
        },
    ),
    (
        with_pairs,
        {
            weights.konect_bipartite: ("% bip/1 1", "% sym/1 1"),
            weights.users_and_items: ("user movie!/1 1/2 1", "user friend!/1 1/2 1"),
        },
    ),
]
CASES = {rule: (make, *samples) for make, group in GROUPS for rule, samples in group.items()}


@pytest.mark.parametrize("rule", CASES, ids=lambda rule: rule.__name__)
def test_a_rule_applies_to_its_kind_only(rule):
    make, fitting, other = CASES[rule]
    assert rule(*make(fitting))
    assert not rule(*make(other))


def test_a_line_of_counts():
    assert margins.counts_line(rows("5 3/0 1/1 2/2 0"), 0) == 5
    assert margins.counts_line(rows("9 4/0 1/1 2/2 0"), 0) is None


def test_every_rule_but_the_last_of_its_list_has_a_case():
    lists = (text.NOTATION, text.SEPARATOR, text.COMMENTS, header.HEADER, layout.FORMAT)
    for rules in (*lists, columns.ENDS, weights.weight_rules((0, 1)), weights.BIPARTITE):
        assert set(list(rules)[:-1]) <= CASES.keys()
