"""Building on a system with old libraries, and starting under systemd."""
import configparser
import os
import subprocess

from support.programs import ROOT


def configure(ferry, versions):
    folder = ferry.new_path("pkgconfig")
    folder.mkdir()
    for name, version in versions.items():
        (folder / f"{name}.pc").write_text(f"Name: {name}\nDescription: old\nVersion: {version}\n")
    result = subprocess.run(["cmake", "-S", ROOT, "-B", ferry.new_path("build")], text=True,
                            env={**os.environ, "PKG_CONFIG_PATH": str(folder)}, capture_output=True)
    assert result.returncode == 1
    return " ".join(result.stderr.split())


def test_cmake_names_the_libraries_of_ubuntu_22_04_that_are_too_old(ferry):
    said = configure(ferry, {"sdl2": "2.0.20", "SDL2_ttf": "2.0.18"})
    assert "sdl2 2.0.20 is too old. Ferry needs 2.0.22 or later." in said
    assert "SDL2_ttf 2.0.18 is too old" in said and "-DFERRY_CLIENT=OFF" in said


def test_leaving_out_the_window_is_not_advised_when_it_would_not_help(ferry):
    said = configure(ferry, {"sqlite3": "3.34.1"})
    assert "sqlite3 3.34.1 is too old" in said and "FERRY_CLIENT" not in said


def test_the_unit_retries_an_address_that_cannot_be_bound_but_not_a_bad_setting(ferry):
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(ROOT / "packaging/ferryd.service")
    service = unit["Service"]
    assert (service["Restart"], unit["Unit"]["StartLimitIntervalSec"]) == ("on-failure", "0")
    assert int(service["RestartSec"]) >= 1
    final = service["RestartPreventExitStatus"].split()
    unbound = ferry.run("ferryd", env={"FERRY_PORT": str(ferry.server().port)})
    assert str(unbound.returncode) not in ["0", *final]
    assert str(ferry.run("ferryd", env={"FERRY_PORT": "many"}).returncode) in final
