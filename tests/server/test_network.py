import socket

import ifaddr

from tabletop.server import network


def test_listening_everywhere_offers_the_home_networks_address(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    with socket.socket() as unbound:  # reports 0.0.0.0, port 0
        reach = network.reach("0.0.0.0", unbound)
    assert (reach.url, reach.lan_url) == ("http://127.0.0.1:0", "http://192.168.1.20:0")
    assert reach.hosts[:2] == ["192.168.1.20", "172.17.0.1"]


def test_listening_on_loopback_offers_no_other_address():
    with network.listen("127.0.0.1", 0) as listener:
        assert network.reach("127.0.0.1", listener).lan_url == ""
