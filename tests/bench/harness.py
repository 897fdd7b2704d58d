"""Runs a measurement with its own programs, and stops them afterwards."""
import contextlib
import io
import pathlib
import tempfile

from support.programs import Ferry


def with_programs(measure, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        ferry = Ferry(pathlib.Path(folder))
        try:
            return measure(ferry, *arguments)
        finally:
            with contextlib.redirect_stdout(io.StringIO()):
                ferry.finish()
