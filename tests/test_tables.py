import csv
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nnlib
from nnlib.tables import cells, grid, predict_file, read_sheet, read_table, select

FILES = Path(__file__).parent / "data" / "tables"
X = [
    [12.5, 1200.75, 0, 1],
    [7.25, 830.5, 1, 0],
    [15.1, 1510.2, 0, 1],
    [-3.4, 95.25, 1, 0],
    [9.8, 1002.4, 0, 1],
    [11, 640.8, 1, 0],
]
Y = ["fern", "moss", "fern", "moss", "moss", "fern"]
NAMES = ["height", "mass", "região = Goiás", "região = Pará"]


@pytest.fixture
def write(tmp_path):
    def write(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def rows(header, template, count=30):
    return "\n".join([header, *(template.format(i=i, odd=i % 2, x=i % 7) for i in range(count))])


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_every_form_gives_the_same_arrays(path):
    named = path.stem != "no_header"
    table = read_table(path, "Kind" if named else 3)
    assert (table.X.tolist(), table.y.tolist()) == (X, Y)
    assert not named or table.feature_names == NAMES
    # The lab reads a file before it knows the target's name.
    sheet = read_sheet(path.name, path.read_bytes())
    assert select(sheet, "kind" if named else 3).X.tolist() == X


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("title.csv", "Skipped row 1 above the table"),
        ("empty_rows.csv", "Skipped empty rows 6–7"),
        ("empty_columns.csv", "Empty columns skipped: 2"),
        ("id_column.csv", "Left out column “Plant ID”"),
        ("pandas_index.csv", "row index"),
        ("one_typo.csv", "row 4: not a number in column “height” (“1o.5”)"),
        ("missing_cells.csv", "row 5: no value for “mass”"),
        ("letter_case.csv", "read “Moss” as “moss”"),
        ("decimal_commas.csv", "decimal marks"),
        ("minus_in_brackets.csv", "“(3.4)” as negative"),
        ("total_row.csv", "row 8: a total"),
        ("repeated_header.csv", "row 5: the names again"),
        ("clean.csv", "“região” is text, so it became 2 columns"),
    ],
)
def test_decisions_are_reported(name, words):
    assert words in " ".join(read_table(FILES / name, "kind").notes)


@given(
    st.lists(st.lists(st.floats(-1e9, 1e9), min_size=3, max_size=3), min_size=4, max_size=12),
    st.sampled_from([",", ";", "\t"]),
    st.booleans(),
    st.booleans(),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_what_csv_writes_is_read_back(numbers, separator, commas, header, encoding, ending):
    numbers = [[0.5, 1.25, -2.5], *numbers]
    labels = [("maçã", "pêra")[i % 2] for i in range(len(numbers))]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=ending)
    writer.writerows([["peso médio", "b", "c", "fruta"]] * header)
    for row, label in zip(numbers, labels, strict=True):
        writer.writerow([*(repr(n).replace(".", ".,"[commas]) for n in row), label])
    table = select(read_sheet("fruit.csv", file.getvalue().encode(encoding)), 3)
    assert (table.X.tolist(), table.y.tolist()) == (numbers, labels)


@given(st.text(alphabet='ab1.,;\t "\n-?', max_size=60) | st.binary(max_size=40))
def test_any_content_is_read_or_explained(content):
    try:
        table = select(
            read_sheet("x.csv", content if type(content) is bytes else content.encode()), 0
        )
    except ValueError as error:
        assert type(error) is ValueError and str(error).endswith(".")
    else:
        assert np.isfinite(table.X).all() and len(table.X) == len(table.y) > 1


def test_the_cars_match_pandas():
    path = nnlib.datasets.DATA / "cars.csv"
    table, frame = read_table(path, "origin"), pd.read_csv(path)
    assert np.array_equal(table.X, frame.drop(columns=["origin", "name"]))
    assert table.y.tolist() == frame["origin"].tolist()


def test_an_unnamed_identifier_is_pointed_out_and_can_be_dropped(write):
    path = write(rows("serial,size,y", "9{i}7,{x}.5,{odd}"))
    assert "“serial” hardly ever repeats" in " ".join(read_table(path, "y").notes)
    for drop in ("Serial", 0, ["serial"]):
        assert read_table(path, "y", drop).feature_names == ["size"]


def test_names_that_only_end_in_id_are_kept(write):
    table = read_table(write(rows("acid,humid,y", "{x}.5,{x},{odd}")), "y")
    assert table.feature_names == ["acid", "humid"]


def test_a_lone_word_is_pointed_out(write):
    notes = read_table(write(rows("a,soil,y", "{x},clay,{odd}") + "\n1,caly,1"), "y").notes
    assert "row 32, such as “caly”" in " ".join(notes)


def test_an_ambiguous_mark_is_never_guessed(write):
    path = write("a;y\n1.234;x\n2.500;z\n7;x\n")
    with pytest.raises(ValueError, match="“a” has “1.234” in row 2"):
        read_table(path, "y")
    assert read_table(path, "y", decimal=",").X[:, 0].tolist() == [1234, 2500, 7]
    assert read_table(path, "y", decimal=".").X[:, 0].tolist() == [1.234, 2.5, 7]


@pytest.mark.parametrize(
    ("content", "target", "words"),
    [
        ("", 0, "empty"),
        ("a,y\n", "y", "no rows of data"),
        ("a,y\n1,0\n2,1\n", "z", "no column 'z'.*“a”, “y”"),
        ("a,y\n1,0\n2,1\n", 2, "positions 0 to 1"),
        ("y,a,y\n1,0,1\n2,1,0\n", "y", r"positions \[0, 2\]"),
        ("a,y\n1.5,k\n2.5,k\n", "y", "every row"),
        ("y\n1\n2\n", "y", "No column is left"),
        ('a,y\n1,0\n"2,1\n3,0\n', "y", "Row 3 opens a quote"),
        ("a,b,y\n1,5,2,5,k\n2,5,3,5,m\n", "y", "row 2 has 5"),
        ("a,y\n1,0\n2\0,1\n", "y", "Row 3 holds a NUL"),
        ("a,y\n5%,0\n0.07,1\n9%,1\n", "y", "mixes units"),
        pytest.param("1," * 2500 + "1\n", 0, "limit is 2,000", id="columns"),
        pytest.param(rows("a,y", "{x},k{i}", 200), "y", "limit is 100 classes", id="classes"),
        pytest.param(
            rows("a,y", "k{i},{odd}", 150) + rows("", "k{i},1", 150),
            "y",
            "limit is 100",
            id="words",
        ),
    ],
)
def test_an_unusable_file_names_its_cause(write, content, target, words):
    with pytest.raises(ValueError, match=words):
        read_table(write(content), target)


def test_other_kinds_of_file(write, tmp_path):
    with pytest.raises(ValueError, match="Save the table as"):
        read_table(write(b"\xd0\xcf", "old.xls"), 0)
    with pytest.raises(ValueError, match="not a readable .xlsx"):
        read_table(write("a,b", "renamed.xlsx"), 0)
    with pytest.raises(FileNotFoundError, match="no file at"):
        read_table(tmp_path / "absent.csv", 0)


@pytest.mark.parametrize("name", ["clean.csv", "workbook.xlsx"])
def test_a_file_past_the_size_limit_is_refused(monkeypatch, name):
    monkeypatch.setattr(grid, "MAX_BYTES", 100 if name == "clean.csv" else 10_000)
    with pytest.raises(ValueError, match="bytes.*limit"):
        read_table(FILES / name, "kind")


@pytest.fixture(scope="module")
def model():
    table = read_table(FILES / "clean.csv", "kind")
    return nnlib.train(table.X, table.y, columns=table.columns)


def test_a_saved_model_predicts_another_file_in_a_fresh_process(model, write, tmp_path):
    model.save(tmp_path / "m.npz")
    write("REGIÃO;mass;note;height\nGoiás;830,5;x;7,25\npará;1200,75;y;12,5\n")
    script = "from nnlib import *; from nnlib.tables import *; "
    script += "print(predict_file(load_model('m.npz'), 'table.csv').predicted)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == "['moss', 'fern']"


def test_a_row_that_cannot_be_predicted_keeps_its_place(model, write):
    path = write("height,mass,região\n?,1,Pará\n7.25,830.5,Goiás\n1,2,Acre\n")
    answers = predict_file(model, path)
    assert (answers.rows, answers.predicted) == ([2, 3, 4], [None, "moss", None])
    assert "“Acre” in row 4" in " ".join(answers.notes)
    with pytest.raises(ValueError, match="needs the columns “mass”"):
        predict_file(model, write("height,região\n1,Pará\n"))


NUMBERISH = st.from_regex(
    r"[-+($]?[0-9]{0,4}([., ][0-9]{1,4}){0,2}([eE]-?[0-9]{1,3})?[)%-]?", fullmatch=True
)


@given(
    st.lists(NUMBERISH | st.sampled_from(["NA", "", "7e999", "１2", "a\nb", "0.123", "e", "1_0"]))
)
def test_a_column_reads_as_its_cells_do_one_by_one(column):
    missing, point, comma, _ = cells.read_many(np.array(column, dtype=object))
    expected = np.array([cells.readings(cell) for cell in column], dtype=float).reshape(-1, 2)
    assert missing.tolist() == [cells.is_missing(cell) for cell in column]
    assert np.array_equal(np.column_stack([point, comma]), expected, equal_nan=True)
