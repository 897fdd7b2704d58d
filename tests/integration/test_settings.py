"""ferryd's settings, from flags, the environment and a config file."""
import pytest

from support.programs import Server, error_output

CONFIG = '{\n  "password": "芝麻 sesame",\n  "max_clients": 1\n}\n'


@pytest.mark.parametrize("sources", [("config",), ("environment", "config"), ("flag", "config"),
                                     ("flag", "environment", "config")], ids="-".join)
def test_a_flag_beats_the_environment_which_beats_the_config(ferry, sources):
    flags = ["--password=flag"] if "flag" in sources else []
    env = {"FERRY_PASSWORD": "environment"} if "environment" in sources else {}
    server = ferry.server("--config", ferry.file({"password": "config"}), *flags, env=env)
    assert [source for source in sources
            if ferry.play(server, "--password", source).returncode == 0] == [sources[0]]


def test_each_setting_is_taken_from_its_own_best_source(ferry):
    config = ferry.file({"password": "sesame", "max_per_address": 9})
    server = ferry.server(env={"FERRY_CONFIG": str(config), "FERRY_MAX_PER_ADDRESS": "1"})
    assert "(wrong_password)" in error_output(ferry.play(server))
    ferry.player(server, "Ann", "--password", "sesame")
    assert "only 1 from one address" in error_output(ferry.play(server, "--password", "sesame"))


@pytest.mark.parametrize("variable, folder", [(None, ".local/state/ferry"),
                                              ("XDG_STATE_HOME", "state/ferry")])
def test_data_goes_under_the_xdg_state_folder(ferry, variable, folder):
    env = {variable: str(ferry.folder / "state")} if variable else {}
    ferry.start("ferryd", kind=Server, env=env).await_ready()
    assert (ferry.folder / folder / "server.key").is_file()


@pytest.mark.parametrize("content", [
    CONFIG.encode("utf-8-sig"),
    CONFIG.replace("\n", "\r\n").encode("utf-16"),
    CONFIG.replace(": 1", ": 1.0, // just me\n /* for now */").encode(),
    CONFIG.replace('"max_clients": 1', '" Max_Clients ": "1", "$schema": "x"').encode(),
], ids=["bom", "utf-16 and crlf", "comments and commas", "case and quotes"])
def test_a_loosely_written_config_is_read(ferry, content):
    server = ferry.server("--config", ferry.file(content))
    ferry.player(server, "Ann", "--password", "芝麻 sesame")
    assert "(server_full)" in error_output(ferry.play(server, "--password", "芝麻 sesame"))


@pytest.mark.parametrize("content, fault", [
    (b'{"max_client": 3}', 'max_client: found an unknown key; did you mean "max_clients"?'),
    (b'{"max_clients": 0}', "max_clients: found 0, expected a whole number from 1 to"),
    (b'{"max_clients": 2.5}', "max_clients: found 2.5, expected a whole number"),
    (b'{"password": true}', "password: found true, expected text"),
    (b'{"port": 0, "PORT": 0}', "PORT: found this key repeated"),
    (b'{\n"port" 0}', "line 2, column 8: found '0', expected a colon"),
    (b'{"password": "\xe9"}', "line 1, column 15: found bytes that are not Unicode"),
    (b"[]", "found a list of 0, expected an object"),
])
def test_a_faulty_config_is_explained(ferry, content, fault):
    config = ferry.file(content)
    assert f"{config}: {fault}" in error_output(ferry.run("ferryd", "--config", config))


@pytest.mark.parametrize("flag, value, fault", [
    ("--web", "maybe", "must be true or false"),
    ("--new-rooms", "teachers", "new_rooms is 'teachers', and must be anyone or host"),
    ("--public-url", "ferry.example.org", "public_url must begin with http:// or https://"),
    ("--public-url", "https://", "public_url must name a host"),
    ("--public-url", "https://ann@example.org", "public_url must name a host"),
    ("--public-url", "https://example.org:65536", "public_url must name a host"),
    ("--public-url", "http://10.0.0.256", "public_url must be a link that Ferry's programs can"),
    ("--public-url", "https://example.org/?a", "public_url must not have a ? or a #"),
    ("--public-url", "https://example.org/a b", "public_url may have only ASCII"),
    ("--public-url", "https://example.org/a/../b", "begins with a dot"),
    ("--public-url", "https://example.org/" + "a" * 190, "at most 200 characters"),
    ("--trusted-proxies", "127.0.0.1,proxy", "trusted_proxies has 'proxy', which is neither"),
    ("--trusted-proxies", "10.0.0.0/33", "trusted_proxies has '10.0.0.0/33'"),
    ("--trusted-proxies", "0.0.0.0/0", "trusted_proxies has '0.0.0.0/0'"),
    ("--trusted-proxies", "::1 " * 65, "more than 64 addresses"),
])
def test_a_bad_setting_of_the_web_is_wrong_usage(ferry, flag, value, fault):
    assert fault in error_output(ferry.run("ferryd", flag, value), 2)


def test_a_missing_config_is_named(ferry):
    config = ferry.folder / "absent.json"
    assert str(config) in error_output(ferry.run("ferryd", "--config", config))


@pytest.mark.parametrize("value", ["0", "-1", "many", "2.5", "4294967297"])
def test_a_bad_number_is_wrong_usage_and_its_source_is_named(ferry, value):
    advice = f" is '{value}', and must be a whole number from 1 to"
    assert "--max-clients" + advice in error_output(ferry.run("ferryd", "--max-clients", value), 2)
    assert "FERRY_MAX_CLIENTS" + advice in error_output(
        ferry.run("ferryd", env={"FERRY_MAX_CLIENTS": value}), 2)
