"""Plays crossings of the classic in Chromium, on the server that is named, and prints the last
report. Its arguments are the server's name, the link's path and the number of crossings."""
import json
import pathlib
import sys
import tempfile
import types

from support.browser import link_to
from support.chromium import Chromium
from support.classic import play_classic

host, path, crossings = sys.argv[1:]
browser = Chromium(pathlib.Path(tempfile.mkdtemp()), rule=f"EXCLUDE {host}")
page = browser.new_profile().new_page()
page.go(link_to(types.SimpleNamespace(port=7458), path, host) + "&quality=low")
report = play_classic(page, int(crossings))
assert page.faults() == [], page.faults()
browser.close()
print(json.dumps(report))
