"""A second reader and writer of replay files, written from docs/developing.md."""
import io
from dataclasses import dataclass

from support.programs import ROOT

FIXTURES = ROOT / "tests/fixtures/replays"
MAGIC = b"\x89FERRY\r\n"
CHECK = 90


def uint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + uint(value >> 7)


def wide(value):
    return uint(value >> 32) + uint(value & 0xFFFFFFFF)


def sized(content):
    return uint(len(content)) + content


def checksum(content):
    value = 0xCBF29CE484222325
    for byte in content:
        value = (value ^ byte) * 0x100000001B3 % 2 ** 64
    return value.to_bytes(8, "little")


class Reader(io.BytesIO):
    def uint(self):
        byte = self.read(1)[0]
        return byte if byte < 128 else byte - 128 + (self.uint() << 7)

    def wide(self):
        return self.uint() << 32 | self.uint()

    def sized(self):
        return self.read(self.uint())

    def text(self):
        return b"".join(iter(lambda: self.read(1), b"\0")).decode()

    def entries(self):
        while self.tell() < len(self.getvalue()):
            yield self.uint(), self.uint(), self.uint(), self.sized()


@dataclass
class Replay:
    kind: str
    revision: int
    scene: bytes
    practice: int
    ended: int
    names: list
    log: list  # of (tick, seat, the action's number, its fields)
    status: int
    cost: int
    ticks: int
    last_tick: int
    hash: int
    format: int = 1

    @classmethod
    def read(cls, path):
        return cls.parse(path.read_bytes())

    @classmethod
    def parse(cls, content):
        file = Reader(content)
        assert (file.read(8), file.uint()) == (MAGIC, 1)
        body = Reader(file.sized())
        assert file.read() == checksum(content[:-8])
        replay = cls(body.text(), body.uint(), body.sized(), body.uint(), body.wide(),
                     [body.text() for _ in range(body.uint())],
                     list(Reader(body.sized()).entries()),
                     body.uint(), body.uint(), body.uint(), body.uint(), body.wide())
        assert body.read() == b""
        return replay

    def __bytes__(self):
        log = b"".join(uint(tick) + uint(seat) + uint(number) + sized(fields)
                       for tick, seat, number, fields in self.log)
        body = b"".join([
            self.kind.encode() + b"\0", uint(self.revision), sized(self.scene),
            uint(self.practice), wide(self.ended), uint(len(self.names)),
            *(name.encode() + b"\0" for name in self.names), sized(log),
            *map(uint, (self.status, self.cost, self.ticks, self.last_tick)), wide(self.hash)])
        content = MAGIC + uint(self.format) + sized(body)
        return content + checksum(content)
