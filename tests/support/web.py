"""Fetches a server's HTTP routes."""
import http.client

from support.process import TIMEOUT

HTTP = ("--http", "127.0.0.1:0")


def http_port(server):
    line = server.err.wait_until(
        lambda: [line for line in server.err.all if "serving HTTP" in line], "HTTP")[0]
    return int(line.rsplit(":", 1)[1])


def fetch(server, path, method="GET"):
    """Returns the response's status, content type and body."""
    connection = http.client.HTTPConnection("127.0.0.1", http_port(server), timeout=TIMEOUT)
    connection.request(method, path)
    response = connection.getresponse()
    answer = response.status, response.getheader("Content-Type"), response.read().decode()
    connection.close()
    return answer


def metrics(server):
    lines = [line.rsplit(" ", 1) for line in fetch(server, "/metrics")[2].splitlines()]
    return {name.removeprefix("ferry_"): float(value) for name, value in lines if name[0] != "#"}
