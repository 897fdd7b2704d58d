"""Runs a measurement with its own programs, stops them afterwards, and reports the result."""
import contextlib
import io
import pathlib
import tempfile

from support.programs import Ferry


def report(holds, sentence):
    print(f"{'ok    ' if holds else 'MISSED'} {sentence}", flush=True)
    return holds


def with_programs(measure, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        ferry = Ferry(pathlib.Path(folder))
        try:
            return measure(ferry, *arguments)
        finally:
            with contextlib.redirect_stdout(io.StringIO()):
                ferry.finish()
