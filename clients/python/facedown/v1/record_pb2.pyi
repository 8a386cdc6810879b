from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    KIND_UNSPECIFIED: _ClassVar[Kind]
    KIND_LADDER: _ClassVar[Kind]
    KIND_COMPARE: _ClassVar[Kind]
    KIND_PLAY: _ClassVar[Kind]

class Fault(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FAULT_UNSPECIFIED: _ClassVar[Fault]
    FAULT_ILLEGAL: _ClassVar[Fault]
    FAULT_ERROR: _ClassVar[Fault]
    FAULT_CRASH: _ClassVar[Fault]
    FAULT_TIMEOUT: _ClassVar[Fault]
    FAULT_MEMORY: _ClassVar[Fault]
    FAULT_PROTOCOL: _ClassVar[Fault]
KIND_UNSPECIFIED: Kind
KIND_LADDER: Kind
KIND_COMPARE: Kind
KIND_PLAY: Kind
FAULT_UNSPECIFIED: Fault
FAULT_ILLEGAL: Fault
FAULT_ERROR: Fault
FAULT_CRASH: Fault
FAULT_TIMEOUT: Fault
FAULT_MEMORY: Fault
FAULT_PROTOCOL: Fault

class Record(_message.Message):
    __slots__ = ("id", "game", "rules", "kind", "seats", "deal", "bot_seed", "steps", "decisions", "score", "places", "forfeits", "notes", "independent", "played_places", "worths")
    class NotesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: str
        def __init__(self, key: _Optional[int] = ..., value: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    BOT_SEED_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    INDEPENDENT_FIELD_NUMBER: _ClassVar[int]
    PLAYED_PLACES_FIELD_NUMBER: _ClassVar[int]
    WORTHS_FIELD_NUMBER: _ClassVar[int]
    id: str
    game: str
    rules: bytes
    kind: Kind
    seats: _containers.RepeatedScalarFieldContainer[str]
    deal: int
    bot_seed: bytes
    steps: _containers.RepeatedScalarFieldContainer[bytes]
    decisions: int
    score: _containers.RepeatedScalarFieldContainer[int]
    places: _containers.RepeatedScalarFieldContainer[int]
    forfeits: _containers.RepeatedCompositeFieldContainer[Forfeit]
    notes: _containers.ScalarMap[int, str]
    independent: bool
    played_places: _containers.RepeatedScalarFieldContainer[int]
    worths: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, id: _Optional[str] = ..., game: _Optional[str] = ..., rules: _Optional[bytes] = ..., kind: _Optional[_Union[Kind, str]] = ..., seats: _Optional[_Iterable[str]] = ..., deal: _Optional[int] = ..., bot_seed: _Optional[bytes] = ..., steps: _Optional[_Iterable[bytes]] = ..., decisions: _Optional[int] = ..., score: _Optional[_Iterable[int]] = ..., places: _Optional[_Iterable[int]] = ..., forfeits: _Optional[_Iterable[_Union[Forfeit, _Mapping]]] = ..., notes: _Optional[_Mapping[int, str]] = ..., independent: _Optional[bool] = ..., played_places: _Optional[_Iterable[int]] = ..., worths: _Optional[_Iterable[float]] = ...) -> None: ...

class DealRecords(_message.Message):
    __slots__ = ("records",)
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    records: _containers.RepeatedCompositeFieldContainer[Record]
    def __init__(self, records: _Optional[_Iterable[_Union[Record, _Mapping]]] = ...) -> None: ...

class Forfeit(_message.Message):
    __slots__ = ("seat", "fault", "message", "step", "penalty")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    PENALTY_FIELD_NUMBER: _ClassVar[int]
    seat: int
    fault: Fault
    message: str
    step: int
    penalty: int
    def __init__(self, seat: _Optional[int] = ..., fault: _Optional[_Union[Fault, str]] = ..., message: _Optional[str] = ..., step: _Optional[int] = ..., penalty: _Optional[int] = ...) -> None: ...
