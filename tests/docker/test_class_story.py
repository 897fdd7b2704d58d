"""Two weeks of a class, whose server is the real image and is killed and moved."""
from support.containers import COMMAND_TIMEOUT, docker, new_name

OLD, NEW = "classroom", "library"


def test_two_weeks_of_a_class_end_with_the_right_marks(lan):
    clock = ["--volume", f"{new_name('clock')}:/clock"]
    options = ["--volume", f"{new_name('data')}:/data", *clock, "--env",
               "LD_PRELOAD=/clock/stepped_clock.so", "--env", "FERRY_CLOCK_STEP=/clock/steps"]
    story = lan.start("test", "/usr/bin/python3", "-B", "tests/docker/inside/class_story.py", OLD,
                      NEW, "/clock", options=["--init", "--env", "PYTHONPATH=tests", *clock])

    def start_server(name):
        return lan.server("--tick-rate", "500", options=[*options, "--network-alias", name])

    def crash(server):
        docker("kill", server.name)
        docker("start", server.name)
        docker("exec", server.name, "ferryctl", "ping", "127.0.0.1")

    def expect(line):
        """Each of the story's own waits has a limit, so a chapter gets that of a Docker command."""
        with story.out.changed:
            story.out.changed.wait_for(lambda: len(story.out.all) > story.out.cursor
                                       or story.out.ended, COMMAND_TIMEOUT)
        assert story.out.next() == line

    expect("start")
    server = start_server(OLD)
    story.write("done")
    expect("crash")
    crash(server)
    story.write("done")
    expect("move")
    old_address = lan.address_of(server)
    docker("stop", server.name)
    lan.start("test", "sh", "-c", "echo here; cat").out.next()
    server = start_server(NEW)
    assert lan.address_of(server) != old_address
    story.write("done")
    expect("crash")
    crash(server)
    story.write("done")
    expect("the marks are right")
