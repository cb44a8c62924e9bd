import asyncio

from tabletop.transport import layers


async def test_a_waiting_reader_gets_its_own_groups_messages_once():
    layer = layers.LocalChannelLayer()
    reading = asyncio.create_task(layer.receive("seat"))
    await asyncio.sleep(0)
    for group, channel in (("table", "seat"), ("table", "seat"), ("elsewhere", "stranger")):
        await layer.group_add(group, channel)
    for group, number in (("elsewhere", 0), ("table", 1), ("table", 2)):
        await layer.group_send(group, {"number": number})
    assert [await reading, await layer.receive("seat")] == [{"number": 1}, {"number": 2}]


async def test_a_stalled_reader_loses_messages_and_holds_nobody_up():
    layer = layers.LocalChannelLayer(capacity=2)
    for seat in ("stalled", "reading"):
        await layer.group_add("table", seat)
    for number in range(5):
        await layer.group_send("table", {"number": number})
        assert (await layer.receive("reading"))["number"] == number
    assert [(await layer.receive("stalled"))["number"] for _ in range(2)] == [0, 1]
    await layer.group_send("table", {"number": 5})
    assert (await layer.receive("stalled"))["number"] == 5


async def test_nothing_is_kept_for_readers_that_have_gone():
    layer = layers.LocalChannelLayer()
    seats = ("never joined", "leaves first", "stops first")
    readers = [asyncio.create_task(layer.receive(seat)) for seat in seats]
    for seat in seats[1:]:
        await layer.group_add("table", seat)
    await asyncio.sleep(0)
    await layer.group_discard("table", "leaves first")
    for reader in readers:
        reader.cancel()
    await asyncio.gather(*readers, return_exceptions=True)
    await layer.group_send("table", {"unread": True})
    await layer.group_discard("table", "stops first")
    assert (layer.mailboxes, layer.groups) == ({}, {})
