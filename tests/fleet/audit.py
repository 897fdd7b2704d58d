"""Checks that no room ever has two writers, without relying on the nodes' own fence check.

A trigger, which only the tests have, runs as each transaction commits. It notes who wrote to a
room, and who had its claim at that moment. It takes no lock, which could hide a fault.
"""
from support.fleet import CLAIM_CLASS, CLAIM_ROOM

AUDIT = f"""
CREATE TABLE audited_writes (number bigserial, room text, writer text, owner text, fence bigint);
CREATE FUNCTION audit_write() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    claim claims;
BEGIN
    IF starts_with(new.room, 'class-game/') THEN
        SELECT * INTO claim FROM claims WHERE kind = {CLAIM_CLASS}
            AND subject = ('x' || split_part(new.room, '/', 2))::bit(32)::bigint;
    ELSE
        SELECT * INTO claim FROM claims WHERE kind = {CLAIM_ROOM}
            AND subject IN (SELECT id FROM rooms WHERE name = new.room);
    END IF;
    INSERT INTO audited_writes VALUES (DEFAULT, new.room, current_setting('application_name'),
                                       'ferryd ' || claim.node, claim.fence);
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER audit AFTER INSERT OR UPDATE ON pieces INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION audit_write();
"""


def start_audit(database):
    database.query(AUDIT)


def check_writers(database):
    """Returns how often a room has changed hands."""
    strays = database.query("SELECT number, room, writer, owner FROM audited_writes"
                            " WHERE writer IS DISTINCT FROM owner ORDER BY number LIMIT 10")
    assert not strays, f"a node wrote to a room that it did not own: {strays}"
    (writes, takeovers), = database.query(
        "SELECT count(*), count(DISTINCT (room, fence)) - count(DISTINCT room) FROM audited_writes")
    assert int(writes) > 0, "the audit saw no write"
    return int(takeovers)
