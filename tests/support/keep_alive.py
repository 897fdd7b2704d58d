"""Keeps a wire client connected while its test is busy with a window or a page."""
import threading


def kept_alive(client):
    """Returns the client, which a thread now serves until it is dropped."""
    lock, is_dropped = threading.RLock(), threading.Event()

    def locked(method):
        def call(*arguments, **options):
            with lock:
                return method(*arguments, **options)
        return call

    def serve():
        while not is_dropped.wait(0.2):
            with lock:
                if not is_dropped.is_set():
                    client.service(wait_ms=0)

    def drop(original=client.drop):
        is_dropped.set()
        original()
    client.service, client.send_packet, client.drop = map(
        locked, (client.service, client.send_packet, drop))
    threading.Thread(target=serve, daemon=True).start()
    return client
