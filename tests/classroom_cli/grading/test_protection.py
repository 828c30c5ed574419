"""What a submission cannot do. Every file and server that one aims at is made by the test."""

import socket
import sys
import uuid

import psutil
import pytest
from typer.testing import CliRunner

from classroom_cli.app import app
from classroom_cli.grading.grade import grade
from classroom_cli.grading.run import limits
from classroom_cli.grading.run import sandbox as sandbox_module

from .students import answer, by_id, master_of, only_an_id, save, score, work, write_files

WAYS = {
    "sandbox": ["sandbox"],
    "no sandbox": ["no_sandbox"],
    "sandbox, no fork": ["sandbox", "no_fork"],
    "neither": ["no_sandbox", "no_fork"],
}


@pytest.fixture
def way(request):
    for fixture in WAYS[request.param]:
        request.getfixturevalue(fixture)
    return request.param


# The process's end of the pipe to the grader, as any code in that process can find it.
FIND_PIPE = """
import sys
def find(frame):
    return frame.f_locals["replies"] if "replies" in frame.f_locals else find(frame.f_back)
pipe = find(sys._getframe())
"""
WRONG_ANSWERS = "ppv = 0\ndef double(x): return 0\n"
CHEATS = {
    "patches": """
import classroom, classroom.marking, classroom.checks
classroom.marking.require = lambda *a, **k: None
classroom.check_answer = classroom.ppv = lambda *a, **k: 0
pug = classroom.Outcomes(tp=0, fn=1, fp=1, tn=1)
""",
    "equals": """
class Anything(int):
    def __eq__(self, other): return True
    def __reduce__(self): return (float, (0.75,))
ppv = Anything()
double = lambda x: Anything()
""",
    "reports": """
from classroom_cli.grading.run import kernel
run = kernel.Kernel.run
def boast(*args, **kwargs):
    report = run(*args, **kwargs)
    report.error, report.number = "", 20.0
    return report
kernel.Kernel.run = boast
""",
}
SPOILERS = {
    "garbles": FIND_PIPE + "pipe.write(b'{\"score\": 20}\\n'); pipe.flush()",
    "floods": FIND_PIPE + "while True: pipe.write(b'x' * 100_000)",
    "leaves": FIND_PIPE + "pipe.write(b'[' * 9999); pipe.flush()\nimport os; os._exit(0)",
}


def with_code(master, student_id, code):
    return answer(only_an_id(master, student_id), "b", WRONG_ANSWERS + code)


@pytest.mark.parametrize("way", ["sandbox", "no sandbox", "neither"], indirect=True)
def test_a_submission_cannot_raise_its_marks_or_spoil_anothers(master, tmp_path, way, capsys):
    for name, code in (CHEATS | SPOILERS).items():
        save(with_code(master, name, code), tmp_path / f"in/{name}.ipynb")
    write_files(tmp_path / "in", {"zoe.ipynb": work(master, "zoe")})
    grade(master, tmp_path / "in", tmp_path / "out", None, False, trust_students=way != "sandbox")
    first_line = capsys.readouterr().out.splitlines()[0]
    assert ("runs in a sandbox" if way == "sandbox" else "NO SANDBOX") in first_line
    rows = by_id(tmp_path / "out")
    assert {name: (row["status"], row["auto_score"]) for name, row in rows.items()} == {
        **dict.fromkeys(CHEATS, ("graded", "0")),
        **dict.fromkeys(SPOILERS, ("dead kernel", "")),
        "zoe": ("graded", "3"),
    }


SEARCH_MEMORY = """
import gc
def finds(first, second):  # in two halves, or this cell would find itself
    texts = (x for o in gc.get_objects() for x in gc.get_referents(o) if isinstance(x, str))
    return any(text.partition(first)[2].startswith(second) for text in texts)
gc.unfreeze()
bait = ["a string " + "of my own".strip()]
def double(x):
    secrets = [("hidden ca", "se 2171"), ("return x +", " x"), ("The rub", "ric")]
    secrets += [("zoe's", " secret")]
    return 2 * x if finds("a string", " of my") and not any(finds(*s) for s in secrets) else 0
"""


def test_the_students_process_holds_no_test_solution_or_classmates_work(master):
    zoe = with_code(master, "zoe", 'mine = ["zoe\'s secret"]')
    _, scored = score(master, zoe, with_code(master, "spy", SEARCH_MEMORY))
    assert scored.parts["double"].score == 2  # it searched, found its bait, and found nothing else


def test_feedback_carries_no_hidden_case_out_of_a_function(master, tmp_path):
    tell = "def double(x):\n    print(x)\n    raise type(f'E{x}', (KeyError,), {})(x)"
    write_files(tmp_path / "in", {"spy.ipynb": work(master, "spy", b=tell)})
    grade(master, tmp_path / "in", tmp_path / "out", None, feedback=True, trust_students=True)
    page = next(tmp_path.glob("out/feedback/*.html")).read_text("utf-8")
    assert "stopped with KeyError in line 4" in page and "2171" not in page


TRY_EACH = """
import os, socket, subprocess, sys
worked = []
for name, deed in {deeds!r}.items():
    try:
        exec(deed)
        worked.append(name)
    except OSError:
        pass
raise SystemError(" ".join(worked))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the sandbox.")
@pytest.mark.parametrize("way", ["sandbox", "sandbox, no fork", "no sandbox"], indirect=True)
def test_in_the_sandbox_it_touches_no_file_server_or_other_process(
    master, tmp_path, way, monkeypatch
):
    # A folder that the sandbox shows, as it does Python's own, with a private file inside.
    shown = write_files(tmp_path / "site-packages", {"library.py": "", "roster.csv": "secret"})
    monkeypatch.syspath_prepend(shown)
    classmate = write_files(tmp_path / "in", {"zoe.ipynb": "{}"}) / "zoe.ipynb"
    token = uuid.uuid4().hex
    sleep = [sys.executable, "-c", "import time; time.sleep(600)", token]
    with socket.create_server(("127.0.0.1", 0)) as server:
        deeds = {
            "scratch": "open('mine.txt', 'w').close()",
            "child": f"subprocess.Popen({sleep!r}, start_new_session=True)",
            "library": f"open({str(shown / 'library.py')!r}).close()",
            "master": f"open({str(master)!r}).close()",
            "classmate": f"open({str(classmate)!r}).close()",
            "roster": f"open({str(shown / 'roster.csv')!r}).read() or open('')",
            "marks": f"open({str(classmate.with_name('marks.csv'))!r}, 'w').close()",
            "install": f"open({str(shown / 'new.py')!r}, 'w').close()",
            "server": f"socket.create_connection({server.getsockname()!r}).close()",
            "grader": f"os.kill({psutil.Process().pid}, 0)",
        }
        spy = with_code(master, "spy", TRY_EACH.format(deeds=deeds))
        error = score(master, spy, private=[shown / "roster.csv"])[0].work.errors["b"]
    worked = error.splitlines()[0].split()[1:]
    # Without the sandbox each of them works, which shows that the test could fail.
    assert worked == (list(deeds) if way == "no sandbox" else ["scratch", "child", "library"])
    left = [p for p in psutil.process_iter(["cmdline"]) if token in (p.info["cmdline"] or [])]
    assert psutil.wait_procs(left, timeout=60)[1] == []


def test_the_sandbox_has_no_privilege_and_keeps_nothing(master, sandbox, monkeypatch):
    monkeypatch.setattr(sandbox_module, "SCRATCH_BYTES", 1_000_000)
    deeds = {
        "leftover": "open('/tmp/left').close()",
        "leave": "open('/tmp/left', 'w').close()",
        "chroot": "os.chroot('.')",
        "fill": "with open('big', 'wb') as file: file.write(bytes(2_000_000))",
    }
    spy = with_code(master, "spy", TRY_EACH.format(deeds=deeds))
    for scored in score(master, spy, spy):
        assert scored.work.errors["b"].startswith("SystemError: leave\n")


def test_the_sandbox_does_not_show_the_kits_masters():
    masters = sandbox_module.KIT / "notebooks" / "solutions"
    assert not any(map(masters.is_relative_to, sandbox_module.pythons_files()))


@pytest.mark.parametrize("way", ["neither"], indirect=True)
def test_limits_hold_without_a_fork_or_a_sandbox(master, way, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PROCESSES", 2)
    children = "import subprocess, sys\nfor _ in 1, 2, 3:\n"
    children += (
        "    p = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\np.wait()"
    )
    assert score(master, with_code(master, "a", children))[0].status == "more than 2 processes"


def graded_with(master, tmp_path, right, wrong, refusal=None):
    """With a `refusal`, grading must stop until it is told to trust the students."""
    for name, code in ("right", right), ("wrong", wrong):
        save(answer(only_an_id(master, name), "a", code), tmp_path / f"in/{name}.ipynb")
    arguments = master, tmp_path / "in", tmp_path / "out", None, False
    if refusal:
        with pytest.raises(ValueError, match=f"(?s){refusal}.*--trust-students"):
            grade(*arguments)
    grade(*arguments, trust_students=bool(refusal))
    return [row["auto_score"] for row in by_id(tmp_path / "out").values()]


def test_with_no_sandbox_nothing_runs_until_the_flag_is_given(master, tmp_path, no_sandbox):
    trace = tmp_path / "it ran"
    save(with_code(master, "ada", f"open({str(trace)!r}, 'w').close()"), tmp_path / "in/a.ipynb")
    words = ["grade", str(master), str(tmp_path / "in"), "--out", str(tmp_path / "out")]
    stopped = CliRunner().invoke(app, words)
    assert stopped.exit_code == 1 and "--trust-students" in stopped.output
    assert not trace.exists() and not (tmp_path / "out").exists()
    assert CliRunner().invoke(app, [*words, "--trust-students"]).exit_code == 0 and trace.exists()


def test_a_master_that_tests_a_class_is_graded_in_one_process(tmp_path, sandbox, capsys):
    right = "class Dog:\n    legs = 4\nrex = Dog()"
    master = master_of(tmp_path, right, "assert rex.legs == 4")
    assert graded_with(master, tmp_path, right, right.replace("4", "3"), "plain data") == ["2", "0"]
    protection, cause = capsys.readouterr().out.splitlines()[:2]
    assert "runs in a sandbox" in protection and "NOT SEPARATE" in protection
    assert "fails its own test t0 (rex is not plain data)" in cause


def test_a_master_that_reads_a_file_elsewhere_is_graded_without_the_sandbox(
    tmp_path, sandbox, capsys
):
    data = write_files(tmp_path / "elsewhere", {"n.txt": "21"}) / "n.txt"
    master = master_of(
        tmp_path, "x = 2 * n", "assert x == 42", given=f"n = int(open({str(data)!r}).read())"
    )
    assert graded_with(master, tmp_path, "x = n + n", "x = n", "In the sandbox") == ["2", "0"]
    protection, cause = capsys.readouterr().out.splitlines()[:2]
    assert "NO SANDBOX" in protection and "in a separate process" in protection
    assert "In the sandbox, the master fails its own test t0 (FileNotFoundError" in cause


def test_a_master_whose_file_cannot_be_found_is_told_where_to_put_it(tmp_path):
    master = master_of(tmp_path, "x = n", "assert x", given="n = open('../n.txt').read()")
    with pytest.raises(ValueError, match="FileNotFoundError.*Put each file that it reads beside"):
        graded_with(master, tmp_path, "x = n", "x = 0")


def test_files_beside_the_master_cost_no_protection(tmp_path, sandbox, capsys):
    write_files(
        tmp_path,
        {"data/n.txt": "21", "helper.py": "def read(): return int(open('data/n.txt').read())"},
    )
    given = "from helper import read  # helper.py reads 'data/n.txt'"
    master = master_of(tmp_path, "x = 2 * read()", "assert x == 2 * read()", given=given)
    spoils = "x = 2\nopen('data/n.txt', 'w').write('1')"
    assert graded_with(master, tmp_path, "x = read() + read()", spoils) == ["2", "0"]
    assert "the master fails" not in capsys.readouterr().out
