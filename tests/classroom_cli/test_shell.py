import subprocess
import sys

import pytest

from classroom_cli.shell import command_line

WORDS = [r"C:\Program Files\python.exe", "-m", "--Lab.port=1", r"D:\Ann's $work", "plain.txt"]


@pytest.mark.skipif(sys.platform == "win32", reason="pastes into sh")
def test_sh_gets_each_word_as_it_is():
    line = command_line("printf", r"%s\n", *WORDS, "`id`; *")
    assert subprocess.check_output(line, shell=True, text=True).splitlines() == [*WORDS, "`id`; *"]


def test_powershell(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delenv("PROMPT", raising=False)
    expected = r"& 'C:\Program Files\python.exe' -m '--Lab.port=1' 'D:\Ann''s $work' plain.txt"
    assert command_line(*WORDS) == expected


def test_cmd(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("PROMPT", "$P$G")
    expected = '"C:\\Program Files\\python.exe" -m "--Lab.port=1" "D:\\Ann\'s $work" plain.txt'
    assert command_line(*WORDS) == expected
