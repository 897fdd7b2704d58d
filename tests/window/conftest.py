from support.window_fixtures import devices, displays, ferry, open_window, tour  # noqa: F401
