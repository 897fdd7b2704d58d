"""What a client may not do to its computer, whatever a server says."""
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
    """Gives a profile. Programs run deep inside their HOME, beside a scene that is not to be sent,
    and must leave all but the profile as it was."""
    profile, here = ferry.folder / "profile", ferry.folder / "a/b/c"
    here.mkdir(parents=True)
    (here / "secret.json").write_bytes(ferry.scene(title="Secret").read_bytes())
    # ASan holds freed memory back, which would look like growth.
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
