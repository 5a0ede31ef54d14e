import socket

import pytest

from tests import conftest


@pytest.mark.parametrize("host", ["discord.com", b"gateway.discord.gg", "192.0.2.1", "2001:db8::1"])
def test_any_address_off_loopback_fails_the_test(host):
    with pytest.raises(pytest.fail.Exception, match="tried to reach"):
        conftest._check_loopback(host)


def test_the_guard_sees_every_look_up_and_connection(monkeypatch):
    seen = []
    monkeypatch.setitem(socket.getaddrinfo.__globals__, "_check_loopback", seen.append)
    with socket.create_server(("127.0.0.1", 0)) as server:
        socket.create_connection(server.getsockname()).close()
    assert seen == ["127.0.0.1"] * 2
