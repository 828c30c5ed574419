"""The student's process. It runs their cells, hands over values, and calls their functions."""

import ast
import builtins
import re
import sys
from copy import copy
from typing import Any

from classroom.confusion import ConfusionMatrix
from classroom.marking import _Watched
from classroom_cli.grading.parsing import statements

from .kernel import Kernel, describe, places, printing
from .messages import KEPT_CHARACTERS, Report
from .plain_data import pack, unpack

# pandas would leave out the middle of a table that the marker needs to see.
WHOLE_TABLES = {"max_columns": 40, "max_rows": 100, "width": 200}


class Student(Kernel):
    def __init__(self, student_id: str, blanks: list[str]) -> None:
        super().__init__(student_id)
        self.shell.ast_transformers += [_HarmlessBlanks(blanks), _HarmlessImports()]
        vars(builtins)["_missing_package"] = _MissingPackage
        self.shell.display_formatter.active_types = ["text/plain"]
        self.shell.display_formatter.formatters["text/plain"].for_type(ConfusionMatrix, _as_table)
        # An explorer's picture takes longer than all the rest, and its text has the same numbers.
        self.shell.display_formatter.mimebundle_formatter.enabled = False
        self.functions: list[Any] = []
        self.moments: dict[int, dict[str, Any]] = {}
        self.set_by_given: dict[str, Any] = {}

    def run(self, source: str, step: int) -> Report:
        if pandas := sys.modules.get("pandas"):
            for option, value in WHOLE_TABLES.items():
                pandas.set_option(f"display.{option}", value)
        report = super().run(source, step)
        if report.error and self.shell.last_execution_result.error_before_exec:
            super().run(_statements_above(source, report.line), step)
        return report

    def given(self, source: str, step: int) -> Report:
        """Run a given cell that the student has left as it was."""
        before = dict(self.variables)
        report = self.run(source, step)
        self.set_by_given |= {
            name: value for name, value in self.variables.items() if before.get(name) is not value
        }
        return report

    def deleted(self, source: str, step: int) -> Report:
        """Run a given cell that the student deleted. It replaces no variable of their own."""
        own = {k: v for k, v in self.variables.items() if self.set_by_given.get(k, ...) is not v}
        report = self.given(source, step)
        self.variables.update(own)
        return report

    def edited(self, source: str, step: int) -> Report:
        """Run the original of a given cell that the student edited. It only adds variables."""
        return self.test(source, step)

    def remember(self, moment: int) -> Report:
        """Keep the variables as they are now, for functions that are called later."""
        self.moments[moment] = dict(self.variables)
        return Report()

    def value(self, name: str) -> Report:
        if name not in self.variables:
            return Report()
        return Report(value=pack(self.variables[name], self._number_of))

    def call(self, function: int, moment: int, arguments: str, watch: bool) -> Report:
        self.variables.clear()
        self.variables.update(self.moments[moment])
        args, kwargs = unpack(arguments)
        before, report = pack((args, kwargs)), Report()
        watched = _Watched(self.functions[function])
        with printing() as printed:
            try:
                result = (watched if watch else watched.function)(*args, **kwargs)
                report.value = pack(result, self._number_of, drain=True)
            except BaseException as error:
                describe(error, report)
                report.step, report.line = [(0, 0), *places(error)][-1]
        self.moments[moment] = dict(self.variables)  # a function may keep a count in a global
        if (after := pack((args, kwargs))) != before:
            report.changed_arguments = after
        report.text, report.used_kit = printed.getvalue()[:KEPT_CHARACTERS], watched.used_kit
        return report

    def _number_of(self, function: Any) -> int:
        for number, known in enumerate(self.functions):
            if known is function:
                return number
        self.functions.append(function)
        return len(self.functions) - 1


def _statements_above(source: str, line: int) -> str:
    """Python runs none of a cell with a slip such as `rate = 85%`, but its other answers count."""
    lines = re.sub(r"\A\s*\n", "", source).split("\n")[:line]  # IPython drops blank first lines
    starts = [n for n, text in enumerate(lines) if re.match(r"[^\s#]", text)]
    return "\n".join(lines[: max(starts, default=0)])


def _as_table(matrix: ConfusionMatrix, printer: Any, _: bool) -> None:
    rows = [["", *(f"Predicted {label}" for label in matrix.labels)]]
    rows += [
        [f"Actual {a}", *map(str, n)] for a, n in zip(matrix.labels, matrix.counts, strict=True)
    ]
    width = max(len(cell) for row in rows for cell in row) + 2
    printer.text("\n".join("".join(cell.ljust(width) for cell in row) for row in rows))


class _MissingPackage:
    """Takes the place of an import that failed, and raises its error only when it is used."""

    def __init__(self, error: ImportError) -> None:
        self._error = error

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name) if name.startswith("_") else self._error

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise self._error


class _HarmlessImports(ast.NodeTransformer):
    """Colab has packages that the grader lacks, and an unused import must cost nothing."""

    def visit_Try(self, node: ast.Try) -> ast.Try:
        return node  # the student deals with the error

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        if node.names[0].name == "*" or getattr(node, "module", "") == "__future__":
            return [node]
        guards = []
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            code = f"try: pass\nexcept ImportError as _error: {name} = _missing_package(_error)"
            guard: Any = statements(code)[0]
            guard.body = [copy(node)]
            guard.body[0].names = [alias]
            guards.append(guard)
        return guards

    visit_ImportFrom = visit_Import


class _HarmlessBlanks(ast.NodeTransformer):
    """Keeps an untouched `name = ...`, or an empty function, from erasing an earlier answer."""

    def __init__(self, names: list[str]) -> None:
        self.names = names

    def visit_Module(self, module: ast.Module) -> ast.Module:
        module.body = [self._guarded(statement) for statement in module.body]
        return module

    def _guarded(self, statement: ast.stmt) -> ast.stmt:
        name = _blank_name(statement)
        if name not in self.names:
            return statement
        guard: Any = statements(f"try: {name}\nexcept: pass")[0]
        guard.handlers[0].body = [statement]
        return guard


def _blank_name(statement: ast.stmt) -> str | None:
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=value)):
            return name if value is ... else None
        case ast.FunctionDef(name=name, body=body) if all(map(_does_nothing, body)):
            return name
    return None


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
    return ast.unparse(statement).startswith("raise NotImplementedError")
