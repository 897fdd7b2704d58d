from support.window_fixtures import displays, ferry, open_window  # noqa: F401
