"""Installs client/python into the virtual environment, and runs tests/python there."""
import fcntl
import hashlib
import shutil
import subprocess

from support.process import TIMEOUT
from support.programs import BIN, ROOT

VENV = ROOT / "build/python"


def run_python(ferry, *arguments):
    result = subprocess.run([VENV / "bin/python", "-B", *arguments], cwd=ROOT, text=True,
                            env={**ferry.env, "FERRY_TEST_BIN": str(BIN)}, capture_output=True,
                            timeout=5 * TIMEOUT)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install_package(ferry):
    """pip builds in the folder that it is given, so it gets a copy. An unchanged package is not
    installed again, because another run of the tests may be using it."""
    copy = shutil.copytree(ROOT / "client/python", ferry.new_path("package"),
                           ignore=shutil.ignore_patterns("build", "*.egg-info", "__pycache__"))
    files = sorted(path for path in copy.rglob("*") if path.is_file())
    digest = hashlib.sha256(repr([(path.relative_to(copy), path.read_bytes())
                                  for path in files]).encode()).hexdigest()
    with open(VENV / "installed-package", "a+") as record:
        fcntl.flock(record, fcntl.LOCK_EX)
        record.seek(0)
        if record.read() != digest:
            record.truncate(0)
            run_python(ferry, "-m", "pip", "install", "--no-index", "--no-build-isolation", copy)
            record.write(digest)


def test_the_package_installs_and_passes_its_tests(ferry):
    assert (VENV / "contents").exists(), "run scripts/python-env first, as scripts/test does"
    install_package(ferry)
    printed = run_python(ferry, "-m", "pytest", "--quiet", "--basetemp", ferry.new_path("tests"),
                         "tests/python")
    assert " passed" in printed and "skipped" not in printed
