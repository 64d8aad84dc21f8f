"""Ways to tamper with the links in a record, one seat of which gave at least two."""


def _linked(record):
    return [move for move in record["moves"] if "link" in move]


def _reorder(record):
    first, *others = _linked(record)
    second = next(move for move in others if move["seat"] == first["seat"])
    first["link"], second["link"] = second["link"], first["link"]


def _drop_all(record):
    for move in _linked(record):
        del move["link"]


LINK_FORGERIES = {
    "changed": lambda record: _linked(record)[1].update(link="0" * 32),
    "emptied": lambda record: _linked(record)[-1].update(link=""),
    "first dropped": lambda record: _linked(record)[0].pop("link"),
    "last dropped": lambda record: _linked(record)[-1].pop("link"),
    "all dropped": _drop_all,
    "reordered": _reorder,
    "given by the timer": lambda record: _linked(record)[-1].update(by="timer"),
    "given to a resignation": lambda record: record["moves"][-1].update(link="0" * 32),
    "of no chain": lambda record: record.update(chained=[False, False]),
}
