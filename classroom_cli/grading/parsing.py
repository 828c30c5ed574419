"""Parse Python code in one thread at a time, since notebooks are scored in several."""

import ast
import threading
from typing import Any

# In some releases of Python 3.11, two threads that parse at once can raise a SystemError.
_ONE_AT_A_TIME = threading.Lock()


def statements(source: str) -> list[ast.stmt]:
    with _ONE_AT_A_TIME:
        return ast.parse(source).body


def literal(source: str) -> Any:
    with _ONE_AT_A_TIME:
        return ast.literal_eval(source)
