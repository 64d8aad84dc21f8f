"""Values as JSON bytes, by the shortest way that pydantic offers."""

from collections.abc import Sequence

from yourturn_engine.model import Model


def encode(value: Model) -> bytes:
    return value.__pydantic_serializer__.to_json(value)


def encode_all(values: Sequence[Model]) -> bytes:
    return b"[%b]" % b",".join(map(encode, values))
