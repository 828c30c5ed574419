"""A quiz from an instructor's own notebook."""

import pytest
from nbformat.v4 import new_markdown_cell

from tests.classroom_cli.export.test_export import code, save, text

from .test_quiz import VOTE, canvas_groups, moodle_categories, moodle_reply, run, soup, words

SETUP = """import classroom as cr
fraud = cr.Outcomes(tp=30, fn=10, fp=0, tn=960)
curve = cr.roc_curve([1, 1, 0, 1, 0, 0], [9, 8, 7, 7, 4, 2])"""


def box(question, call, tags=("quiz",)):
    return text(question), code(call, tags=list(tags))


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    notebook = save(
        folder / "fraud.ipynb",
        code(SETUP),
        new_markdown_cell(VOTE, metadata={"tags": ["quiz"]}),
        *box("What is $TP/P$?", "cr.ask(cr.recall, fraud, mistakes={0.03: 'Of <all>?'})"),
        *box("Which cutoff?", "cr.ask(cr.cutoff_for_min_sensitivity, curve, 1)"),
        *box("Count them.", "cr.ask(fraud)"),
        *box("Only for practice.", "cr.ask(5)", tags=()),
    )
    result = run(folder / "quiz", str(notebook), "--versions", "2")
    assert result.exit_code == 0 and "left out 1 of its questions" in result.output, result.output
    return folder / "quiz"


# For each box's question: answers that are right, and answers that are wrong.
ANSWERS = [
    ([0.75], [0.76, 0.03, 1]),
    ([7, 5, 4.001], [4, 7.001, 8]),
    *(([count], [count + 1]) for count in (30, 10, 0, 960)),
]


def test_both_platforms_accept_what_the_box_accepts(made):
    groups, categories = canvas_groups(made)[0][1:], [*moodle_categories(made).values()][1:]
    for (right, wrong), group, (element,) in zip(ANSWERS, groups, categories, strict=True):
        low, high = (float(group.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
        for answer in right + wrong:
            assert (low <= answer <= high) == (answer in right)
            assert (moodle_reply(element, answer)[0] == "100") == (answer in right)
    assert moodle_reply(categories[0][0], 0.03) == ("0", "Of <all>?")


def test_the_papers_ask_and_only_the_key_answers(made):
    key = soup((made / "key.html").read_text(encoding="utf-8")).select("section")[1]
    answers = [cell.text for cell in key.select(".right")]
    assert answers[1:] == ["0.750", "above 4, up to 7", "30", "10", "0", "960"]
    paper = (made / "paper-B.html").read_text(encoding="utf-8")
    assert len(soup(paper).select(".questions > li")) == 7 and soup(paper).math
    assert not any(secret in words(paper) for secret in ("0.75", "960", "Only for practice"))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (box("Nothing is tagged.", "1", tags=()), "give the tag quiz"),
        (box("PPV?", "import classroom as cr\ncr.ask('undefined')"), "Make it a vote"),
        (box("No box.", "1"), "cell 2 (`1`) is tagged quiz, but shows 0 answer boxes"),
    ],
)
def test_what_cannot_be_asked_is_named_and_nothing_is_written(tmp_path, cells, message):
    result = run(tmp_path / "quiz", str(save(tmp_path / "a.ipynb", *cells)))
    assert result.exit_code == 1 and message in result.output and not (tmp_path / "quiz").exists()
