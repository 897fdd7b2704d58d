def pytest_addoption(parser):
    parser.addoption("--seconds", type=int, default=60, help="how long the soak lasts")
    parser.addoption("--seed", type=int, default=1, help="for the soak's choices")


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.getreports("passed") + terminalreporter.getreports("failed"):
        for name, value in report.user_properties:
            terminalreporter.line(f"{name}: {value}")
