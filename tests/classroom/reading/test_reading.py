import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import classroom as cr
from classroom.reading import columns, sheets

CLEAN = pd.DataFrame({"class": ["sick", "très bien", "sick"], "prob": [0.905, 9.05e-05, 0.5]})
PLAIN = "class,prob\nsick,0.905\ntrès bien,9.05e-05\nsick,0.5\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "mine.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return cr.read_predictions(path, **{"actual": "class", "score": "prob", **options})

    return read


def assert_clean(table):
    pd.testing.assert_frame_equal(table, CLEAN, check_exact=True)


SAVED_AS = {
    "plain": PLAIN,
    "no last newline": PLAIN.strip(),
    "semicolons": "class;prob\nsick;0,905\ntrès bien;9,05e-05\nsick;0,5\n",
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", " | "),
    "spaces": ' class   prob \n sick\t0.905\n\n  \n"très bien" 9.05e-05 \n sick  .5\n',
    "quoted": '"class","prob"\n"sick","0,905"\n"très bien", "9,05E-05"\n"sick","0,5"\n',
    "percent": "class;prob\nsick;90,5\xa0%\ntrès bien;0,00905%\nsick;50%\n",
    "header's case": PLAIN.replace("class,prob", " Class , PROB"),
    "title": f"The class and prob of each case\nsep=,\n\n{PLAIN}",
    "empty rows": "\n,\n" + PLAIN.replace("\n", "\n\n , \n"),
    "trailing commas": "class,prob\nsick,0.905,\ntrès bien,9.05e-05,,\nsick,0.5\n",
    "pandas": CLEAN.to_csv(),
    "write.csv": '"","class","prob"\n"1","sick",0.905\n"2","très bien",9.05e-05\n"3","sick",0.5',
    "write.table": '"class" "prob"\n"1" "sick" 0.905\n"2" "très bien" 9.05e-05\n"3" "sick" 0.5',
    "row names": "class,prob\n1,sick,0.905\n2,très bien,9.05e-05\n3,sick,0.5\n",
    "notes": 'prob,note,class\n0.905,"a,\nb",sick\n9.05e-05,é,très bien\n0.5,,sick\n',
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_same_as_the_clean_file(read, way, encoding, newline):
    assert_clean(read(SAVED_AS[way].replace("\n", newline).encode(encoding)))


def test_workbook(tmp_path):
    path = tmp_path / "mine.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame([["About"]]).to_excel(book, sheet_name="Notes")
        CLEAN.assign(other=[1, None, 2]).to_excel(book, sheet_name="Tune", startrow=3, startcol=2)
        CLEAN[:1].to_excel(book, sheet_name="Test")
    with pytest.warns(UserWarning, match="2 sheets .* Only 'Tune'"):
        assert_clean(cr.read_predictions(path, "class", "prob"))
    with pytest.raises(ValueError, match="line 6: '' in column 'other'"):
        cr.read_predictions(path, "class", "other")


def test_numpy_savetxt(tmp_path):
    np.savetxt(tmp_path / "out.txt", [[1, 0.1], [0, -2.5]], header="y p")
    table = cr.read_predictions(tmp_path / "out.txt", "y", "p")
    assert table.to_dict("list") == {"y": [1, 0], "p": [0.1, -2.5]}


def test_several_columns_keep_the_names_asked_for(read):
    table = read("B,Model A,guess,class\n1,2,Cat,cat\n3,4,cat,dog\n", score=["model_a", "b"],
                 predicted="Guess")  # fmt: skip
    expected = {"class": ["cat", "dog"], "Guess": ["cat", "cat"], "model_a": [2, 4], "b": [1, 3]}
    assert table.to_dict("list") == expected


@pytest.mark.parametrize(
    ("written", "labels", "kind"),
    [
        (["Sick", "sick", "sick ", "well"], ["sick", "sick", "sick", "well"], "O"),
        (["1", "0", "-1", "1.0"], [1, 0, -1, 1], "i"),
        (["1.00", ".00", "1,00", ",00"], [1, 0, 1, 0], "i"),
        (["TRUE", "FALSE", "true"], [True, False, True], "b"),
        (["TRUE", "0"], [1, 0], "i"),
        (["None", "Mild", "Na"], ["None", "Mild", "Na"], "O"),
        (["1", "2", "2b"], ["1", "2", "2b"], "O"),
    ],
)
def test_labels(read, written, labels, kind):
    column = read("\n".join(["class;n", *(f"{label};1" for label in written)]), score="n")["class"]
    assert column.tolist() == labels and column.dtype.kind == kind


def column_of(cells):
    return "class;prob\n" + "".join(f"a;{cell}\n" for cell in cells)


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "0.5"], [1.234, 0.5]),
        (["0.25", "0,5", "−3"], [0.25, 0.5, -3]),
        (["1,234", "2,000.5", "0.125"], [1234, 2000.5, 0.125]),
        (["1.234", "1.234.567", "0,5", "1.000,25"], [1234, 1234567, 0.5, 1000.25]),
        (["1 234,5", "1'000"], [1234.5, 1000]),
        (["0", "7%"], [0, 0.07]),
    ],
)
def test_the_rest_of_the_column_settles_a_number(read, written, numbers):
    assert read(column_of(written))["prob"].tolist() == numbers


@pytest.mark.parametrize(
    "written", [["7", "1,234"], ["980", "1.234"], ["0,5", "1.234"], ["0.5", "1,234"], ["5%", "70"]]
)
def test_a_number_with_two_readings_is_never_guessed_or_dropped(read, written):
    with pytest.raises(ValueError, match=f"line 3: '{written[1]}' .* two ways"):
        read(column_of(written), drop_missing=True)


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        ("4,sick,", "'' in column 'prob'"),
        ("4,sick", "'' in column 'prob'"),
        ("4,sick,NA", "'NA' in column 'prob'"),
        ("4,sick,high", "'high' in column 'prob'"),
        ("4,sick,inf", "'inf' in column 'prob'"),
        ("4,sick,1_0", "'1_0' in column 'prob'"),
        ("4,sick,1.2.3", "'1.2.3' in column 'prob'"),
        ("4,NA,0.5", "'NA' in column 'class'"),
        ("4,,", "'' in column 'class'"),
    ],
)
def test_missing_values(read, row, shown):
    content = f'Title\nid,class,prob\n"one\ntwo",1,0.9\n\n{row}\n5,0,0.1\n'
    with pytest.raises(ValueError, match=f"line 6: {shown}"):
        read(content)
    with pytest.warns(UserWarning, match="Dropped 1 of 3 rows"):
        table = read(content, drop_missing=True)
    assert table.to_dict("list") == {"class": [1, 0], "prob": [0.9, 0.1]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\ufeff \n\n", "is empty"),
        ("class,prob", "no rows"),
        ("class,prob\n\n", "no rows"),
        ("Title\nclass;p\nsick;0,9\n", "no column called 'prob'.* found are 'class', 'p'"),
        ("true label;p\nsick;0,9\nwell;0,1", "'class' or 'prob'.* found are 'true label', 'p'"),
        ("sick,0.9\nwell,0.1\n", "no header.* 'sick', '0.9'"),
        ("class,prob,prob\nsick,0.9,0.1\n", "2 columns called 'prob'"),
        ("class,prob\nsick,high\n", "No row is complete"),
        ("class,prob\nsick,0,9\nwell,0,1\n", "line 2 has more values"),
        ("id,prob,class\n1,0,9,sick\n2,0,1,well\n", "line 2 has more values"),
        ("class,prob\n" + "sick,0.9\n" * 200 + "sick,0,9\n", "line 202 has more values"),
        ("id class prob\n1 very sick 0.9\n2 well 0.1\n", "line 2 has more values"),
        ("class prob age\nsick 0.9 50\nwell 61\n", "line 3 has fewer values"),
        ('class,prob\n"sick,0.9\nwell,0.1\n', "never closed"),
        ('class,prob\n"sick,0.9\n"well",0.1\n', "line 2: a quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "Save it as CSV"),
        (b"PK\x03\x04 cut short", "not an .xlsx workbook"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, drop_missing=True)


def test_bad_arguments(read, tmp_path):
    with pytest.raises(ValueError, match="no file at"):
        cr.read_predictions(tmp_path / "absent.csv", "class")
    with pytest.raises(ValueError, match="not a DataFrame"):
        cr.read_predictions(CLEAN, "class")
    with pytest.raises(ValueError, match="in quotes"):
        read(PLAIN, score=1)
    with pytest.raises(ValueError, match="twice"):
        read(PLAIN, score="class")


def test_size_limit(tmp_path, monkeypatch):
    path = tmp_path / "large"
    with path.open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ValueError, match="limit of 200 MB"):
        cr.read_predictions(path, "class")
    monkeypatch.setattr(sheets, "MAX_BYTES", 10**6)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(2 * 10**6))
    with pytest.raises(ValueError, match="Once unpacked"):
        cr.read_predictions(path, "class")


def test_read_columns_gives_text_by_line(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text('Roster\nName,Student ID\n"Lee, Jo", 007 \n\nNA,1e3\n')
    table = columns.read_columns(path, ["student_id", "name"])
    assert table.to_dict() == {"student_id": {3: "007", 5: "1e3"}, "name": {3: "Lee, Jo", 5: "NA"}}
    with pytest.raises(columns.ColumnsNotFound):
        columns.read_columns(path, ["email"])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    rows=st.lists(
        st.tuples(
            st.sampled_from(["Größe", "a, b", "c;d", '5" tall', "None", "naïve café"]),
            st.floats(allow_nan=False, allow_infinity=False),
        ),
        max_size=8,
    ),
    separator=st.sampled_from(",;\t "),
    decimal=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    index=st.booleans(),
)
def test_what_pandas_writes_comes_back(tmp_path_factory, rows, separator, decimal, encoding, index):
    table = pd.DataFrame([*rows, ("sick", 0.5)], columns=["class", "prob"])
    path = tmp_path_factory.mktemp("saved") / "table.csv"
    table.to_csv(path, sep=separator, decimal=decimal, encoding=encoding, index=index)
    pd.testing.assert_frame_equal(
        cr.read_predictions(path, "class", "prob"), table, check_exact=True
    )
