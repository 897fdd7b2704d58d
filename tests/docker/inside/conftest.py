from support.window_fixtures import displays, ferry, open_window, tour  # noqa: F401
