"""The story of a class, with a server on loopback. docker/test tells it with containers."""
from support.browser import HOST
from support.class_story import Story
from support.clocks import SteppedClocks
from support.disks import RestartableServer


class MovingServer(RestartableServer):
    name = HOST

    def __init__(self, ferry):
        self.clocks = SteppedClocks(ferry)
        super().__init__(ferry, env=self.clocks.env)

    def move(self):
        self.stop()
        self.port = self.ferry.reserve_port()
        self.start()


def test_two_weeks_of_a_class_end_with_the_right_marks(ferry, new_page):
    def new_page_that_outlives_its_server():
        page = new_page()
        page.allow_error("WebSocket connection to")
        return page
    Story(ferry, MovingServer(ferry), new_page_that_outlives_its_server).tell()
