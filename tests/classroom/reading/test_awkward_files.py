"""Files that could lose rows, tie different scores, or fill the memory."""

import tracemalloc
import zipfile

import openpyxl
import pytest

import classroom as cr
from classroom.reading import columns, sheets


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        path = tmp_path / "mine.csv"
        path.write_text(text, encoding="utf-8")
        return path

    return saved


def with_notes(notes, order="{label},{score},{note}"):
    rows = [order.format(label="ab"[i % 2], score=f"0.{i}", note=n) for i, n in enumerate(notes)]
    return "\n".join([order.format(label="class", score="prob", note="note"), *rows, ""])


ORDERS = ["{label},{score},{note}", "{note},{label},{score}", "{label};{note};{score}"]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("score", ["prob", None])
@pytest.mark.parametrize(
    "notes",
    [
        ["x", '"', "x", '"', "x"],
        ["x", '"odd', "x", 'even"', "x"],
        ["x", '"odd', '"even', "x", "x"],
        ["x", '"odd', "x", "x", "x"],
    ],
)
def test_a_stray_quote_loses_no_row(saved, notes, score, order):
    with pytest.raises(ValueError, match="line 3: a quotation mark"):
        cr.read_predictions(saved(with_notes(notes, order)), "class", score)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    "note",
    ['5" tall', '"two\nlines"', '"one, two\nthree, four, five"', f'"{"long " * 10**5}\n"'],
    ids=len,
)
def test_real_notes_are_read(saved, note, order):
    path = saved(with_notes(["x", note, "x", note, "x"], order))
    assert cr.read_predictions(path, "class", "prob").prob.tolist() == [0, 0.1, 0.2, 0.3, 0.4]


@pytest.mark.parametrize(
    "pair", [(2**60, 2**60 + 1), ("0.1", "0.10000000000000000001"), ("1e-400", "1e-500")]
)
def test_different_scores_never_become_a_tie(saved, pair):
    with pytest.raises(ValueError, match="lines 2 and 4.*too many digits"):
        cr.read_predictions(saved(f"c,p\na,{pair[0]}\na,5\nb,{pair[1]}\n"), "c", "p")


def test_one_score_written_in_three_ways_is_a_tie(saved):
    assert set(cr.read_predictions(saved("c,p\na,0.5\nb,.50\nb,5e-1\n"), "c", "p").p) == {0.5}


@pytest.fixture
def little_memory():
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6


@pytest.mark.parametrize("lines", [[0], [1500], range(150)], ids=["header", "one row", "many"])
def test_thousands_of_trailing_commas(saved, lines, little_memory):
    rows = ["class,prob", *["sick,0.9", "well,0.1"] * 2000]
    for line in lines:
        rows[line] += "," * 16_000
    assert len(cr.read_predictions(saved("\n".join(rows)), "class", "prob")) == 4000


def workbook(path, far_cells):
    book = openpyxl.Workbook()
    for row in ["class", "prob"], ["sick", 0.9], ["well", 1.0]:
        book.active.append(row)
    for cell in far_cells:
        book.active[cell] = "stray"
    book.save(path)
    return path


def test_a_stray_cell_in_the_far_corner(tmp_path, little_memory):
    path = workbook(tmp_path / "far.xlsx", ["XFD2", "XFD100000"])
    with pytest.raises(ValueError, match="line 100000: '' in column 'class' is missing"):
        cr.read_predictions(path, "class", "prob")


def test_a_cell_far_down_keeps_its_row_number(tmp_path):
    column = columns.read_columns(workbook(tmp_path / "far.xlsx", ["A100000"]), ["class"])["class"]
    assert column.to_dict() == {2: "sick", 3: "well", 100_000: "stray"}


def test_a_sheet_with_too_many_cells_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_CELLS", 20_000)
    with pytest.raises(ValueError, match="limit of 20,000 cells by row 3"):
        cr.read_predictions(workbook(tmp_path / "wide.xlsx", ["XFD2", "XFD3"]), "class")


def test_a_group_is_read_apart_from_the_classes(saved):
    path = saved("Site,class,prob\nNorth,1,0.9\nnorth ,0,0.2\nNorth,0,0.4\n,1,0.3\n")
    with pytest.raises(ValueError, match="line 5: '' in column 'site' is missing"):
        cr.read_predictions(path, "class", "prob", group="site")
    with pytest.warns(UserWarning, match="Dropped 1 of 4 rows"):
        table = cr.read_predictions(path, "class", "prob", group="site", drop_missing=True)
    assert (table["class"].tolist(), table.site.tolist()) == ([1, 0, 0], ["North"] * 3)


def test_the_header_may_be_as_far_down_as_row_100(saved):
    assert len(cr.read_predictions(saved("A title\n" * 99 + "c,p\na,0.5\n"), "c", "p")) == 1
    with pytest.raises(columns.ColumnsNotFound):
        cr.read_predictions(saved("A title\n" * 100 + "c,p\na,0.5\n"), "c", "p")


def test_a_formula_gives_the_value_that_was_saved_with_it(tmp_path):
    plain, path = workbook(tmp_path / "plain.xlsx", []), tmp_path / "formula.xlsx"
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v>0.9</v>", b"<f>1/4</f><v>0.25</v>"))
    assert cr.read_predictions(path, "class", "prob").prob.tolist() == [0.25, 1]
