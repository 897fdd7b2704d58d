"""Checks that no server can make a client write outside its profile or use unlimited memory."""
import contextlib
import os
import pathlib
import re

MEGABYTE = 1 << 20


def peak_memory(process):
    status = pathlib.Path(f"/proc/{process.popen.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) << 10


def read_files(folder, excluding):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")
            if not path.is_relative_to(excluding)}


@contextlib.contextmanager
def without_side_effects(ferry):
    """Yields a profile folder, and checks afterwards that nothing outside it has changed.

    The programs run in a folder deep inside their HOME, next to a scene file that they must not
    send.
    """
    profile, here = ferry.folder / "profile", ferry.folder / "a/b/c"
    here.mkdir(parents=True)
    (here / "secret.json").write_bytes(ferry.scene(title="Secret").read_bytes())
    # ASan keeps freed memory in quarantine, which would look like growth.
    ferry.env["ASAN_OPTIONS"] = ferry.env.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=1"
    ferry.env["XDG_CACHE_HOME"] = str(profile / "cache")  # for the fonts and the graphics driver
    before, origin = read_files(ferry.folder, excluding=profile), os.getcwd()
    os.chdir(here)
    try:
        yield profile
    finally:
        os.chdir(origin)
    for process in ferry.started:
        process.popen.terminate()
        process.wait()
    assert read_files(ferry.folder, excluding=profile) == before
